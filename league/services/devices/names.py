"""Giving a device a name, and taking it away. The ways of earning one all end here."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Select, delete, select
from sqlalchemy.orm import Session

from league.db.columns import new_token
from league.db.models import Device, Event, PastName, Player, SignUp, Subscription, Table, Way
from league.services.devices.identity import Browser, device_of
from league.services.lists.places import move_all_up
from league.services.lookup import events_in_room
from league.services.outbox import subscriptions
from league.services.work import Stale, Work
from league.wording import _

MOST_DEVICES = 5
_MOST_FORMER_DEVICES = 20  # of each player's


def unfinished() -> ColumnElement[bool]:
    return Event.finished_at.is_(None)


def device_for(work: Work, browser: Browser) -> Device:
    device = device_of(work.session, browser.token_hash) or Device(token_hash=browser.token_hash)
    device.site, device.kind = browser.site or device.site, browser.kind or device.kind
    work.session.add(device)
    work.session.flush()
    return device


def devices_of(session: Session, player_id: int) -> Sequence[Device]:
    """Those that hold their name, or have it for a night that is not over."""
    theirs = select(Device).where(Device.player_id == player_id).order_by(Device.id)
    return [device for device in session.scalars(theirs) if is_in_use(session, device)]


def is_in_use(session: Session, device: Device) -> bool:
    if device.holds or not (device.player_id and device.event_id):
        return device.holds
    room = events_in_room(session.get_one(Event, device.event_id))
    return any(event.finished_at is None for event in room)


def taken_in_room(session: Session, event: Event, site: str | None) -> set[int | None]:
    """The names that the room's code does not give. One held only at another address is free."""
    room = [each.id for each in events_in_room(event)]
    taken = (Device.holds & _is_at(site)) | Device.event_id.in_(room)
    return set(session.scalars(select(Device.player_id).where(taken)))


def require_no_other_name(session: Session, device: Device, player_id: int | None) -> None:
    if device.player and device.player_id != player_id and is_in_use(session, device):
        raise Stale(_("This browser is already %(name)s’s.", name=device.name))


def give_name(work: Work, device: Device, player: Player, way: Way, *, holds: bool) -> None:
    """The player's other devices are told."""
    session = work.session
    if device.player_id != player.id:
        others = devices_of(session, player.id)
        for other in others:
            other.has_news = True
        for oldest in others[: 1 - MOST_DEVICES]:
            take_name(work, oldest)
        device.player, device.way, device.since, device.holds = player, way, work.now, False
        device.has_news, device.found_as = False, None
        _remember(session, device, player)
    if holds and not device.holds:
        device.holds, device.way, device.wanted, device.new_name = True, way, None, None
        player.guest = False
        adopt_turns(work, device, player.id)
    session.flush()


def hold_after_game(work: Work, table: Table) -> None:
    """The others at the table have seen who sat there, unless the name has been taken since."""
    room = [each.id for each in events_in_room(table.round.event)]
    playing = Device.player_id.in_(table.player_ids), ~Device.holds, Device.event_id.in_(room)
    for device in work.session.scalars(select(Device).where(*playing)).all():
        rival = Device.player_id == device.player_id, Device.holds, _is_at(device.site)
        if device.player and not work.session.scalar(select(Device.id).where(*rival).limit(1)):
            give_name(work, device, device.player, Way.ROOM, holds=True)


def holders_at(site: str | None) -> Select[int | None]:
    """The players who have a device. One from before a move to another address does not count."""
    return select(Device.player_id).where(Device.holds, _is_at(site))


def has_been(session: Session, device_id: int, player_id: int) -> bool:
    had = PastName.device_id == device_id, PastName.player_id == player_id
    return session.scalar(select(PastName.id).where(*had).limit(1)) is not None


def take_name(work: Work, device: Device) -> None:
    """With its request, any turn that it kept, and its notifications.

    What is signed up for in a name stays.
    """
    session = work.session
    subscriptions.end(work, Subscription.device_id == device.id)
    end_request(work, device)
    device.player = device.way = device.since = None
    device.event_id = device.found_as = device.code_hash = device.code_until = None
    device.holds = device.has_news = False
    if not device.past_names:
        session.delete(device)
    session.flush()


def end_request(work: Work, device: Device) -> None:
    if device.is_asking:
        work.session.execute(delete(SignUp).where(SignUp.device_id == device.id))
        device.wanted = device.new_name = None
        move_all_up(work)


def remove_device(work: Work, device_id: int) -> None:
    """By its player, from another of their devices."""
    device = work.session.get(Device, device_id)
    if device and device.player_id == work.player_id:
        _withdraw(work, [device])
        work.record("device_removed", also_changed=unfinished(), player=work.player_id)


def release(work: Work, player_id: int) -> None:
    """By staff, from every device, so that the room's code can give it again."""
    if devices := work.session.scalars(select(Device).where(Device.player_id == player_id)).all():
        _withdraw(work, devices)
        work.record("phone_released", also_changed=unfinished(), player=player_id)


def note_news_seen(work: Work) -> None:
    work.session.get_one(Device, work.device_id).has_news = False


def adopt_turns(work: Work, device: Device, player_id: int, event_id: int | None = None) -> None:
    """What it signed up for becomes the player's. Of two for one event, the earlier is kept."""
    session, pending = work.session, select(SignUp).where(SignUp.device_id == device.id)
    turns = [each for each in session.scalars(pending) if event_id in (None, each.event_id)]
    for turn in turns:
        theirs = SignUp.player_id == player_id, SignUp.event_id == turn.event_id
        if other := session.scalar(select(SignUp).where(*theirs)):
            turn.team = other.team or turn.team
            session.delete(max(turn, other, key=lambda sign_up: sign_up.id))
            session.flush()
        if other is None or turn.id < other.id:
            turn.player_id, turn.device_id = player_id, None
    if turns:
        move_all_up(work)


def _withdraw(work: Work, devices: Collection[Device]) -> None:
    for device in devices:
        if device.player and device.way is Way.PERSONAL_LINK:  # or it could come straight back
            device.player.link_key = new_token()
        take_name(work, device)


def _remember(session: Session, device: Device, player: Player) -> None:
    if all(each.player_id != player.id for each in device.past_names):
        device.past_names.append(PastName(player_id=player.id))
    former = select(Device).join(PastName).where(PastName.player_id == player.id)
    former = former.where(*(c.is_(None) for c in (Device.player_id, Device.wanted_id)))
    former = former.where(Device.new_name.is_(None)).order_by(Device.id.desc())
    for old in session.scalars(former.offset(_MOST_FORMER_DEVICES)).all():
        session.delete(old)


def _is_at(site: str | None) -> ColumnElement[bool]:
    """Where either address is unknown, it is taken to be the same."""
    return Device.site.is_(None) | (Device.site == (site or Device.site))
