"""The club that a request is about, and the time on its clock."""

from collections.abc import Mapping
from datetime import UTC, date, datetime

from flask import request

from league.db.models import Club
from league.network import is_reached_from_afar
from league.services.lists.roster import public_names
from league.services.lookup import the_club
from league.web.plumbing.served import served
from league.web.plumbing.transactions import is_publishing, reader
from league.wording import current_language


def club() -> Club:
    return the_club(reader())


def club_names() -> Mapping[int, str]:
    """Every player's, by id, as anyone may see it."""
    known, revision = served().database.own(_names_by_language), club().revision
    known_at, names = known.get(current_language(), (None, {}))
    if known_at != revision:
        known[current_language()] = revision, (names := public_names(reader()))
    return names


def _names_by_language() -> dict[str, tuple[str | None, Mapping[int, str]]]:
    return {}


def club_time(instant: datetime) -> datetime:
    return instant.astimezone(club().zone)


def club_now() -> datetime:
    return club_time(datetime.now(UTC)).replace(second=0, microsecond=0)


def today() -> date:
    return club_now().date()


def phone_address() -> str | None:
    """Where other devices reach the club, if they can."""
    return served().phone_address()


def full_address(path: str) -> str:
    """For a link that is passed on."""
    return (phone_address() or request.host_url.rstrip("/")) + path


def is_only_on_the_wifi() -> bool:
    return bool(served().phone_switch) and not is_reached_from_afar(phone_address())


def link_from_home(path: str) -> str | None:
    """None for a club that is only on its room's Wi-Fi, or in a file."""
    return None if is_publishing() or is_only_on_the_wifi() else full_address(path)


def has_https() -> bool:
    return (phone_address() or "").startswith("https://")
