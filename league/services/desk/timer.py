"""Keeps time for events that run themselves, for series and seasons, and for old photos.

Each process can have a timer. What is due is in the database, and is checked again under the
writer's lock. So a step survives a restart, and is taken once.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import JSON, select, type_coerce
from sqlalchemy.orm import Session

from league.db import Database
from league.db.models import Club, Event
from league.repeating import Repeating
from league.services.club.backups import BackupFolder, back_up_after_event
from league.services.copies.copier import Copier
from league.services.desk import directing
from league.services.photos.expiry import drop_old_photos, has_old_photos
from league.services.series.chores import chores, do_chore
from league.services.work import Refused, Work

_TICK_SECONDS, _COPIER_SECONDS, _LAST_POSTS_SECONDS = 0.5, 2, 3
_BETWEEN_CHORES = timedelta(seconds=30)
_RUNNING = select(Event.id, Event.next_step_at).where(
    Event.finished_at.is_(None), type_coerce(Event.format, JSON)["runs_itself"].as_boolean()
)

_log = logging.getLogger(__name__)


def needs_timer_at(session: Session, now: datetime) -> datetime | None:
    """For a club that has none running, unless it changes first."""
    running = session.execute(_RUNNING).all()
    if has_old_photos(session, now) or any(directing.has_work(session, e.id, now) for e in running):
        return now
    times = [each.next_step_at for each in running] + [each.at for each in chores(session, now)]
    return min(filter(None, times), default=None)


class Timer:
    def __init__(
        self,
        database: Database,
        backup_folder: BackupFolder,
        new_seed: Callable[[], int],
        copier: Copier | None = None,
        courier: Callable[[datetime], object] | None = None,
    ) -> None:
        self._database, self._backup_folder, self._new_seed = database, backup_folder, new_seed
        self._looked_at: str | None = None  # the club's revision when there was nothing to do
        self._next_due: datetime | None = None
        self._next_tidying: datetime | None = None
        self._chores_done_at: datetime | None = None
        self._directing = Repeating(self.tick, _TICK_SECONDS, "director")
        # In threads of their own, so that a slow place or service holds no night up.
        self._sending = Repeating(courier, _TICK_SECONDS, "courier") if courier else None
        self._copying = Repeating(copier.tick, _COPIER_SECONDS, "copier") if copier else None

    def start(self) -> None:
        """Once it runs, this does nothing."""
        for each in filter(None, [self._directing, self._copying, self._sending]):
            each.start()

    def close(self) -> None:
        if self._copying:
            self._copying.stop()  # a copy that is cut short is made again at the next start
        self._directing.close()
        if self._sending:
            self._sending.close(_LAST_POSTS_SECONDS)

    def tick(self, now: datetime) -> None:
        for event_id in self._with_work(now):
            try:
                with self._database.write() as session:
                    work = Work(session, None, now)
                    finished = directing.keep_time(work, event_id, seed=self._new_seed())
            except Refused as refusal:
                self._give_up(event_id, refusal, now)
            else:
                if finished:
                    self._back_up(event_id, now)
        if not self._chores_done_at or abs(now - self._chores_done_at) >= _BETWEEN_CHORES:
            self._chores_done_at = now
            self._do_chores(now)
        if now >= (self._next_tidying or now):
            self._next_tidying = now + timedelta(hours=1)
            drop_old_photos(self._database, now)

    def _do_chores(self, now: datetime) -> None:
        with self._database.read() as session:
            due = [each.key for each in chores(session, now) if each.at <= now]
        for key in due:
            try:
                with self._database.write() as session:
                    do_chore(Work(session, None, now), key)
            except Refused as refusal:  # the others go on
                _log.warning("A chore, to %s %s, was refused: %s", *key, refusal)

    def _with_work(self, now: datetime) -> list[int]:
        with self._database.read() as session:
            revision = session.connection().scalar(select(Club.revision))
            if revision == self._looked_at and not (self._next_due and self._next_due <= now):
                return []
            running = session.execute(_RUNNING).all()
            found = [each.id for each in running if directing.has_work(session, each.id, now)]
        self._looked_at = None if found else revision
        self._next_due = min((e.next_step_at for e in running if e.next_step_at), default=None)
        return found

    def _give_up(self, event_id: int, refusal: Refused, now: datetime) -> None:
        """A pause shows on the organiser's phone, and taking the step by hand gives the reason."""
        _log.warning("The director has paused event %s: %s", event_id, refusal)
        with self._database.write() as session:
            directing.set_paused(Work(session, None, now), event_id, paused=True)

    def _back_up(self, event_id: int, now: datetime) -> None:
        if failure := back_up_after_event(self._database, self._backup_folder, event_id, now):
            _log.error("%s", failure)
