"""Saying that one will come. It seats nobody: the room's code, or staff, does that."""

from collections.abc import Sequence
from datetime import date, datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.competition.format import EventKind
from league.db.columns import new_token
from league.db.models import Device, Entrant, Event, Regular, Round, RoundState, SignUp
from league.services.championships import finales
from league.services.championships.teams import Spellings
from league.services.devices import asking
from league.services.devices.asking import Doubt
from league.services.devices.names import adopt_turns
from league.services.events.attendance import set_arrived
from league.services.events.checking_in import let_in
from league.services.lists import entrants
from league.services.lists.places import move_up, waiting_list
from league.services.lookup import found, open_event, the_club
from league.services.outbox.of_a_night import tell_moved_up
from league.services.work import Refused, Work
from league.wording import _, formats

MOST_ON_THE_WAITING_LIST = 500


def coming_events(session: Session, today: date, most: int) -> Sequence[Event]:
    """The nearest first."""
    begun = Event.all_rounds.any(Round.state == RoundState.PUBLISHED)
    coming = select(Event).where(Event.finished_at.is_(None), ~begun)
    coming = coming.where(Event.day >= today, Event.kind == EventKind.PLANNED)
    return session.scalars(coming.order_by(Event.day, Event.starts, Event.id).limit(most)).all()


def invited_to(session: Session, token: str) -> Event | None:
    return session.scalar(select(Event).where(Event.invitation_token == token))


def takes_sign_ups(session: Session, event: Event, now: datetime) -> bool:
    today = now.astimezone(the_club(session).zone).date()
    in_time = event.day >= today and (event.closes_at is None or now < event.closes_at)
    return event.is_coming and in_time and not event.feeds and (event.opens_on or today) <= today


def opens_later(session: Session, event: Event, now: datetime) -> date | None:
    today = now.astimezone(the_club(session).zone).date()
    return event.opens_on if event.is_coming and today < (event.opens_on or today) else None


def is_regular(session: Session, series_id: int | None, player_id: int | None) -> bool:
    theirs = select(Regular.id).filter_by(series_id=series_id, player_id=player_id)
    return bool(series_id and player_id and session.scalar(theirs))


def sign_up_of(event: Event, device: Device) -> SignUp | None:
    return next((each for each in event.sign_ups if each.is_by(device)), None)


def has_declined(event: Event, device: Device) -> bool:
    return device.holds and any(each.player_id == device.player_id for each in event.declines)


def join(work: Work, event_id: int, *, sees_who_is_coming: bool = True) -> None:
    """A device that only asks for its name keeps a turn of its own, and touches nobody else's.

    It takes none for someone who has one already, unless that would tell it a secret.
    """
    event, device = open_event(work.session, event_id), _device(work)
    player = (device.player_id or device.wanted_id) if sees_who_is_coming else None
    if any(each.left and each.player_id == player for each in event.entrants):
        raise Refused(_("You have been marked as not coming. Ask the organiser."))
    has_joined = player and any(each.player_id == player for each in event.sign_ups)
    if has_joined or player in event.names or sign_up_of(event, device):
        return
    if player and has_declined(event, device):
        finales.decline(work, event_id, player, declined=False)
        return
    if opens_on := opens_later(work.session, event, work.now):
        if not (device.holds and is_regular(work.session, event.series_id, device.player_id)):
            raise Refused(_("Sign-up opens on %(day)s", day=formats.day(opens_on)))
    elif not takes_sign_ups(work.session, event, work.now):
        raise Refused(_("Sign-up is closed. Ask the organiser."))
    if len(waiting_list(event)) >= MOST_ON_THE_WAITING_LIST:
        raise Refused(_("The waiting list is full."))
    mine = SignUp(player_id=device.player_id) if device.holds else SignUp(device=device)
    mine.has_place = False
    event.sign_ups.append(mine)
    move_up(work, event, mine)
    work.record("signed_up", event, player=mine.player_id)


def give_team(work: Work, event_id: int, typed: str) -> None:
    event = open_event(work.session, event_id)
    if not (event.format.asks_team and event.is_coming):
        raise Refused(_("Only the organiser can change teams now."))
    team, entries = Spellings(event).team(typed), entries_of(event, _device(work))
    if any(each.team != team for each in entries):
        for each in entries:
            each.team = team
        work.record("team_changed", event, player=entries[0].player_id)


def entries_of(event: Event, device: Device) -> list[Entrant | SignUp]:
    """Their place on the list, which counts, and then their sign-up."""
    listed = [e for e in event.entrants if device.holds and e.player_id == device.player_id]
    return [*listed, *(each for each in event.sign_ups if each.is_by(device))]


def cancel(work: Work, event_id: int) -> None:
    """Also after sign-up has closed, and for a member also if staff had put them on the list."""
    event, device = open_event(work.session, event_id), _device(work)
    if device.holds and device.player_id and device.player_id in event.names:
        if not event.is_coming:
            raise Refused(_("Play has begun. Say that you are leaving, from your table’s page."))
        finales.withdraw(work, event_id, device.player_id)
    elif mine := sign_up_of(event, device):
        remove(work, event_id, mine.id)


def remove(work: Work, event_id: int, sign_up_id: int) -> None:
    event = open_event(work.session, event_id)
    if gone := next((each for each in event.sign_ups if each.id == sign_up_id), None):
        event.sign_ups.remove(gone)
        move_up(work, event)
        work.record("sign_up_cancelled", event, player=gone.player_id)


def put_on_the_list(
    work: Work, event_id: int, sign_up_ids: Sequence[int], *, arrived: bool, seed: int
) -> None:
    """By staff, who may go over the cap. It hands no player's name to a device that asks for it."""
    event = open_event(work.session, event_id)
    chosen = [each for each in event.sign_ups if each.id in sign_up_ids]
    if not arrived:
        tell_moved_up(work, event, [each for each in waiting_list(event) if each in chosen])
    players = [each.player_id or _player_asked_for(work, each, seed) for each in chosen]
    if players:
        entrants.add_entrants(work, event_id, [], players, seed=seed)
        if arrived:
            set_arrived(work, event_id, players, arrived=True)


def replace_invitation_link(work: Work, event_id: int, old_token: str) -> None:
    event = open_event(work.session, event_id)
    if (event.invitation_token or "") == old_token:
        event.invitation_token = new_token()
        work.record("invitation_link_replaced", event)


def _player_asked_for(work: Work, sign_up: SignUp, seed: int) -> int:
    (request,) = (r for r in asking.waiting(work.session) if r.device is sign_up.device)
    if request.doubt is Doubt.NAMESAKE:
        message = _(
            "The club already has a %(name)s. Say first whether this is the same person.",
            name=request.device.name,
        )
        raise Refused(message)
    if request.player is None:
        let_in(work, [request.key], seed=seed)
        return found(request.device.player_id)
    sign_up.team = sign_up.team if request.is_plain else None
    adopt_turns(work, request.device, request.player.id, sign_up.event_id)
    return request.player.id


def _device(work: Work) -> Device:
    device = work.session.get(Device, work.device_id)
    if device is None or not device.signs_up:
        raise Refused(_("This browser has no name yet."))
    return device
