"""The room link, and which phone holds which name."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.db.models import Event, Phone
from league.names.spelling import name_key
from league.services.events import entrants
from league.services.lookup import open_event
from league.services.players.roster import player_named
from league.services.work import Refused, Work, checked_name
from league.wording import _

MOST_NEW_NAMES = 30


def event_in_room(session: Session, token: str) -> Event | None:
    return session.scalar(
        select(Event).where(Event.room_token == token, Event.finished_at.is_(None))
    )


def phone_at(session: Session, event_id: int, device: str) -> Phone | None:
    return session.scalar(select(Phone).where(Phone.event_id == event_id, Phone.device == device))


def events_joined(session: Session, device: str) -> frozenset[int]:
    return frozenset(session.scalars(select(Phone.event_id).where(Phone.device == device)))


def replace_room_link(work: Work, event_id: int, old_token: str) -> None:
    """Phones that already hold a name keep it."""
    event = open_event(work.session, event_id)
    if event.room_token == old_token:
        event.room_token = secrets.token_urlsafe(12)
        work.record("room_link_replaced", event)


def claim_name(work: Work, token: str, device: str, name: str, *, seed: int) -> None:
    """A name that the club knows is checked in at once. A new one waits for staff."""
    found = event_in_room(work.session, token)
    if found is None:
        raise Refused(_("This room link has been replaced, or its event is over."))
    event, name = open_event(work.session, found.id), checked_name(name)
    if phone_at(work.session, event.id, device):
        return
    player = player_named(work.session, name)
    waiting = [name_key(phone.new_name) for phone in event.phones if phone.new_name]
    if name_key(name) in waiting:
        raise Refused(_("%(name)s is already on another phone. Staff can release it.", name=name))
    if player is None and len(waiting) >= MOST_NEW_NAMES:
        raise Refused(_("Too many new names are waiting. Ask the organiser to add yours."))
    phone = Phone(device=device, new_name=name)
    event.phones.append(phone)
    if player:
        _check_in(work, event, phone, seed)
    else:
        work.record("name_requested", event)


def approve_name(work: Work, event_id: int, phone_id: int, *, seed: int) -> None:
    event = open_event(work.session, event_id)
    for phone in event.phones:
        if phone.id == phone_id and phone.new_name:
            _check_in(work, event, phone, seed)


def release_phone(work: Work, event_id: int, phone_id: int) -> None:
    """Frees its name, or turns down the new one that it asked for. The player stays checked in."""
    event = open_event(work.session, event_id)
    if phone := next((phone for phone in event.phones if phone.id == phone_id), None):
        event.phones.remove(phone)
        work.record("phone_released", event, player=phone.player_id)


def _check_in(work: Work, event: Event, phone: Phone, seed: int) -> None:
    name = phone.new_name or ""
    entrants.add_entrants(work, event.id, [name], seed=seed)
    player = next(e.player for e in event.entrants if e.player.name_key == name_key(name))
    if any(other.player_id == player.id for other in event.phones):
        message = _("%(name)s is already on another phone. Staff can release it.", name=player.name)
        raise Refused(message)
    phone.player_id, phone.new_name = player.id, None
    entrants.set_attendance(work, event.id, player.id, entrants.Attendance.PLAYING)
    work.record("phone_claimed", event, player=player.id)
