"""What a new club has yet to do before its first night is behind it."""

from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.competition.format import EventKind
from league.db.models import Event

_NIGHTS = select(Event).where(Event.kind == EventKind.PLANNED)


class FirstSteps(NamedTuple):
    night: Event | None
    done: int  # of: create it, add its players, start it, and finish it


def first_steps(session: Session) -> FirstSteps | None:
    """None once a night has been finished here."""
    if session.scalar(
        _NIGHTS.where(Event.finished_at.is_not(None), Event.all_rounds.any()).limit(1)
    ):
        return None
    coming = _NIGHTS.where(Event.finished_at.is_(None)).order_by(Event.day, Event.id)
    if not (night := session.scalar(coming.limit(1))):
        return FirstSteps(None, 0)
    is_started = any(not round_.is_draft for round_ in night.rounds)
    return FirstSteps(night, 3 if is_started else 2 if night.entrants else 1)
