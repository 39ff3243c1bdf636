"""What a change to a series has to tell, beyond what each of its nights says."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import delete, func, select

from league.db.models import Audience, Delivery, Event, Kind, Message
from league.services.outbox.of_a_night import tell_moved_up
from league.services.outbox.writing import forget, was_said
from league.services.work import Work


@contextmanager
def told_together(work: Work) -> Iterator[None]:
    """Of several nights with the same news, each reader hears of the first, and how many more."""
    session = work.session
    latest = session.scalar(select(func.max(Message.id))) or 0
    yield
    for kind in Kind.MOVED, Kind.CALLED_OFF, Kind.MOVED_UP:
        new = select(Message).where(Message.id > latest, Message.kind == kind).order_by(Message.id)
        messages = session.scalars(new.where(Message.audience == Audience.NAMED)).all()
        told = set[int]()
        for position, message in enumerate(messages, 1):
            message.facts = {**message.facts, "later": len(messages) - position}
            its = Delivery.message_id == message.id
            session.execute(delete(Delivery).where(its, Delivery.subscription_id.in_(told)))
            told.update(session.scalars(select(Delivery.subscription_id).where(its)))


def tell_if_back_on(work: Work, night: Event) -> None:
    """Its regulars have their places again, and the others are invited afresh."""
    key = night.request_key
    if not was_said(work.session, Kind.CALLED_OFF, key):
        return
    forget(work, Kind.CALLED_OFF, key)
    forget(work, Kind.REMINDER, key, night.day)
    tell_moved_up(work, night, [each for each in night.sign_ups if each.has_place])
    for audience in Audience.MEMBERS, Audience.CHAT:
        forget(work, Kind.INVITATION, key, audience)
