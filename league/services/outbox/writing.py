"""Puts messages in the outbox, in the transaction of their cause."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import Select, delete, insert, select, update
from sqlalchemy.orm import Session

from league.db.models import (
    Audience,
    Delivery,
    Device,
    Kind,
    Message,
    Role,
    Said,
    Staff,
    Stand,
    Subscription,
)
from league.services.outbox.kinds import HABITS, switch_of
from league.services.work import Work

_READERS = select(Subscription.id, Subscription.muted)
_OF_PLAYERS = _READERS.add_columns(Device.player_id, Device.holds, Subscription.device_id).join(
    Device
)
_OF_STAFF = _READERS.join(Staff).where(Staff.active)
_EVERYONE_IN: dict[Audience, Select[Any, Any]] = {
    Audience.MEMBERS: _READERS.join(Device).where(Device.holds),
    Audience.STAFF: _OF_STAFF,
    Audience.ORGANISERS: _OF_STAFF.where(Staff.role != Role.SCOREKEEPER),
    Audience.CHAT: _READERS.where(Subscription.chat.is_not(None)),
}
_FOR_ONE_NIGHT_TOO = Kind.TABLE, Kind.CONFIRM, Kind.WRITTEN


def write(work: Work, *messages: Message, waits: timedelta | None = None) -> None:
    """Each is for whoever has subscribed by now. Several must be alike but for their players."""
    if not messages:
        return
    session, first = work.session, messages[0]
    readers, habits = _readers(session, messages), HABITS[first.kind]
    for message in messages:
        message.written_at, message.expires_at = work.now, work.now + habits.lasts
    session.add_all(messages)
    session.flush()
    due_at = work.now + (habits.waits if waits is None else waits)
    rows = [
        {"message_id": message.id, "subscription_id": reader, "due_at": due_at}
        for message, theirs in zip(messages, readers, strict=True)
        for reader in theirs
    ]
    if rows and habits.replaces:
        _drop_earlier(session, first, [reader for theirs in readers for reader in theirs])
    if rows:
        session.execute(insert(Delivery), rows)


def subscribed_among(session: Session, players: Collection[int]) -> set[int]:
    return {row.player_id for row in session.execute(_of_players(players, ()))}


def has_readers(session: Session, audience: Audience) -> bool:
    return session.scalar(_EVERYONE_IN[audience].limit(1)) is not None


def was_said(session: Session, *cause: object) -> bool:
    return session.get(Said, _digest(cause)) is not None


def is_first_time(work: Work, *cause: object) -> bool:
    """A cause names its event by the request key, which unlike an id outlasts a restore."""
    if is_new := not was_said(work.session, *cause):
        work.session.add(Said(digest=_digest(cause), at=work.now))
    return is_new


def forget(work: Work, *cause: object) -> None:
    work.session.execute(delete(Said).filter_by(digest=_digest(cause)))


def _digest(cause: tuple[object, ...]) -> str:
    return hashlib.sha256(" ".join(map(str, cause)).encode()).hexdigest()[:32]


def _readers(session: Session, messages: Sequence[Message]) -> list[list[int]]:
    kind, audience = messages[0].kind, messages[0].audience
    if audience is not Audience.NAMED:
        everyone = session.execute(_EVERYONE_IN[audience])
        return [[row.id for row in everyone if switch_of(kind) not in row.muted]]
    players = [player for message in messages for player in message.players]
    by_player, asking = defaultdict(list), []
    for row in session.execute(_of_players(players, messages[0].devices or ())):
        if switch_of(kind) in row.muted:
            continue
        if row.device_id in (messages[0].devices or ()):
            asking.append(row.id)
        elif row.holds or kind in _FOR_ONE_NIGHT_TOO:
            by_player[row.player_id].append(row.id)
    return [
        asking + [reader for player in set(message.players) for reader in by_player[player]]
        for message in messages
    ]


def _of_players(players: Collection[int], devices: Collection[int]) -> Select[*tuple[Any, ...]]:
    return _OF_PLAYERS.where(Device.player_id.in_(players) | Device.id.in_(devices))


def _drop_earlier(session: Session, new: Message, readers: list[int]) -> None:
    alike = select(Message.id).where(Message.kind == new.kind, Message.event_id == new.event_id)
    waiting = Delivery.stand == Stand.WAITING, Delivery.subscription_id.in_(readers)
    dropping = update(Delivery).where(*waiting, Delivery.message_id.in_(alike))
    session.execute(dropping.values(stand=Stand.DROPPED))
