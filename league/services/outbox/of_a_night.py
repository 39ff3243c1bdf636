"""What a night's use cases have to tell."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any, NamedTuple

from sqlalchemy import delete, select, update

from league.competition.format import EventKind
from league.db.models import Audience, Delivery, Event, Kind, Message, Round, SignUp, Stand, Table
from league.services.lookup import the_club
from league.services.outbox.kinds import HABITS
from league.services.outbox.writing import (
    has_readers,
    is_first_time,
    subscribed_among,
    was_said,
    write,
)
from league.services.work import Work, seasons_of

_STILL_NEWS = timedelta(days=2)  # after its last day. An older night is only being typed in.
_SECONDS_BETWEEN_ASKINGS = 600


class Plans(NamedTuple):
    """When and where a night is."""

    start: datetime
    place: int | None

    @classmethod
    def of(cls, work: Work, event: Event) -> "Plans":
        place = event.venue.id if event.venue else None
        return cls(event.start_in(the_club(work.session).zone), place)

    @classmethod
    def in_(cls, message: Message) -> "Plans":
        return cls(datetime.fromisoformat(message.facts["start"]), message.facts["place"])

    @property
    def facts(self) -> dict[str, Any]:
        return {"start": self.start.isoformat(), "place": self.place}


def to_those_who_joined(kind: Kind, event: Event, *, and_listed: bool = True) -> Message:
    """The waiting list too."""
    gone = {entrant.player_id for entrant in event.entrants if entrant.left}
    message = _to(kind, event, (each for each in event.sign_ups if each.player_id not in gone))
    listed = {entrant.player_id for entrant in event.entrants} - gone if and_listed else ()
    message.players = sorted({*message.players, *listed})
    return message


def tell_moved_up(work: Work, event: Event, sign_ups: Collection[SignUp]) -> None:
    if sign_ups and not event.finished_at:
        message = _to(Kind.MOVED_UP, event, sign_ups)
        message.needed_by = Plans.of(work, event).start
        write(work, message)


def tell_moved(work: Work, event: Event, before: Plans) -> None:
    """A change that is undone before anyone has heard of it is none."""
    now = Plans.of(work, event)
    if now == before or not event.is_coming:
        return
    for message in _unsent_moves(work, event):
        if work.now < message.written_at + HABITS[Kind.MOVED].waits:
            before = Plans.in_(message)
            work.session.delete(message)
    if now != before and _is_to_come(work, max(now.start, before.start)):
        joined = to_those_who_joined(Kind.MOVED, event, and_listed=before.start > work.now)
        needed_by = min(now.start, before.start)
        is_public = now.start != before.start or event.public_place
        _tell_of_change(work, event, joined, is_public, facts=before.facts, needed_by=needed_by)


def tell_called_off(work: Work, event: Event) -> None:
    """Once its hour has come, a list that staff typed is likelier a slip than an appointment."""
    plans = [Plans.of(work, event), *map(Plans.in_, _unsent_moves(work, event))][
        -1
    ]  # as they know it
    explanations = update(Message).filter_by(kind=Kind.WRITTEN, event_id=event.id)
    work.session.execute(explanations.values(event_id=None))  # they outlive it
    if event.is_coming and _is_to_come(work, plans.start):
        is_first_time(work, Kind.CALLED_OFF, event.request_key)  # in case it is brought back
        joined = to_those_who_joined(Kind.CALLED_OFF, event, and_listed=plans.start > work.now)
        facts = plans.facts | {"event": event.id}
        what = {"event_id": None, "text": event.name, "facts": facts, "needed_by": plans.start}
        _tell_of_change(work, event, joined, True, **what)


def tell_seats(work: Work, round_: Round, moved: Collection[int] = ()) -> None:
    """Those `moved`, and whoever has not been told of the seat that they now have."""
    if round_.is_draft:
        return
    tables = [table for table in round_.tables if table.is_live]
    if not (listening := subscribed_among(work.session, [p for t in tables for p in t.player_ids])):
        return
    earlier = select(Message).join(Table).order_by(Message.id)
    earlier = earlier.where(Message.kind == Kind.TABLE, Table.round_id == round_.id)
    told = {
        player: (each.table_id, seat)
        for each in work.session.scalars(earlier)
        for player, seat in zip(each.players, each.facts["seats"], strict=False)
    }
    messages = []
    for table in tables:
        seats = {
            p: n
            for n, p in enumerate(table.player_ids)
            if p in moved or told.get(p) != (table.id, n)
        }
        messages.append(_at(work, Kind.TABLE, table, list(seats)))
        messages[-1].facts = {"seats": list(seats.values())}
    write(work, *(each for each in messages if not listening.isdisjoint(each.players)))


def ask_to_confirm(work: Work, table: Table) -> None:
    """Sending a result again and again asks once in ten minutes, unless staff turned it down."""
    others, event = [p for p in table.player_ids if p != work.player_id], table.round.event
    spell = work.now.timestamp() // _SECONDS_BETWEEN_ASKINGS
    cause = (
        Kind.CONFIRM,
        event.request_key,
        table.id,
        spell,
        sum(s.turned_down for s in table.submissions),
    )
    if subscribed_among(work.session, others) and is_first_time(work, *cause):
        message = _at(work, Kind.CONFIRM, table, others)
        if event.kind.is_casual or not table.is_live:  # they may be asleep
            message.needed_by = None
        write(work, message)


def tell_results(work: Work, event: Event) -> None:
    """Finishing it again after a correction tells only those who had no result."""
    session, zone = work.session, the_club(work.session).zone
    last = max([event.start_in(zone), *(event.timetable or {}).values()])
    if event.kind is not EventKind.PLANNED or work.now > last + _STILL_NEWS:
        return
    cause = Kind.RESULT, event.request_key, len(event.rounds)
    played = sorted(
        {player for table in event.tables if table.result for player in table.player_ids}
    )
    if players := [player for player in played if is_first_time(work, *cause, player)]:
        write(
            work,
            Message(kind=Kind.RESULT, audience=Audience.NAMED, event_id=event.id, players=players),
        )
    if is_first_time(work, *cause):
        session.execute(delete(Message).filter_by(kind=Kind.SEASON, event_id=event.id))
        post(work, Kind.RESULT, event_id=event.id)
        for season in seasons_of(session, event):
            post(work, Kind.SEASON, event_id=event.id, facts={"season": season.id})


def post(work: Work, kind: Kind, **what: Any) -> None:
    if has_readers(work.session, Audience.CHAT):
        write(work, Message(kind=kind, audience=Audience.CHAT, **what))


def _tell_of_change(
    work: Work, event: Event, joined: Message, is_public: bool, /, **what: Any
) -> None:
    """The chat too, if it has been told of the night."""
    for name, value in what.items():
        setattr(joined, name, value)
    if joined.players or joined.devices:
        write(work, joined)
    if is_public and was_said(work.session, Audience.CHAT, event.request_key):
        post(work, joined.kind, **{"event_id": event.id} | what)


def _unsent_moves(work: Work, event: Event) -> list[Message]:
    """Those since the last that anyone was sent, the latest first."""
    moves = (
        select(Message).filter_by(kind=Kind.MOVED, event_id=event.id).order_by(Message.id.desc())
    )

    def is_unsent(message: Message) -> bool:
        stands = set(work.session.scalars(select(Delivery.stand).filter_by(message_id=message.id)))
        is_new = work.now < message.written_at + HABITS[Kind.MOVED].waits
        return stands <= {Stand.WAITING, Stand.DROPPED} and (bool(stands) or is_new)

    return list(takewhile(is_unsent, work.session.scalars(moves).all()))


def _is_to_come(work: Work, start: datetime) -> bool:
    """Or is today."""
    zone = the_club(work.session).zone
    return start.astimezone(zone).date() >= work.now.astimezone(zone).date()


def _to(kind: Kind, event: Event, sign_ups: Iterable[SignUp]) -> Message:
    message = Message(kind=kind, audience=Audience.NAMED, event_id=event.id, players=[], devices=[])
    for each in sign_ups:
        (message.players if each.player_id else message.devices).append(
            each.player_id or each.device_id
        )
    return message


def _at(work: Work, kind: Kind, table: Table, players: list[int]) -> Message:
    where = {"event_id": table.round.event_id, "table_id": table.id}
    return Message(kind=kind, audience=Audience.NAMED, players=players, needed_by=work.now, **where)
