"""Copies the club to its second place: after each event, and daily if anything changed.

Its settings and its record are files in the data folder. In the database they would travel with a
backup, by which a hosted club's organiser could name a path.
"""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from threading import Lock

from pydantic import TypeAdapter
from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from league.competition.format import EventKind
from league.db import Database
from league.db.models import Audience, AuditEntry, Event, Kind, Message, Player
from league.files import write_whole
from league.services.club.backups import backup_in_memory
from league.services.club.retention import worth_keeping
from league.services.copies.naming import Copy, Standing, copies_in, id_of
from league.services.copies.places import Folder, Place, PlaceFailed, Trouble
from league.services.lookup import the_club
from league.services.outbox.writing import write
from league.services.work import Work

RECORD_FILE = "copies.json"
OUTLIVES_ERASING = timedelta(days=183)  # no copy holds an erased name for longer
_DAY, _FIRST_RETRY, _LONGEST_RETRY = timedelta(days=1), timedelta(minutes=1), timedelta(hours=1)
_FAILURES_WORTH_TELLING = 3  # in a row, which takes three minutes
_LAST_FINISH = select(func.max(Event.finished_at)).where(Event.kind == EventKind.PLANNED)
_ERASINGS = select(AuditEntry.at).where(AuditEntry.action == "player_erased")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Record:
    """Of the copies in one place."""

    place: str = ""
    kept: tuple[datetime, ...] = ()  # the last good one first
    revision: str = ""  # the club's, in that one
    occasion: str = ""  # when this changes, the next does not wait a day
    trouble: Trouble | None = None
    detail: str = ""
    failed_at: datetime | None = None
    failures: int = 0


_RECORD = TypeAdapter(Record)


def record_in(data_folder: Path) -> Record:
    with suppress(OSError, ValueError):
        return _RECORD.validate_json((data_folder / RECORD_FILE).read_bytes())
    return Record()


class Copier:
    def __init__(
        self, database: Database, folder: Path, given: Place | None, standing: Standing
    ) -> None:
        """With no place `given`, it is the folder that the organiser picked, if any."""
        self._database, self.data_folder, self._standing = database, folder, standing
        self.given, self._copying = given, Lock()
        self._unsaved: Record | None = None

    @property
    def place(self) -> Place | None:
        with suppress(FileNotFoundError):
            return self.given or Folder(Path(self._picked.read_text("utf-8")))
        return None

    @property
    def record(self) -> Record:
        place, record = str(self.place), self._unsaved or record_in(self.data_folder)
        return record if record.place == place else Record(place)

    def pick(self, folder: Path | None) -> None:
        if folder:
            write_whole(self._picked, str(folder).encode())
        else:
            self._picked.unlink(missing_ok=True)

    def due_at(self, session: Session, now: datetime) -> datetime | None:
        record = self.record
        if self.place is None or _is_empty(session):  # as on a new machine, before its recovery
            return None
        if record.failed_at:
            wait = _FIRST_RETRY * 2 ** min(record.failures - 1, 10)
            return _after(record.failed_at, min(wait, _LONGEST_RETRY), now)
        if not record.kept or record.occasion != self._occasion(session):
            return now
        tomorrow = _after(record.kept[0], _DAY, now)
        if record.revision != the_club(session).revision:
            return tomorrow
        held = [at for at in session.scalars(_ERASINGS) if at >= min(record.kept)]
        return max(min(held) + OUTLIVES_ERASING, tomorrow) if held else None

    def tick(self, now: datetime) -> None:
        if self.place:
            with self._copying:
                with self._database.read() as session:
                    due = self.due_at(session, now)
                if due and due <= now:
                    self._copy(now)

    def copy_now(self, now: datetime) -> Record:
        """A failure is not raised, but is in the record."""
        with self._copying:
            self._copy(now)
        return self.record

    def _copy(self, now: datetime) -> None:
        if (place := self.place) is None:
            return
        before = self.record
        try:
            record = self._copy_to(place, now.replace(microsecond=0)) or before
        except Exception as error:
            failure = error if isinstance(error, PlaceFailed) else PlaceFailed(Trouble.OTHER)
            _log.error("The copy to %s failed: %s", place, error, exc_info=failure is not error)
            record = replace(before, trouble=failure.trouble, detail=failure.detail)
            record = replace(record, failed_at=now, failures=before.failures + 1)
        self._unsaved = record  # or with this disk full, it would copy without end
        with suppress(OSError):
            write_whole(self.data_folder / RECORD_FILE, _RECORD.dump_json(record))
            self._unsaved = None
        if record.failures == _FAILURES_WORTH_TELLING:
            self._tell_organisers(now)

    def _tell_organisers(self, now: datetime) -> None:
        message = Message(kind=Kind.BACKUP, audience=Audience.ORGANISERS, facts={"copy": True})
        with suppress(SQLAlchemyError), self._database.write() as session:  # its disk may be full
            write(Work(session, None, now), message)

    def _copy_to(self, place: Place, now: datetime) -> Record | None:
        found = copies_in(place)
        with self._database.read() as session:
            if _is_empty(session):
                return None
            club, content = the_club(session), backup_in_memory(session, now)
            occasion, erasings = self._occasion(session), session.scalars(_ERASINGS).all()
        ours = [copy for copy in found if copy.club == id_of(club)]
        new = Copy(ours[0].number + 1 if ours else 1, now, id_of(club), self._standing)
        place.write(new.name, content)
        if place.read(new.name) != content:
            place.delete(new.name)
            raise PlaceFailed(Trouble.GARBLED)
        overdue = [at for at in erasings if at + OUTLIVES_ERASING <= now]
        kept = _thinned(place, [new, *ours], max(overdue, default=None))
        return Record(str(place), tuple(copy.at for copy in kept), club.revision, occasion)

    def _occasion(self, session: Session) -> str:
        """An erasing is one, so that a recovery does not bring the name back."""
        finished, erased = session.scalar(_LAST_FINISH), len(session.scalars(_ERASINGS).all())
        return f"{finished} {erased} {the_club(session).epoch} {self._standing}"

    @property
    def _picked(self) -> Path:
        return self.data_folder / "second-folder"


def _thinned(place: Place, copies: list[Copy], erased_at: datetime | None) -> list[Copy]:
    """Answers with those that are left. A place that forbids deleting still has a good copy."""
    worth, left = worth_keeping([copy.at for copy in copies]), list(copies)
    for position, copy in enumerate(copies):
        if position not in worth or (erased_at and copy.at <= erased_at):
            try:
                place.delete(copy.name)
                left.remove(copy)
            except PlaceFailed as failure:
                _log.warning("An old copy in %s could not be deleted: %s", place, failure)
    return left


def _after(last: datetime, wait: timedelta, now: datetime) -> datetime:
    """At once, if the clock has been set back since."""
    return last + wait if last < now + wait else now


def _is_empty(session: Session) -> bool:
    return not (
        session.scalar(select(Player.id).limit(1)) or session.scalar(select(Event.id).limit(1))
    )
