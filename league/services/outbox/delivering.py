"""Takes what is due from the outbox, and notes what came of it. Any number of processes may.

A delivery is claimed under the writer's lock, so only one of them sends it.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, time, timedelta
from enum import Enum, auto
from typing import TypeAlias

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session, joinedload, selectinload

from league.carriers.posting import Outcome, Trouble
from league.db.models import (
    Audience,
    Club,
    Delivery,
    Event,
    Kind,
    Message,
    Said,
    Stand,
    Subscription,
)
from league.services.lookup import the_club
from league.services.outbox.subscriptions import end
from league.services.outbox.writing import is_first_time
from league.services.work import Work

AT_ONCE = 500
KEPT = timedelta(days=30)
_SAID_FOR = timedelta(days=400)
_CLAIMED_FOR = timedelta(minutes=2)  # longer than the slowest batch takes
_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=5), timedelta(hours=1)
_LONGEST_REST = timedelta(days=1)
_BETWEEN_POSTS = timedelta(seconds=3)  # Telegram takes 20 a minute in a group, and the others more
_IN_A_WHILE, _IN_A_MOMENT = timedelta(minutes=5), timedelta(seconds=5)
_TIME_TO_ACT = timedelta(hours=3)
_IS_OPEN = Delivery.stand.in_([Stand.WAITING, Stand.SENDING])
_NEXT = select(func.min(Delivery.due_at)).where(_IS_OPEN)
_WHOLE = select(Delivery).options(
    selectinload(Delivery.message),
    joinedload(Delivery.subscription, innerjoin=True).joinedload(Subscription.device),
)


class Unsent(Enum):
    UNTRUE = auto()
    NOT_YET = auto()  # its round was taken back, or its night reopened, perhaps for a moment


Fate: TypeAlias = Outcome | Unsent


def next_delivery_at(session: Session) -> datetime | None:
    return session.connection().scalar(_NEXT)


def claim(work: Work) -> list[Delivery]:
    """The oldest first, and one for the chat at most, so that its posts keep their order."""
    due = _WHOLE.where(_IS_OPEN, Delivery.due_at <= work.now).order_by(Delivery.id).limit(AT_ONCE)
    morning, taken = end_of_the_night(the_club(work.session), work.now), []
    for delivery in work.session.scalars(due).all():
        message, subscription = delivery.message, delivery.subscription
        if delivery.stand is Stand.SENDING:  # by a process that has stopped since
            _note(work, delivery, Outcome(Trouble.NO_ANSWER))
        elif work.now >= message.expires_at:
            _close(work, delivery, Stand.FAILED if delivery.trouble else Stand.DROPPED)
        elif morning and (message.needed_by or morning + _TIME_TO_ACT) >= morning + _TIME_TO_ACT:
            delivery.due_at = morning
        elif subscription.resting_until and subscription.resting_until > work.now:
            delivery.due_at = subscription.resting_until
        else:
            delivery.stand, delivery.due_at = Stand.SENDING, work.now + _CLAIMED_FOR
            if subscription.chat:
                subscription.resting_until = work.now + _BETWEEN_POSTS
            taken.append(delivery)
    return taken


def claimed(session: Session, ids: Collection[int]) -> Sequence[Delivery]:
    """Without those whose message or subscription has ended since."""
    theirs = _WHOLE.where(Delivery.id.in_(ids), Delivery.stand == Stand.SENDING)
    return session.scalars(theirs.order_by(Delivery.id)).all()


def settle(work: Work, fates: Mapping[int, Fate]) -> None:
    for delivery in claimed(work.session, fates):
        match fates[delivery.id]:
            case Unsent.UNTRUE:
                _close(work, delivery, Stand.DROPPED)
            case Unsent.NOT_YET:
                wait = _IN_A_MOMENT if delivery.message.kind is Kind.TABLE else _IN_A_WHILE
                delivery.stand, delivery.due_at = Stand.WAITING, work.now + wait
            case Outcome() as outcome:
                _note(work, delivery, outcome)
    gone = select(Delivery.subscription_id).where(
        Delivery.id.in_(fates), Delivery.trouble == Trouble.GONE
    )
    end(work, Subscription.id.in_(work.session.scalars(gone).all()), Subscription.chat.is_(None))


def end_of_the_night(club: Club, now: datetime) -> datetime | None:
    """None by day."""
    local = now.astimezone(club.zone)
    if (local.hour - club.quiet_from) % 24 >= (club.quiet_until - club.quiet_from) % 24:
        return None
    day = local.date() + timedelta(days=local.hour >= club.quiet_until)
    return datetime.combine(day, time(club.quiet_until), club.zone).astimezone(UTC)


def troubled(session: Session, most: int) -> Sequence[Delivery]:
    """Those that failed, or are being tried again, the latest first."""
    failing = Delivery.trouble.is_not(None), _IS_OPEN | (Delivery.stand == Stand.FAILED)
    return session.scalars(_WHOLE.where(*failing).order_by(Delivery.id.desc()).limit(most)).all()


def last_attempt(session: Session, subscription: Subscription) -> Delivery | None:
    tried = Delivery.subscription_id == subscription.id, Delivery.attempts > 0
    return session.scalar(select(Delivery).where(*tried).order_by(Delivery.id.desc()).limit(1))


def tidy(work: Work) -> None:
    unfinished = select(Event.id).where(Event.finished_at.is_(None), Event.id == Message.event_id)
    old = Message.written_at < work.now - KEPT, ~unfinished.exists()
    work.session.execute(delete(Message).where(*old))
    work.session.execute(delete(Said).where(Said.at < work.now - _SAID_FOR))


def _note(work: Work, delivery: Delivery, outcome: Outcome) -> None:
    subscription, message = delivery.subscription, delivery.message
    delivery.trouble, delivery.status = outcome.trouble, outcome.status
    delivery.attempts += 1
    if subscription.chat and message.event_id and outcome.trouble in (None, Trouble.NO_ANSWER):
        night = work.session.get_one(Event, message.event_id)
        is_first_time(work, Audience.CHAT, night.request_key)  # so that it hears of any change
    # A push that comes twice replaces itself. A post would stand in the chat twice.
    may_repeat = outcome.trouble is Trouble.NO_ANSWER and not subscription.chat
    if outcome.trouble in (Trouble.UNREACHABLE, Trouble.BUSY) or may_repeat:
        wait = min(_FIRST_RETRY * 3 ** min(delivery.attempts - 1, 10), _LONGEST_RETRY)
        if outcome.retry_after > 0:
            rest = timedelta(seconds=min(outcome.retry_after, _LONGEST_REST.total_seconds()))
            subscription.resting_until, wait = work.now + rest, max(wait, rest)
        delivery.stand, delivery.due_at = Stand.WAITING, work.now + wait
        if delivery.due_at >= message.expires_at or message.kind is Kind.TEST:
            _close(work, delivery, Stand.FAILED)
    else:
        _close(work, delivery, Stand.FAILED if outcome.trouble else Stand.SENT)


def _close(work: Work, delivery: Delivery, stand: Stand) -> None:
    delivery.stand, delivery.due_at = stand, work.now
