"""Who wants to be told, and of what: players' browsers, staff's, and the club's chat."""

import hashlib
from collections.abc import Collection, Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from league.carriers import chats
from league.carriers.push import Browser
from league.db.models import Audience, Delivery, Kind, Message, Stand, Subscription
from league.services.outbox.kinds import FOR_A_PLAYER, FOR_STAFF, FOR_THE_CHAT, HABITS
from league.services.outbox.sealing import sealed
from league.services.work import Refused, Work
from league.wording import _, current_language

_MOST_OF_ONE_ACCOUNT = 5
_BETWEEN_TESTS = timedelta(seconds=10)


def of_device(session: Session, device_id: int | None) -> Subscription | None:
    return _one(session, Subscription.device_id == (device_id or 0))


def of_staff(session: Session, staff_id: int | None, browser: str) -> Subscription | None:
    return _one(session, Subscription.staff_id == (staff_id or 0), Subscription.browser == browser)


def the_chat(session: Session) -> Subscription | None:
    return _one(session, Subscription.chat.is_not(None))


def subscribe_device(work: Work, secret_key: str, browser: Browser) -> None:
    mine = of_device(work.session, work.device_id) or Subscription(device_id=work.device_id)
    _give_address(work, mine, secret_key, browser, Subscription.device_id.is_not(None))


def subscribe_staff(work: Work, secret_key: str, browser: Browser, token_hash: str) -> None:
    mine = of_staff(work.session, work.staff_id, token_hash)
    mine = mine or Subscription(staff_id=work.staff_id, browser=token_hash)
    _give_address(work, mine, secret_key, browser, Subscription.staff_id.is_not(None))
    theirs = select(Subscription.id).filter_by(staff_id=work.staff_id)
    oldest = theirs.order_by(Subscription.id.desc()).offset(_MOST_OF_ONE_ACCOUNT)
    end(work, Subscription.id.in_(work.session.scalars(oldest).all()))


def end(work: Work, *which: ColumnElement[bool]) -> None:
    """With all that waits to be sent to them."""
    work.session.execute(delete(Subscription).where(*which))


def connect_chat(work: Work, secret_key: str, secret: str, room: str) -> Subscription:
    """In place of any other, whose choices it keeps. No refusal repeats what was pasted."""
    chat = _chat_in(secret.strip(), room.strip())
    row = the_chat(work.session) or Subscription(digest="")
    row.language = current_language()
    row.chat, row.sealed, row.resting_until = chat.service, sealed(secret_key, chat), None
    work.session.add(row)
    work.record("chat_connected", service=chat.service)
    return row


def disconnect_chat(work: Work) -> None:
    if row := the_chat(work.session):
        work.session.delete(row)
        work.record("chat_disconnected")


def choose(subscription: Subscription, wanted: Collection[str]) -> None:
    subscription.muted = [kind for kind in switches_of(subscription) if kind not in wanted]


def switches_of(subscription: Subscription) -> Sequence[Kind]:
    if subscription.chat:
        return FOR_THE_CHAT
    return FOR_STAFF if subscription.staff_id else FOR_A_PLAYER


def send_test(work: Work, subscription: Subscription, *, anew: bool = False) -> None:
    """Only the last one is kept. Asked for twice, it is sent once, unless the address is new."""
    if last := last_test(work.session, subscription):
        if abs(work.now - last.message.written_at) < _BETWEEN_TESTS and not (last.trouble or anew):
            return
        work.session.execute(delete(Message).filter_by(id=last.message_id))
    message = Message(
        kind=Kind.TEST,
        audience=Audience.CHAT if subscription.chat else Audience.NAMED,
        written_at=work.now,
        expires_at=work.now + HABITS[Kind.TEST].lasts,
        needed_by=work.now,
    )
    work.session.add(
        Delivery(message=message, subscription=subscription, stand=Stand.WAITING, due_at=work.now)
    )


def last_test(session: Session, subscription: Subscription) -> Delivery | None:
    tests = select(Delivery).join(Message).where(Message.kind == Kind.TEST)
    return session.scalar(tests.where(Delivery.subscription_id == subscription.id))


def _give_address(
    work: Work, mine: Subscription, secret_key: str, browser: Browser, rivals: ColumnElement[bool]
) -> None:
    """Whoever had this browser before is told nothing more on it."""
    if not browser.has_a_known_service:
        raise Refused(_("This browser’s notification service is not one that the club can use."))
    if not browser.has_sound_keys:
        raise Refused(_("This browser’s keys for notifications cannot be read."))
    digest = hashlib.sha256(browser.endpoint.encode()).hexdigest()
    end(work, rivals, Subscription.digest == digest, Subscription.id != (mine.id or 0))
    mine.sealed, mine.digest = sealed(secret_key, browser), digest
    mine.language = current_language()
    work.session.add(mine)
    work.session.flush()


def _chat_in(secret: str, room: str) -> chats.Chat:
    if chat := chats.webhook(secret):
        return chat
    if not (bot := chats.telegram_bot(secret)):
        raise Refused(_("That is not a Discord or Slack webhook, or a Telegram bot’s token."))
    if not (found := chats.telegram_room(room)):
        message = _(
            "Telegram also needs the group: paste a link to one of its messages, its @name or its "
            "number. A link for joining will not do."
        )
        raise Refused(message)
    return chats.Chat(chats.Service.TELEGRAM, bot, found)


def _one(session: Session, *which: ColumnElement[bool]) -> Subscription | None:
    return session.scalar(select(Subscription).where(*which).limit(1))
