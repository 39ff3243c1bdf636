"""What the host knows of a club without having it in memory."""

from dataclasses import dataclass, field
from datetime import date, datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.competition.format import EventKind
from league.db.database import bytes_used
from league.db.models import AuditEntry, Event
from league.services.club.accounts import organisers
from league.services.copies.copier import Copier, Record
from league.services.desk.timer import needs_timer_at
from league.services.lookup import the_club
from league.services.messages.watch import messages_due_at

_NIGHTS_KNOWN, _NIGHTS_SHOWN = 10, 3
_LAST_ENTRY = select(AuditEntry.at).order_by(AuditEntry.id.desc()).limit(1)


class Night(NamedTuple):
    id: int
    name: str
    game: str
    day: date
    starts: time


@dataclass(frozen=True)
class Summary:
    trouble: str | None = None  # why it cannot be opened, in which case nothing else is known
    title: str = ""
    zone: ZoneInfo | None = None
    is_listed: bool = False
    nights: tuple[Night, ...] = ()
    setup_token: str | None = None
    organisers: tuple[tuple[int, str], ...] = ()
    last_activity: datetime | None = None
    data_size: int = 0
    copies: Record = field(default_factory=Record)
    timer_at: datetime | None = None
    copy_at: datetime | None = None

    @classmethod
    def of_failure(cls, error: Exception) -> "Summary":
        return cls(trouble=str(getattr(error, "orig", error)) or type(error).__name__)

    def next_nights(self, now: datetime) -> list[Night]:
        today = now.astimezone(self.zone).date()
        return [night for night in self.nights if night.day >= today][:_NIGHTS_SHOWN]


def summary_of(session: Session, copier: Copier, now: datetime) -> Summary:
    club = the_club(session)
    coming = select(Event.id, Event.name, Event.game, Event.day, Event.starts).where(
        Event.kind == EventKind.PLANNED,
        Event.finished_at.is_(None),
        Event.day >= now.astimezone(club.zone).date(),
    )
    nights = session.execute(coming.order_by(Event.day, Event.starts).limit(_NIGHTS_KNOWN))
    due = needs_timer_at(session, now), messages_due_at(session, now)
    return Summary(
        title=club.name,
        zone=club.zone,
        is_listed=club.listed,
        nights=tuple(Night(*row) for row in nights),
        setup_token=club.setup_token,
        organisers=tuple((staff.id, staff.name) for staff in organisers(session)),
        last_activity=session.scalar(_LAST_ENTRY),
        data_size=bytes_used(session),
        copies=copier.record,
        timer_at=min(filter(None, due), default=None),
        copy_at=copier.due_at(session, now),
    )
