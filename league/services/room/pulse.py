"""What live pages poll for. A whole room asks every few seconds, so it is one query, built once."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from league.db.models import Event, Phone, Round, RoundState, WorkingSheet
from league.services.room.clock import Clock, clock_at
from league.services.room.phones import SEATED
from league.services.room.watching import NEWS


class Pulse(NamedTuple):
    revision: str | None = None
    clock: Clock | None = None  # of the latest round
    # Of the table that was asked about:
    typing: int = 0
    typist: int | None = None
    news: int = 0
    seated: int | None = None  # the player whose phone is asking, if they sit there


_PULSE = (
    select(Event.revision, Round.clock_seconds, Round.clock_started_at)
    .add_columns(WorkingSheet.version, WorkingSheet.player_id, NEWS.scalar_subquery())
    .add_columns(
        SEATED.with_only_columns(Phone.player_id)
        .where(Event.id == bindparam("event"))
        .correlate(None)
        .scalar_subquery()
    )
    .select_from(Event)
    .outerjoin(Round, (Round.event_id == Event.id) & (Round.state == RoundState.PUBLISHED))
    .outerjoin(WorkingSheet, WorkingSheet.table_id == bindparam("table"))
    .where(Event.id == bindparam("event"))
    .order_by(Round.number.desc())
    .limit(1)
)


def read_pulse(session: Session, event_id: int, table_id: int, device: str, now: datetime) -> Pulse:
    asked = {"event": event_id, "table": table_id, "device": device}
    if (row := session.connection().execute(_PULSE, asked).first()) is None:
        return Pulse()
    revision, seconds, started_at, typing, typist, news, seated = row
    return Pulse(
        revision, clock_at(seconds, started_at, now), typing or 0, typist, news or 0, seated
    )
