"""Backups: made on demand, made automatically, and restored."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple

from sqlalchemy import Connection, func, select, true
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from league.db import Database, backup
from league.db.columns import new_revision
from league.db.migrate import NewerDatabase
from league.db.models import Audience, Event, Kind, Message, Player, Sheet
from league.files import written_whole
from league.services.club.access_kept import LivingAccess, settle_access
from league.services.club.retention import worth_keeping
from league.services.lookup import the_club
from league.services.outbox.restoring import LivingOutbox, settle_outbox
from league.services.outbox.writing import write
from league.services.quota import past_quota, require_within_quota
from league.services.work import Refused, Work
from league.wording import _

_STAMP = "%Y%m%dT%H%M%S%fZ"


class Occasion(StrEnum):
    AFTER_EVENT = "after-event"
    BEFORE_RESTORE = "before-restore"
    BEFORE_UPGRADE = "before-upgrade"


_NAME = re.compile(rf"(?:(\d+)-)?(\d{{8}}T\d{{12}}Z)-({'|'.join(Occasion)})\.backup")


class DamagedFile(Refused):
    pass


class Saved(NamedTuple):
    number: int  # in the order of making, since a clock can be set back; 0 for those of 0.2.0
    at: datetime
    occasion: Occasion
    path: Path


class Holdings(NamedTuple):
    club: str
    players: int
    events: int
    games: int

    @property
    def is_empty(self) -> bool:
        return not (self.players or self.events)


@dataclass(frozen=True)
class BackupFolder:
    """The folder of automatic backups. Past its quota, the oldest go."""

    folder: Path
    quota: int | None = None

    def saved(self) -> list[Saved]:
        """The last one made first."""
        named = ((_NAME.fullmatch(path.name), path) for path in self.folder.glob("*.backup"))
        found = (
            Saved(int(name[1] or 0), _time_of(name[2]), Occasion(name[3]), path)
            for name, path in named
            if name
        )
        return sorted(found, reverse=True)

    def add(self, connection: Connection, occasion: Occasion, now: datetime) -> None:
        """Unless the last one of its kind holds just the same."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        before = self.saved()
        number = before[0].number + 1 if before else 1
        path = self.folder / f"{number:05}-{now:{_STAMP}}-{occasion}.backup"
        write_backup(connection, path, now)
        alike = [each for each in self.saved() if each.occasion is occasion]
        last = next((each for each in before if each.occasion is occasion), None)
        if last and backup.holds_the_same(last.path, path):
            path.unlink(missing_ok=True)
            return
        kept = worth_keeping([each.at for each in alike])
        for old in (each for position, each in enumerate(alike) if position not in kept):
            old.path.unlink(missing_ok=True)
        while self.quota and len(saved := self.saved()) > 1 and _size_of(saved) > self.quota:
            saved[-1].path.unlink(missing_ok=True)


def _size_of(saved: list[Saved]) -> int:
    return sum(each.path.stat().st_size for each in saved)


def _time_of(stamp: str) -> datetime:
    return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)


def write_backup(connection: Connection, path: Path, now: datetime) -> None:
    try:
        with written_whole(path) as file:
            backup.dump(connection, file, now)
    except OSError as error:
        message = _("%(file)s cannot be written: %(cause)s.", file=path, cause=error.strerror)
        raise Refused(message) from error


def backup_in_memory(session: Session, now: datetime) -> bytes:
    backup.dump(session.connection(), file := BytesIO(), now)
    return file.getvalue()


def back_up_after_event(
    database: Database, backup_folder: BackupFolder, event_id: int, now: datetime
) -> str | None:
    """The event is finished either way, so a failure is only answered with, and logged."""
    try:
        with database.read() as session:
            backup_folder.add(session.connection(), Occasion.AFTER_EVENT, now)
    except (Refused, OSError) as error:
        with suppress(OperationalError), database.write() as session:  # the disk may be full
            event = session.get(Event, event_id)
            (work := Work(session, None, now)).record("backup_failed", event, reason=str(error))
            write(work, Message(kind=Kind.BACKUP, audience=Audience.ORGANISERS))
        return _("The automatic backup failed: %(cause)s", cause=error)
    return None


def delete_saved(work: Work, backup_folder: BackupFolder, name: str) -> None:
    """Such as one that still holds an erased name."""
    for saved in (each for each in backup_folder.saved() if each.path.name == name):
        work.record("backup_deleted", file=name)
        try:
            saved.path.unlink(missing_ok=True)
        except OSError as error:
            raise Refused(_("%(file)s: %(cause)s.", file=name, cause=error.strerror)) from error


def holdings(session: Session) -> Holdings:
    counted = select(Player.id), select(Event.id), select(Sheet.id).where(Sheet.accepted)
    counts = [
        session.scalar(select(func.count()).select_from(each.subquery())) or 0 for each in counted
    ]
    return Holdings(the_club(session).name, *counts)


@contextmanager
def opened_backup(file: IO[bytes], quota: int | None = None) -> Iterator[tuple[Database, datetime]]:
    """Checked through and through, before the club itself is touched."""
    try:
        with backup.loaded(file, quota) as loaded:
            yield loaded
    except backup.DamagedBackup as error:
        raise DamagedFile(
            _("This file is damaged, or is not a backup. Nothing was changed.")
        ) from error
    except backup.NoRoom as error:
        if quota:
            raise past_quota(quota) from error
        message = _(
            "There is no room to unpack the backup in %(folder)s. Nothing was changed.",
            folder=tempfile.gettempdir(),
        )
        raise Refused(message) from error
    except NewerDatabase as error:
        raise Refused(
            _("This backup comes from a newer Skull League. Upgrade to restore it.")
        ) from error


def restore(work: Work, source: Database, backup_folder: BackupFolder) -> None:
    """Replaces the whole club, ends every session and room link, and pauses any night."""
    session = work.session
    backup_folder.add(session.connection(), Occasion.BEFORE_RESTORE, work.now)
    living, outbox = LivingAccess.of(session), LivingOutbox.of(session)
    with source.engine.connect() as connection:
        backup.replace_everything(connection, session.connection())
    session.expunge_all()
    anonymous = Work(session, None, work.now)  # whoever restored it may have no account in it
    settle_access(anonymous, living)
    settle_outbox(anonymous, outbox, was_empty=living is None)
    for event in session.scalars(select(Event).where(Event.finished_at.is_(None))):
        if event.format.runs_itself and event.rounds:
            event.paused, event.next_step_at = True, None  # its players may have gone home
    the_club(session).epoch = new_revision()
    anonymous.record("backup_restored", also_changed=true())
    require_within_quota(session)
