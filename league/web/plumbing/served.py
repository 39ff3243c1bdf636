"""The club that a request is for. An app has one of its own, or is told with each request."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from flask import Flask, Request, Response, current_app, request

from league.db import Database
from league.network import PhoneSwitch
from league.services.club.backups import BackupFolder
from league.services.copies.copier import Copier

CLUB = "league.club"  # in a request's environ, or else among the app's extensions


class Hosting(NamedTuple):
    """For a club on a server that it shares with others."""

    is_suspended: bool = False
    answer_apart: Callable[[Request], Response] | None = None  # in a process of its own


@dataclass(eq=False)
class ServedClub:
    database: Database
    secret_key: str
    backup_folder: BackupFolder
    copier: Copier
    phone_address: Callable[[], str | None]  # asked each time, since a laptop can change networks
    phone_switch: PhoneSwitch | None = None  # only on a laptop
    hosting: Hosting | None = None
    is_demo: bool = False  # it then sends nothing
    has_met_damage: bool = False  # a host then opens it afresh


def served() -> ServedClub:
    return request.environ.get(CLUB) or only_club(current_app)


def only_club(app: Flask) -> ServedClub:
    club: ServedClub = app.extensions[CLUB]
    return club


def tag_of(secret_key: str) -> str:
    """Tells clubs apart: browsers share cookies between ports, and a demo may run beside one."""
    return hashlib.sha256(secret_key.encode()).hexdigest()[:8]
