"""A restore brings back the club's data. Who may get in stays as the living club last had it."""

import secrets
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from league.db.columns import new_token
from league.db.models import Device, Event, FormerName, PastName, Player, Series, Staff, Venue
from league.names.spelling import name_key
from league.services.devices import names
from league.services.lookup import the_club
from league.services.work import Work


@dataclass(frozen=True)
class LivingAccess:
    """As plain rows, since the restore replaces every one of them."""

    members_token: str
    invitation_tokens: dict[str, str | None]  # by the event's request key
    link_keys: dict[tuple[int, str], str]  # by the player's id and each name that they have had
    staff: list[Any]
    devices: dict[str, Any]  # by the hash of the token
    past_names: list[Any]
    initial_only: set[int]
    venues: list[Any]
    series_tokens: dict[str, str]  # by the request key
    findable: bool
    listed: bool
    copies_id: str

    @classmethod
    def of(cls, session: Session) -> "LivingAccess | None":
        """None for an empty club."""
        players = select(Player.id, Player.name_key, Player.link_key)
        former = select(Player.id, FormerName.name_key, Player.link_key).join(FormerName)
        keys = {(row[0], row[1]): row[2] for row in session.execute(players.union(former))}
        events = dict(session.execute(select(Event.request_key, Event.invitation_token)).all())
        if not (keys or events):
            return None
        devices = select(*Device.__table__.c, Event.request_key).outerjoin(Event)
        return cls(
            the_club(session).members_token,
            events,
            keys,
            list(session.execute(select(*Staff.__table__.c))),
            {row.token_hash: row for row in session.execute(devices)},
            list(session.execute(select(Device.token_hash, PastName.player_id).join(PastName))),
            set(session.scalars(select(Player.id).where(Player.initial_only))),
            list(session.execute(select(*Venue.__table__.c))),
            dict(session.execute(select(Series.request_key, Series.token)).all()),
            the_club(session).findable,
            the_club(session).listed,
            the_club(session).copies_id,
        )


def settle_access(work: Work, living: LivingAccess | None) -> None:
    """On the club just restored. Every session, room link and code ends either way."""
    session, club = work.session, the_club(work.session)
    club.members_token = living.members_token if living else new_token()
    if living:
        club.listed, club.copies_id = living.listed, living.copies_id
    club.setup_token = club.setup_token and secrets.token_urlsafe(16)
    invitations, link_keys = (living.invitation_tokens, living.link_keys) if living else ({}, {})
    for event in session.scalars(select(Event)):
        event.room_token = new_token()
        event.invitation_token = invitations.get(event.request_key) or new_token()
    same_people = set()  # an id alone is no evidence: the backup may be another club's
    for player in session.scalars(select(Player).options(undefer(Player.link_key))):
        player.link_key = link_keys.get((player.id, player.name_key)) or new_token()
        same_people |= {player.id} if (player.id, player.name_key) in link_keys else set()
    if living:
        _keep_private(session, living, same_people)
        _keep_accounts(session, living)
        _keep_devices(work, living, same_people)
    for staff in session.scalars(select(Staff)):
        staff.session_token = secrets.token_urlsafe(24)
    for device in session.scalars(select(Device)).all():
        device.code_hash = device.code_until = None
        if not living and device.player_id and not device.holds:
            names.take_name(work, device)


def _keep_private(session: Session, living: LivingAccess, same_people: set[int]) -> None:
    the_club(session).findable &= living.findable
    for player_id in living.initial_only & same_people:
        session.get_one(Player, player_id).initial_only = True
    for series in session.scalars(select(Series)):
        series.token = living.series_tokens.get(series.request_key, series.token)
    venues = _same_venues(session, living)
    for now in (each for each in living.venues if each.id in venues):
        venues[now.id].public &= now.public
        venues[now.id].cards_token = now.cards_token


def _same_venues(session: Session, living: LivingAccess) -> dict[int, Venue]:
    """By the id that each had before the restore. Its name or its cards may have changed."""
    restored, same = list(session.scalars(select(Venue))), dict[int, Venue]()
    for field in "cards_token", "name":
        for now in (each for each in living.venues if each.id not in same):
            if venue := next(
                (v for v in restored if getattr(v, field) == getattr(now, field)), None
            ):
                restored.remove(same.setdefault(now.id, venue))
    return same


def _keep_accounts(session: Session, living: LivingAccess) -> None:
    restored = {staff.name_key: staff for staff in session.scalars(select(Staff))}
    venues = {was: venue.id for was, venue in _same_venues(session, living).items()}
    for now in living.staff:
        staff = restored.get(now.name_key) or Staff(
            name=now.name, name_key=now.name_key, session_token=new_token()
        )
        staff.role, staff.password_hash, staff.active = now.role, now.password_hash, now.active
        staff.venue_id = venues.get(now.venue_id)
        session.add(staff)
        the_club(session).setup_token = None


def _keep_devices(work: Work, living: LivingAccess, same_people: set[int]) -> None:
    session = work.session
    devices = {device.token_hash: device for device in session.scalars(select(Device))}
    for token_hash, player_id in living.past_names:
        if player_id in same_people:
            device = devices.setdefault(token_hash, Device(token_hash=token_hash))
            session.add(device)
            if all(each.player_id != player_id for each in device.past_names):
                device.past_names.append(PastName(player_id=player_id))
    session.flush()
    nights = dict(session.execute(select(Event.request_key, Event.id)).all())
    for token_hash, device in devices.items():
        now = living.devices.get(token_hash)
        # One whose player has been merged since would otherwise go to the other of the two.
        if now and now.player_id in same_people and device.player_id in {None, *same_people}:
            device.player_id, device.holds, device.way = now.player_id, now.holds, now.way
            device.since, device.has_news = now.since, now.has_news
            device.kind, device.site = now.kind, now.site
            device.event_id, device.found_as = nights.get(now.request_key), None
            if now.holds:
                device.wanted_id = device.new_name = None
                names.adopt_turns(work, device, now.player_id)
        elif not (now and _still_asks(device, now, living)):
            names.take_name(work, device)


def _still_asks(restored: Device, now: Any, living: LivingAccess) -> bool:
    """Or it has been let in since, under a name that the restored club does not have yet."""
    if restored.player_id or not restored.is_asking:
        return False
    is_same = (restored.wanted_id, restored.new_name) == (now.wanted_id, now.new_name)
    return is_same or (now.player_id, name_key(restored.name)) in living.link_keys
