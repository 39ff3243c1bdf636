"""An organiser's own words, to those who joined a night or to the whole club."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from league.db.models import Audience, Delivery, Event, Kind, Message, Stand
from league.names.spelling import tidy
from league.services.lookup import the_club
from league.services.outbox.of_a_night import to_those_who_joined
from league.services.outbox.writing import is_first_time, write
from league.services.work import Refused, Stale, Work, bounded
from league.wording import _

LONGEST, MOST_A_DAY = 500, 20
_WRITTEN = select(Message).where(Message.kind == Kind.WRITTEN)


def write_to(work: Work, event_id: int | None, typed: str, request_key: str) -> None:
    bounded(typed, LONGEST)
    session, text = work.session, "\n".join(filter(None, map(tidy, typed.splitlines())))
    event = session.get(Event, event_id) if event_id else None
    if not text:
        raise Refused(_("Type the message first."))
    if event_id and event is None:
        raise Stale(_("That night has been deleted since this page was opened."))
    if not is_first_time(work, Kind.WRITTEN, request_key, event_id, text):
        return
    today = _WRITTEN.where(Message.written_at > work.now - timedelta(days=1))
    if len(session.scalars(today).all()) >= MOST_A_DAY:
        raise Refused(_("The club can send %(most)s messages a day.", most=MOST_A_DAY))
    if event:
        message = to_those_who_joined(Kind.WRITTEN, event)
        if not (message.players or message.devices):
            raise Refused(_("Nobody has joined “%(event)s” yet.", event=event.name))
        start = event.start_in(the_club(session).zone)
        is_over = event.finished_at or start < work.now - timedelta(days=1)
        message.needed_by = None if is_over else start
    else:
        message = Message(kind=Kind.WRITTEN, audience=Audience.MEMBERS)
    message.text = text
    write(work, message)
    work.record("message_written")


def take_back(work: Work, message_id: int) -> None:
    """From every page, and from the outbox. A phone that has it keeps it."""
    if message := work.session.scalar(_WRITTEN.filter_by(id=message_id)):
        work.session.delete(message)
        work.record("message_taken_back")


def latest_written(session: Session, most: int) -> Sequence[Message]:
    return session.scalars(_WRITTEN.order_by(Message.id.desc()).limit(most)).all()


def progress_of(session: Session, message: Message) -> dict[Stand, int]:
    stands = select(Delivery.stand, func.count()).filter_by(message_id=message.id)
    return dict(session.execute(stands.group_by(Delivery.stand)).all())
