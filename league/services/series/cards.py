"""A venue's table cards are printed once. Their code opens a room only around a night's hours."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.db.models import Event, Venue
from league.services.lookup import events_in_room, the_club

BEFORE, AFTER = timedelta(hours=2), timedelta(hours=6)  # its start, or a round that is planned
_LONGEST_EVENT = timedelta(days=31)


def rooms_open_at(session: Session, venue: Venue, now: datetime) -> list[Event]:
    """One event for each room."""
    zone, days = (
        the_club(session).zone,
        (now.date() - _LONGEST_EVENT, now.date() + timedelta(days=1)),
    )
    near = Event.venue_id == venue.id, Event.finished_at.is_(None), Event.day.between(*days)
    rooms = {
        events_in_room(event)[0]: event
        for event in session.scalars(select(Event).where(*near).order_by(Event.id))
        for start in (event.start_in(zone), *(event.timetable or {}).values())
        if start - BEFORE <= now <= start + AFTER
    }
    return list(rooms.values())
