"""What waits on staff, who may be at a table themselves: a night's holds, and names to tick."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.competition.director import Action, Cause, Hold
from league.competition.format import EventKind
from league.db.models import Audience, AuditEntry, Event, Kind, Message, Round, RoundState
from league.services.desk.situation import next_hold_at, situation_of
from league.services.devices import asking
from league.services.lookup import load_event, the_club
from league.services.outbox.writing import has_readers, is_first_time, was_said, write
from league.services.work import Work

READY = "ready"  # in place of a cause: the next step only needs its tap
UNFINISHED = "unfinished"
_NEEDS_NOBODY = Cause.DRAFT, Cause.OTHER_GAME
_STILL_ON = timedelta(hours=3)  # after anything last happened
_A_WEEK = timedelta(days=7)
_BETWEEN_NAMES = timedelta(minutes=30)  # asked for from home


class Need(NamedTuple):
    event_id: int
    cause: str
    table_id: int | None
    occasion: str  # it differs when the same table needs the same again

    @property
    def audience(self) -> Audience:
        return Audience.STAFF if self.table_id else Audience.ORGANISERS


class Needs(NamedTuple):
    """Those that staff have not been told of."""

    of_nights: list[Need]
    names: dict[str, bool]  # by each request's key, whether it was made in a room
    changes_at: datetime | None = None


def untold_needs(session: Session, now: datetime) -> Needs:
    if not has_readers(session, Audience.STAFF):
        return Needs([], {})
    events = [load_event(session, each) for each in _nights_on(session, now)]
    needs = (need for event in events for need in needs_of(session, event, now))
    times = [next_hold_at(event, now) for event in events]
    times += [e.lapses_at(the_club(session).zone) for e in events if e.series_id]
    names = {each.key: each.device.event_id is not None for each in asking.waiting(session)}
    return Needs(
        [need for need in needs if not was_said(session, Kind.HOLD, *need[1:])],
        {key: here for key, here in names.items() if not was_said(session, Kind.NAMES, key)},
        min((at for at in times if at and at >= now), default=None),
    )


def tell_staff(work: Work, needs: Needs) -> None:
    """They may have been found in an earlier transaction, since each is checked as it is sent."""
    for need in needs.of_nights:
        event = work.session.get(Event, need.event_id)
        if event and is_first_time(work, Kind.HOLD, *need[1:]):
            facts = {"cause": need.cause, "table": need.table_id, "occasion": need.occasion}
            about = {
                "event_id": need.event_id,
                "facts": facts,
                "needed_by": None if need.cause == UNFINISHED else work.now,
            }
            waits = timedelta(0) if need.cause == Cause.CALL else None
            write(
                work, hold := Message(kind=Kind.HOLD, audience=need.audience, **about), waits=waits
            )
            hold.expires_at += timedelta(days=need.cause == UNFINISHED)  # it waits out the night
    if new := [here for key, here in needs.names.items() if is_first_time(work, Kind.NAMES, key)]:
        message = Message(kind=Kind.NAMES, audience=Audience.STAFF)
        message.needed_by = work.now if any(new) else None
        write(work, message, waits=None if any(new) else _until_names_again(work))


def needs_of(session: Session, event: Event, now: datetime) -> Iterator[Need]:
    if is_left_unfinished(session, event, now):
        yield Need(event.id, UNFINISHED, None, event.request_key)
        return
    if not event.rounds:
        return
    step, tables = situation_of(session, event, now).step, {t.id: t for t in event.tables}
    stage = f"{event.request_key} {event.next_number}"
    for hold in step.holds:
        if hold.table:
            table = tables[hold.table]
            last_sent = [each.id for each in table.submissions[-1:]]
            again = table.called_at if hold.cause is Cause.CALL else last_sent
            yield Need(event.id, hold.cause, hold.table, f"{event.request_key} {again}")
        elif hold.cause not in _NEEDS_NOBODY and not _is_their_own_pause(session, event, hold):
            yield Need(event.id, hold.cause, None, stage)
    if step.action in (Action.SEAT, Action.FINISH) and not (step.by_itself or step.holds):
        yield Need(event.id, READY, None, stage)


def is_left_unfinished(session: Session, event: Event, now: datetime) -> bool:
    """A series' night, at which somebody was."""
    is_over = event.series_id and now >= event.lapses_at(the_club(session).zone)
    return bool(is_over and not event.finished_at and (event.rounds or event.entrants))


def _nights_on(session: Session, now: datetime) -> list[int]:
    last = select(AuditEntry.at).where(AuditEntry.event_id == Event.id)
    last_at = last.order_by(AuditEntry.id.desc()).limit(1).scalar_subquery()
    nights = select(Event.id).where(Event.finished_at.is_(None), Event.kind == EventKind.PLANNED)
    has_begun = Event.all_rounds.any(Round.state == RoundState.PUBLISHED)
    is_on = has_begun & (last_at > now - _STILL_ON)
    may_be_left = Event.series_id.is_not(None) & Event.day.between(now.date() - _A_WEEK, now.date())
    return list(session.scalars(nights.where(is_on | (may_be_left & Event.entrants.any()))))


def _is_their_own_pause(session: Session, event: Event, hold: Hold) -> bool:
    """Any but the director's, when it has given up."""
    if hold.cause is not Cause.PAUSED:
        return False
    switches = AuditEntry.action.in_(["director_paused", "director_resumed"])
    entries = select(AuditEntry).where(switches, AuditEntry.event_id == event.id)
    last = session.scalar(entries.order_by(AuditEntry.id.desc()).limit(1))
    return last is None or last.staff_id is not None


def _until_names_again(work: Work) -> timedelta | None:
    """Those that follow a first come together, on the half hour."""
    recent = Message.kind == Kind.NAMES, Message.written_at > work.now - _BETWEEN_NAMES
    if work.session.scalar(select(Message.id).where(*recent).limit(1)) is None:
        return None
    seconds = _BETWEEN_NAMES.total_seconds()
    return timedelta(seconds=seconds - work.now.timestamp() % seconds)
