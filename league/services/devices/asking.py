"""Asking staff for a name, and their answer."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from league.db.models import Device, Event, Player, SignUp, Way
from league.names.spelling import name_key, words_of
from league.services.devices import names
from league.services.devices.identity import Browser
from league.services.lists.roster import current_names, find_or_add, player_named, public_names
from league.services.work import Refused, Stale, Work
from league.wording import _

MOST_WAITING = 30

Name = int | str
"""A player's id, picked from a list, or a name that was typed as a new one."""


class NameInUse(Refused):
    """They typed a name as new, and must say whether they are that player or another."""

    def __init__(self, typed: str, player_id: int) -> None:
        message = _(
            "The club already has a %(name)s. If you are someone else, add a surname or an "
            "initial, so that nobody gets your results.",
            name=typed,
        )
        super().__init__(message)
        self.player_id = player_id


class Doubt(StrEnum):
    """What staff must judge."""

    NEW = "new"
    FREE = "free"  # a player who has no device
    HELD = "held"
    GUEST = "guest"
    NAMESAKE = "namesake"  # it was new, and the club has had someone of that name since
    RIVAL = "rival"  # another device asks for it too


class Request(NamedTuple):
    device: Device
    player: Player | None
    doubt: Doubt
    keeps_a_turn: bool
    key: str  # an answer carries it, so that it answers only the question that was shown

    @property
    def is_plain(self) -> bool:
        """It can take nothing from anyone who has it."""
        return self.doubt in (Doubt.NEW, Doubt.FREE)


def waiting(session: Session) -> list[Request]:
    asking = select(Device).where(Device.wanted_id.is_not(None) | Device.new_name.is_not(None))
    devices = session.scalars(asking.options(joinedload(Device.wanted)).order_by(Device.id)).all()
    players = {device: device.wanted or _namesake(session, device) for device in devices}
    asked = Counter(players.values())

    def doubt(device: Device, player: Player | None) -> Doubt:
        if player is None:
            return Doubt.NEW
        if device.new_name:
            return Doubt.NAMESAKE
        if any(other is not device for other in names.devices_of(session, player.id)):
            return Doubt.HELD
        return Doubt.GUEST if player.guest else Doubt.RIVAL if asked[player] > 1 else Doubt.FREE

    doubts = {device: doubt(device, player) for device, player in players.items()}
    turns = set(session.scalars(select(SignUp.device_id).distinct())) if devices else ()
    return [
        Request(d, players[d], each, d.id in turns, f"{d.id} {each} {name_key(d.name)}")
        for d, each in doubts.items()
    ]


def waiting_at(session: Session, venue_id: int | None) -> list[Request]:
    """For a host, those in that venue's room or with a turn at one of its nights."""
    if venue_id is None:
        return waiting(session)
    nights = select(Event.id).where(Event.venue_id == venue_id, Event.finished_at.is_(None))
    turns = select(SignUp.device_id).where(SignUp.event_id.in_(nights))
    here = select(Device.id).where(Device.event_id.in_(nights) | Device.id.in_(turns))
    devices = set(session.scalars(here))
    return [request for request in waiting(session) if request.device.id in devices]


def ask(work: Work, browser: Browser, name: Name) -> Device:
    """It gives nothing yet. Asking for another name instead keeps any turn on a list."""
    session, device = work.session, names.device_for(work, browser)
    player = picked_player(session, name) if isinstance(name, int) else None
    if isinstance(name, str) and name_key(name) == name_key(device.name):
        player = device.player or device.wanted
        if player is None:
            return device
    names.require_no_other_name(session, device, player.id if player else None)
    if device.holds or (player and player is device.wanted):
        return device
    new_name = None if player else _checked_new_name(session, device, str(name))
    if not device.is_asking and len(waiting(session)) >= MOST_WAITING:
        raise Refused(_("Too many new names are waiting. Ask the organiser to add yours."))
    if device.player and device.player is not player:  # its night is over
        device.player = device.event_id = None
    device.wanted, device.new_name = player, new_name
    work.record("name_requested", also_changed=names.unfinished())
    return device


def drop_request(session: Session, device: Device) -> None:
    """For a device that takes another name. A turn is not given up, or moved, by a slip."""
    if session.scalar(select(SignUp.id).where(SignUp.device_id == device.id).limit(1)):
        message = _(
            "This browser keeps a turn on a list as %(name)s. Give that name back first.",
            name=device.new_name or public_names(session, [device.wanted_id or 0]).popitem()[1],
        )
        raise Stale(message)
    device.wanted = device.new_name = None


def picked_player(session: Session, player_id: int) -> Player:
    if (player := session.get(Player, player_id)) is None or player.erased:
        raise Stale(_("That name is no longer on the club’s list."))
    return player


def request_shown(session: Session, key: str) -> Request | None:
    """None if it has been answered or withdrawn."""
    for request in waiting(session):
        if request.key == key:
            return request
        if str(request.device.id) == key.partition(" ")[0]:
            raise Stale(_("That request has changed since this page was opened. Read it again."))
    return None


def grant(work: Work, request: Request) -> Player:
    player = request.player or find_or_add(work, [request.device.name])[1][0]
    names.give_name(work, request.device, player, Way.STAFF, holds=True)
    work.record("name_claimed", also_changed=names.unfinished(), player=player.id)
    return player


def turn_down(work: Work, key: str) -> None:
    if request := request_shown(work.session, key):
        names.end_request(work, request.device)
        if request.device.player_id is None:  # otherwise it keeps its name for the night
            names.take_name(work, request.device)
        work.record("phone_released", also_changed=names.unfinished())


def _namesake(session: Session, device: Device) -> Player | None:
    return player_named(session, *current_names(session, [device.name]))


def _checked_new_name(session: Session, device: Device, typed: str) -> str:
    (name,) = current_names(session, [typed])
    if player := player_named(session, name):
        raise NameInUse(typed, player.id)
    hidden = session.scalars(select(Player.id).where(Player.guest | Player.initial_only))
    for player_id, public in public_names(session, hidden.all()).items():
        if words_of(public) == words_of(name):
            raise NameInUse(typed, player_id)
    others = select(Device.new_name).where(Device.new_name.is_not(None), Device.id != device.id)
    if any(name_key(other or "") == name_key(name) for other in session.scalars(others)):
        message = _(
            "Another %(name)s is already waiting to be let in. Add a surname or an initial, so "
            "that nobody gets your results.",
            name=typed,
        )
        raise Refused(message)
    return name
