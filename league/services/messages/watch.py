"""Writes the messages that come of time passing, or of a night's standing still."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.db import Database
from league.db.models import Club
from league.services.messages.for_staff import tell_staff, untold_needs
from league.services.messages.timed import still_to_tell, tell_what_is_due
from league.services.outbox.delivering import next_delivery_at, tidy
from league.services.work import Work

_BETWEEN_LOOKS = timedelta(seconds=4)  # a look reads the whole of each night that is on
_AT_LEAST_EVERY = timedelta(hours=1)


def messages_due_at(session: Session, now: datetime) -> datetime | None:
    """For a club with no courier running, unless it changes first."""
    needs = untold_needs(session, now)
    times = [each.at for each in still_to_tell(session, now)]
    times += filter(None, [next_delivery_at(session), needs.changes_at])
    return now if needs.of_nights or needs.names else min(times, default=None)


class Watch:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._revision: str | None = None
        self._looked_at: datetime | None = None
        self._next_at: datetime | None = None
        self._tidied_at: datetime | None = None

    def look(self, now: datetime) -> None:
        if self._looked_at and abs(now - self._looked_at) < _BETWEEN_LOOKS:
            return
        with self._database.read() as session:
            revision = session.connection().scalar(select(Club.revision))
            if revision == self._revision and self._next_at and now < self._next_at:
                return
            needs = untold_needs(session, now)
            times = [each.at for each in still_to_tell(session, now)]
        is_untidy = self._tidied_at and abs(now - self._tidied_at) > timedelta(days=1)
        if needs.of_nights or needs.names or any(at <= now for at in times) or is_untidy:
            with self._database.write() as session:
                work = Work(session, None, now)
                tell_what_is_due(work)
                tell_staff(work, needs)
                tidy(work)
            self._tidied_at = now
        self._revision, self._looked_at, self._tidied_at = revision, now, self._tidied_at or now
        later = (at for at in (*times, needs.changes_at) if at and at > now)
        self._next_at = min([*later, now + _AT_LEAST_EVERY])
