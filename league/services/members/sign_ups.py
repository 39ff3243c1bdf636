"""Saying that one will come. It seats nobody: the room's code, or staff, does that."""

from collections.abc import Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.db.columns import new_token
from league.db.models import Entrant, Event, Member, Round, RoundState, SignUp
from league.services.championships import finales
from league.services.championships.teams import Spellings
from league.services.club.settings import the_club
from league.services.events import entrants
from league.services.events.attendance import set_arrived
from league.services.lookup import found, open_event
from league.services.members.names import member_on
from league.services.members.places import move_up, waiting_list
from league.services.room.phones import let_member_in
from league.services.work import Refused, Work
from league.wording import _

MOST_ON_THE_WAITING_LIST = 500


def coming_events(session: Session, today: date, most: int) -> Sequence[Event]:
    """The nearest first."""
    begun = Event.all_rounds.any(Round.state == RoundState.PUBLISHED)
    coming = select(Event).where(Event.finished_at.is_(None), ~Event.lone, ~begun)
    coming = coming.where(Event.day >= today, Event.import_id.is_(None))
    return session.scalars(coming.order_by(Event.day, Event.starts, Event.id).limit(most)).all()


def invited_to(session: Session, token: str) -> Event | None:
    return session.scalar(select(Event).where(Event.invitation_token == token))


def takes_sign_ups(session: Session, event: Event, now: datetime) -> bool:
    today = now.astimezone(ZoneInfo(the_club(session).time_zone)).date()
    in_time = event.day >= today and (event.closes_at is None or now < event.closes_at)
    return event.is_coming and in_time and not event.feeds


def sign_up_of(event: Event, member: Member) -> SignUp | None:
    return next((each for each in event.sign_ups if each.is_by(member)), None)


def has_declined(event: Event, member: Member) -> bool:
    return any(each.player_id == member.player_id for each in event.declines)


def join(work: Work, event_id: int, device: str) -> None:
    event, member = open_event(work.session, event_id), found(member_on(work.session, device))
    if any(each.left and each.player_id == member.player_id for each in event.entrants):
        raise Refused(_("You have been marked as not coming. Ask the organiser."))
    if sign_up_of(event, member) or member.player_id in event.names:
        return
    if member.player_id and has_declined(event, member):
        finales.decline(work, event_id, member.player_id, declined=False)
        return
    if not takes_sign_ups(work.session, event, work.now):
        raise Refused(_("Sign-up is closed. Ask the organiser."))
    if len(waiting_list(event)) >= MOST_ON_THE_WAITING_LIST:
        raise Refused(_("The waiting list is full."))
    waits = member if member.player_id is None else None
    event.sign_ups.append(
        SignUp(player_id=member.player_id, member=waits, made_by=member.id, has_place=False)
    )
    move_up(event)
    work.record("signed_up", event, player=member.player_id)


def give_team(work: Work, event_id: int, device: str, typed: str) -> None:
    event, member = open_event(work.session, event_id), found(member_on(work.session, device))
    if not (event.format.asks_team and event.is_coming):
        raise Refused(_("Only the organiser can change teams now."))
    team, entries = Spellings(event).team(typed), entries_of(event, member)
    if any(each.team != team for each in entries):
        for each in entries:
            each.team = team
        work.record("team_changed", event, player=member.player_id)


def entries_of(event: Event, member: Member) -> list[Entrant | SignUp]:
    """Their place on the list, which counts, and then their sign-up."""
    listed = [each for each in event.entrants if each.player_id == member.player_id]
    return [*listed, *(each for each in event.sign_ups if each.is_by(member))]


def cancel(work: Work, event_id: int, device: str) -> None:
    """Also after sign-up has closed, and also if staff had put them on the list."""
    event, member = open_event(work.session, event_id), found(member_on(work.session, device))
    if member.player_id in event.names:
        if not event.is_coming:
            raise Refused(_("Play has begun. Say that you are leaving, from your table’s page."))
        finales.withdraw(work, event_id, member.player_id)
    elif mine := sign_up_of(event, member):
        remove(work, event_id, mine.id)


def remove(work: Work, event_id: int, sign_up_id: int) -> None:
    event = open_event(work.session, event_id)
    if gone := next((each for each in event.sign_ups if each.id == sign_up_id), None):
        event.sign_ups.remove(gone)
        move_up(event)
        work.record("sign_up_cancelled", event, player=gone.player_id)


def put_on_the_list(
    work: Work, event_id: int, sign_up_ids: Sequence[int], *, arrived: bool, seed: int
) -> None:
    """By staff, who may go over the cap."""
    chosen = [s for s in open_event(work.session, event_id).sign_ups if s.id in sign_up_ids]
    for member_id in [each.member_id for each in chosen if each.member_id]:
        let_member_in(work, member_id, seed=seed)
    theirs = select(SignUp.player_id).where(SignUp.id.in_([each.id for each in chosen]))
    if players := [player for player in work.session.scalars(theirs) if player]:
        entrants.add_entrants(work, event_id, [], players, seed=seed)
        if arrived:
            set_arrived(work, event_id, players, arrived=True)


def replace_invitation_link(work: Work, event_id: int, old_token: str) -> None:
    event = open_event(work.session, event_id)
    if (event.invitation_token or "") == old_token:
        event.invitation_token = new_token()
        work.record("invitation_link_replaced", event)
