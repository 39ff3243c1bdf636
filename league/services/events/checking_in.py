"""Checking in by the room's code. In a shared room, that does for every game."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.db.columns import new_token
from league.db.models import Device, Entrant, Event, FoundAs, Player, Way
from league.services.devices import asking, names
from league.services.devices.identity import Browser, identify, is_at
from league.services.events.attendance import (
    Attendance,
    has_a_round_for,
    require_a_round_for,
    set_arrived,
    set_attendance,
)
from league.services.lists import entrants
from league.services.lists.entrants import bring_to
from league.services.lookup import entrant_of, events_in_room, open_event, other_games
from league.services.room.whereabouts import Whereabouts
from league.services.seating.staleness import refresh_draft
from league.services.work import Refused, Work
from league.wording import _


def games_behind(session: Session, token: str) -> list[Event]:
    """The unfinished events of the link's room, with its own first."""
    event = session.scalar(select(Event).where(Event.room_token == token))
    return [each for each in (event, *other_games(event)) if not each.finished_at] if event else []


def game_of(session: Session, event: Event, token_hash: str) -> Event | None:
    """Of the events in its room, the one that this device is at."""
    games = [each for each in events_in_room(event) if is_at(session, each.id, token_hash)]
    if len(games) > 1 and (player := identify(session, token_hash).player_id):
        games.sort(key=lambda each: each is not event)
        return Whereabouts(session, event, [player]).game_shown(player, games)
    return next(iter(games), None)


def replace_room_link(work: Work, event_id: int, old_token: str) -> None:
    """Phones that already have a name keep it."""
    event = open_event(work.session, event_id)
    if event.room_token == old_token:
        for each in events_in_room(event):
            each.room_token = new_token()
        work.record("room_link_replaced", event)


def check_in(
    work: Work,
    token: str,
    browser: Browser,
    name: asking.Name,
    game: int | None = None,
    *,
    seed: int,
    ask_staff: bool = False,
) -> Device:
    """A free name is the device's for the night, and is checked in. Any other waits for staff.

    `game` is the id of one of the room's events.
    """
    session = work.session
    games = [each for each in games_behind(session, token) if game in (None, each.id)]
    if not games:
        raise Refused(_("This room link has been replaced, or its event is over."))
    event, device = open_event(session, games[0].id), names.device_for(work, browser)
    player = asking.picked_player(session, name) if isinstance(name, int) else None
    _require_a_round(work, event, player)
    _require_not_playing_elsewhere(session, device, event)
    if player and _may_have(work, event, device, player, ask_staff=ask_staff):
        names.require_no_other_name(session, device, player.id)
        if device.wanted is not player:
            asking.drop_request(session, device)
        names.give_name(work, device, player, Way.ROOM, holds=False)
        _enter(work, event, device, player, seed)
    elif not asking.ask(work, browser, name).holds:
        device.player, device.event_id = None, event.id
    return device


def change_game(work: Work, event_id: int, player_id: int, to: int, *, seed: int) -> None:
    """From the next draw on. Their games so far stay where they were played."""
    source = work.session.get_one(Event, event_id)
    if to not in [each.id for each in events_in_room(source)]:
        raise Refused(_("That game is not in this room."))
    event, entrant = open_event(work.session, to), entrant_of(source, player_id)
    if source.expected.only_present and not entrant.arrived:
        raise Refused(_("Check in first: scan the room’s code, or see staff."))
    if not any(e.player_id == player_id and not e.elsewhere for e in event.entrants):
        require_a_round_for(work, event, player_id)
    _arrive(work, event, player_id, seed)


def let_in(work: Work, keys: Sequence[str], *, seed: int) -> None:
    """Staff's answer to those requests. One made in a room also checks its player in."""
    for key in keys:
        if request := asking.request_shown(work.session, key):
            device, night = request.device, request.device.event_id
            waits_there = night and not device.player_id
            player = asking.grant(work, request)
            if night and waits_there and not work.session.get_one(Event, night).finished_at:
                _enter(work, open_event(work.session, night), device, player, seed)


def give_back(work: Work) -> None:
    """“That is not me.” It also takes back its check-in, for as long as they have not played."""
    session = work.session
    if (device := session.get(Device, work.device_id)) is None:
        return
    player, night, found_as = device.player_id, device.event_id, device.found_as
    names.take_name(work, device)
    work.record("name_disowned", also_changed=names.unfinished(), player=player)
    if not (player and night and found_as) or session.get_one(Event, night).finished_at:
        return
    event = open_event(session, night)
    if player not in event.names:
        return
    if found_as is FoundAs.UNLISTED and player in entrants.removable(event):
        entrants.remove_entrant(work, night, player, keep_sign_up=True)
    elif found_as is FoundAs.LEFT:
        set_attendance(work, night, player, Attendance.LEFT)
        entrants.leave_to_other_game(event, player)
    elif not any(t.accepted and player in t.player_ids for t in event.tables):
        set_arrived(work, night, [player], arrived=False)


def _may_have(work: Work, event: Event, device: Device, player: Player, *, ask_staff: bool) -> bool:
    in_this_room = device.event_id in [each.id for each in events_in_room(event)]
    if device.player_id == player.id and (device.holds or in_this_room):
        return True
    is_taken = player.id in names.taken_in_room(work.session, event, device.site)
    if is_taken and not ask_staff:
        message = _("%(name)s is already on another phone. Staff can release it.", name=player.name)
        raise Refused(message)
    return not (is_taken or player.guest)


def _require_not_playing_elsewhere(session: Session, device: Device, event: Event) -> None:
    """A name for one night is for one room, so the phone would lose its table."""
    if device.holds or not (device.player_id and device.event_id):
        return
    night = session.get_one(Event, device.event_id)
    is_playing = any(device.player_id in table.player_ids for table in night.live_tables)
    if is_playing and night not in events_in_room(event):
        message = _(
            "This phone is at a table of “%(event)s”. Check in here once that game is in.",
            event=night.name,
        )
        raise Refused(message)


def _require_a_round(work: Work, event: Event, player: Player | None) -> None:
    """If the room's other game has one for them, they are sent there."""
    player_id = player.id if player else 0
    is_listed = any(e.player_id == player_id and not e.elsewhere for e in event.entrants)
    if not is_listed and any(
        has_a_round_for(work.session, other, player_id) for other in other_games(event)
    ):
        require_a_round_for(work, event, player_id)


def _enter(work: Work, event: Event, device: Device, player: Player, seed: int) -> None:
    found_as = _found_as(next((e for e in event.entrants if e.player_id == player.id), None))
    if device.event_id == event.id and device.found_as and not found_as:
        return
    names.adopt_turns(work, device, player.id, event.id)
    _arrive(work, open_event(work.session, event.id), player.id, seed)
    device.event_id, device.found_as = event.id, found_as
    work.record("phone_claimed", event, player=player.id)


def _found_as(entrant: Entrant | None) -> FoundAs | None:
    if entrant is None:
        return FoundAs.UNLISTED
    if entrant.left or entrant.elsewhere:
        return FoundAs.LEFT
    return None if entrant.arrived else FoundAs.EXPECTED


def _arrive(work: Work, event: Event, player_id: int, seed: int) -> None:
    entrants.add_entrants(work, event.id, [], [player_id], seed=seed)
    if (entrant := entrant_of(event, player_id)).left or entrant.elsewhere:
        set_attendance(work, event.id, player_id, Attendance.PLAYING)
    set_arrived(work, event.id, [player_id], arrived=True)
    if event.room_key:
        bring_to(event, player_id)
        for other in other_games(event):
            refresh_draft(work, other)
