"""Invitations and reminders. One whose moment passed while the laptop was shut is skipped."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.db.models import Audience, AuditEntry, Event, Kind, Message
from league.services.lookup import the_club
from league.services.members.sign_ups import coming_events, takes_sign_ups
from league.services.outbox.of_a_night import post, to_those_who_joined
from league.services.outbox.writing import has_readers, is_first_time, was_said, write
from league.services.work import Work

_TOO_CLOSE = timedelta(hours=2)  # such as an event that is set up in the room
_A_DAY_BEFORE = timedelta(days=1)
# So that a year of nights, set up at once, is not announced at once.
_NEXT_FEW, _NEAR = 3, timedelta(days=14)
_LOOKED_AT = 300
_TO_UNDO_A_SLIP = timedelta(minutes=3)
_LAST_CHANGE = (
    select(AuditEntry.at)
    .filter_by(action="settings_changed")
    .order_by(AuditEntry.id.desc())
    .limit(1)
)
_MORNING = time(10)  # of the day on which a series' sign-up opens


class Timed(NamedTuple):
    at: datetime
    kind: Kind
    audience: Audience
    event: Event
    cause: tuple[object, ...]


def still_to_tell(session: Session, now: datetime) -> Iterator[Timed]:
    zone = the_club(session).zone
    coming = coming_events(session, now.astimezone(zone).date(), _LOOKED_AT)
    invited = [Audience.MEMBERS] + [Audience.CHAT] * has_readers(session, Audience.CHAT)
    for position, event in enumerate(coming):
        if now > (start := event.start_in(zone)) - _TOO_CLOSE:
            continue
        at = now if position < _NEXT_FEW else start - _NEAR
        if event.opens_on:
            at = min(datetime.combine(event.opens_on, _MORNING, zone), start - 2 * _TOO_CLOSE)
        for audience in invited:
            inviting = Kind.INVITATION, event.request_key, audience
            if not was_said(session, *inviting) and takes_sign_ups(session, event, max(at, now)):
                yield Timed(at, Kind.INVITATION, audience, event, inviting)
        reminding = Kind.REMINDER, event.request_key, event.day
        if not was_said(session, *reminding):
            at = start - _A_DAY_BEFORE
            changed_at = (
                session.scalar(_LAST_CHANGE.filter_by(event_id=event.id)) if at <= now else None
            )
            at = max(at, changed_at + _TO_UNDO_A_SLIP) if changed_at else at
            yield Timed(at, Kind.REMINDER, Audience.NAMED, event, reminding)


def tell_what_is_due(work: Work) -> None:
    posted = set[Event]()
    for at, kind, audience, event, cause in list(still_to_tell(work.session, work.now)):
        if at > work.now or not is_first_time(work, *cause):
            continue
        if kind is Kind.INVITATION:
            write(work, Message(kind=kind, audience=audience, event_id=event.id))
            posted |= {event} if audience is Audience.CHAT else set()
            continue
        if (joined := to_those_who_joined(kind, event)).players or joined.devices:
            write(work, joined)
        if event not in posted:
            post(work, kind, event_id=event.id)
