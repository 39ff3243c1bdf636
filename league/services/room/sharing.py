"""Events that share a room have one code, one projector and one set of table numbers."""

import secrets
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.competition.format import ONE_GAME
from league.db.models import Event
from league.services.lookup import events_in_room, open_event, other_games
from league.services.room.availability import join_room
from league.services.work import Refused, Work
from league.wording import _

MOST_GAMES = 4


def could_share(session: Session, event: Event) -> Sequence[Event]:
    """The other unfinished events of its day, at its venue."""
    if event.finished_at or event.kind.is_one_game:
        return []
    that_day = select(Event).where(Event.day == event.day, Event.finished_at.is_(None))
    that_day = that_day.where(Event.kind.not_in(ONE_GAME), Event.venue_id == event.venue_id)
    that_day = that_day.order_by(Event.id).limit(MOST_GAMES * 2)
    sharing = events_in_room(event)
    return [other for other in session.scalars(that_day) if other not in sharing]


def share_room(work: Work, event_id: int, other_id: int) -> None:
    """The one that is on its own joins the other's room."""
    event, host = open_event(work.session, event_id), open_event(work.session, other_id)
    if event in events_in_room(host):
        return
    if event.venue_id != host.venue_id:
        raise Refused(_("Only events at the same venue can share a room."))
    if other_games(event):
        event, host = host, event
    room = [host, *other_games(host)]
    if other_games(event) or len(room) >= MOST_GAMES:
        raise Refused(
            _("A room takes %(most)s events at most, added one at a time.", most=MOST_GAMES)
        )
    event.room_key = host.room_key = host.room_key or secrets.token_hex(8)
    work.session.flush()
    join_room(event)
    work.record("room_shared", event, name=host.name)


def stop_sharing(work: Work, event_id: int) -> None:
    """Where play has begun, those who were at the other game stay away until they are back."""
    event = open_event(work.session, event_id)
    if event.room_key is None:
        return
    work.record("room_no_longer_shared", event)
    others = [other for other in events_in_room(event) if other is not event]
    for alone in [event, *others] if len(others) == 1 else [event]:
        alone.room_key = None
        for entrant in alone.entrants:
            entrant.left |= entrant.elsewhere and bool(alone.rounds)
            entrant.elsewhere = False
