"""Which browsers hold which name. A name holds for the whole club, until it is given up."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session

from league.db.columns import new_token
from league.db.models import Event, Member, Phone, Player, SignUp
from league.names.spelling import name_key
from league.services.club.settings import the_club
from league.services.members.places import move_all_up
from league.services.players.roster import current_names, find_or_add, player_named
from league.services.work import Refused, Stale, Work
from league.wording import _

MOST_WAITING, MOST_BROWSERS = 30, 5
CODE_MINUTES = 15
_CODE_LETTERS, _CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 8


class Browser(NamedTuple):
    device: str
    site: str | None = None
    """The club's address now. A laptop's changes, and every phone's cookie is then out of reach."""


class NameHeld(Refused):
    def __init__(self, name: str) -> None:
        super().__init__(
            _("%(name)s is already on another phone. Staff can release it.", name=name)
        )
        self.name = name


def member_on(session: Session, device: str) -> Member | None:
    return session.scalar(select(Member).where(Member.device == device))


def all_members(session: Session) -> Sequence[Member]:
    return session.scalars(select(Member).order_by(Member.id)).all()


def waiting_members(session: Session) -> Sequence[Member]:
    waiting = select(Member).where(Member.player_id.is_(None))
    return session.scalars(waiting.order_by(Member.id)).all()


def browsers_of(session: Session, player_id: int) -> Sequence[Member]:
    theirs = select(Member).where(Member.player_id == player_id)
    return session.scalars(theirs.order_by(Member.id)).all()


def held_from(session: Session, browser: Browser) -> set[int | None]:
    """The players whose names that browser cannot simply take."""
    holding = select(Member.player_id).where(Member.site == browser.site)
    mine = member_on(session, browser.device)
    return set(session.scalars(holding)) - {mine and mine.player_id}


def claim(work: Work, browser: Browser, name: str, *, ask_staff: bool = False) -> Member:
    """For someone who holds a link. A free name is theirs at once, and any other waits."""
    (name,) = current_names(work.session, [name])
    player, mine = player_named(work.session, name), member_on(work.session, browser.device)
    if mine and name_key(mine.name) == name_key(name):
        return mine
    if mine:
        raise Stale(_("This browser is already %(name)s’s.", name=mine.name))
    held = player and player.id in held_from(work.session, browser)
    if player and held and not ask_staff:
        raise NameHeld(player.name)
    if player and not (held or player.guest or player.erased):
        member = remember(work, browser, player)
        work.record("name_claimed", player=player.id)
        return member
    if len(waiting_members(work.session)) >= MOST_WAITING:
        raise Refused(_("Too many new names are waiting. Ask the organiser to add yours."))
    member = Member(device=browser.device, site=browser.site, new_name=name)
    work.session.add(member)
    work.record("name_requested")
    return member


def remember(work: Work, browser: Browser, player: Player) -> Member:
    """What was signed up for under a name stays with that name, whatever the browser becomes."""
    session = work.session
    member = member_on(session, browser.device)
    if member and member.new_name and player_named(session, member.new_name) is not player:
        member.device, member = new_token(), None  # it still waits for staff's tick
        session.flush()
    member = member or Member(device=browser.device)
    if member.player_id and member.player_id != player.id:
        member.code = None
        session.execute(update(SignUp).where(SignUp.made_by == member.id).values(made_by=None))
    member.player, member.new_name, member.site, player.guest = player, None, browser.site, False
    session.add(member)
    session.flush()
    others = [each for each in browsers_of(session, player.id) if each is not member]
    for old in others[: 1 - MOST_BROWSERS]:
        session.delete(old)
    _adopt_sign_ups(session, member, player)
    return member


def _adopt_sign_ups(session: Session, member: Member, player: Player) -> None:
    """Those that it made while it waited. Of two for one event, the earlier turn is kept."""
    theirs = select(SignUp).where(SignUp.player_id == player.id)
    joined = {each.event_id: each for each in session.scalars(theirs)}
    pending = session.scalars(select(SignUp).where(SignUp.member_id == member.id)).all()
    for each in pending:
        if other := joined.get(each.event_id):
            session.delete(max(each, other, key=lambda sign_up: sign_up.id))
            session.flush()
        if other is None or each.id < other.id:
            each.player, each.member_id = player, None
    if pending:
        move_all_up(session)


def let_in(work: Work, member_id: int) -> None:
    """A newcomer becomes a player. Someone whom the club knows gets one more browser."""
    member = work.session.get(Member, member_id)
    if member and member.new_name:
        known, new = find_or_add(work, [member.new_name])
        (player,) = known + new
        remember(work, Browser(member.device, member.site), player)
        work.record("name_claimed", also_changed=_unfinished(), player=player.id)


def turn_down(work: Work, member_id: int) -> None:
    member = work.session.get(Member, member_id)
    if member and member.new_name:
        forget(work, member.device)
        work.record("phone_released", also_changed=_unfinished())


def give_up(work: Work, device: str) -> None:
    """“That is not me.”"""
    if member := member_on(work.session, device):
        player = member.player_id
        forget(work, device)
        _drop_phones(work, Phone.device == device)
        work.record("name_disowned", also_changed=_unfinished(), player=player)


def release(work: Work, player_id: int) -> None:
    """From every browser, so that anyone with a link can pick it again."""
    if held := browsers_of(work.session, player_id):
        for member in held:
            work.session.delete(member)
        _drop_phones(
            work, (Phone.player_id == player_id) & Phone.device.in_([m.device for m in held])
        )
        work.record("phone_released", also_changed=_unfinished(), player=player_id)


def forget(work: Work, device: str) -> None:
    """What this browser signed up for is cancelled."""
    if member := member_on(work.session, device):
        work.session.execute(delete(SignUp).where(SignUp.made_by == member.id))
        work.session.delete(member)
        move_all_up(work.session)


def make_code(work: Work, device: str) -> None:
    """Asked for twice, it is the same code, with its time renewed."""
    member = member_on(work.session, device)
    if member and member.player_id:
        if not (member.code and member.code_until and member.code_until > work.now):
            member.code = "".join(secrets.choice(_CODE_LETTERS) for _each in range(_CODE_LENGTH))
        member.code_until = work.now + timedelta(minutes=CODE_MINUTES)


def use_code(work: Work, browser: Browser, typed: str) -> Player:
    code = "".join(filter(str.isalnum, typed[:40].upper()))
    giver = work.session.scalar(
        select(Member).where(Member.code == code, Member.code_until > work.now)
    )
    if giver is None or giver.player is None:
        raise Refused(
            _("That code is mistyped, used or too old. Get a new one on your other browser.")
        )
    if giver.device != browser.device:
        giver.code = None
        _drop_phones(
            work,
            (Phone.device == browser.device) & (Phone.player_id.is_distinct_from(giver.player_id)),
        )
        remember(work, browser, giver.player)
        work.record("browser_added", player=giver.player_id)
    return giver.player


def replace_members_link(work: Work, old_token: str) -> None:
    """Browsers that hold a name keep it."""
    club = the_club(work.session)
    if club.members_token == old_token:
        club.members_token = new_token()
        work.record("members_link_replaced")


def _drop_phones(work: Work, which: ColumnElement[bool]) -> None:
    for phone in work.session.scalars(select(Phone).where(which)):
        work.session.delete(phone)


def _unfinished() -> ColumnElement[bool]:
    return Event.finished_at.is_(None)
