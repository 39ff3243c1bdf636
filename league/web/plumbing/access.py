"""Who may use each route. A route that does not say is closed to everyone."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, TypeVar

from flask import Flask, abort, current_app, flash, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import AnonymousUserMixin, LoginManager, current_user, login_user, logout_user

from league.db.models import Event, Role, Staff
from league.services.club.accounts import require_setup_token, sign_out, staff_in_session
from league.services.club.throttling import account_key
from league.services.devices.identity import Trust, is_at, seated_at
from league.services.lookup import load_table
from league.services.work import Refused
from league.web.plumbing.device import identity, token_hash
from league.web.plumbing.transactions import changing, reader
from league.web.plumbing.venue_hosts import require_open_to_a_host, venues_asked_about
from league.wording import _

_View = TypeVar("_View", bound=Callable[..., Any])


class Access(Enum):
    ANYONE = auto()
    NAMED = auto()  # a device that has a name, or asks for one
    PHONE = auto()  # at the route's event, and seated at its table if it has one
    MEMBER = auto()  # a device that holds its name
    FOUNDER = auto()  # has the route's set-up link, which no account has used yet
    STAFF = auto()
    ORGANISER = auto()

    def __call__(self, view: _View) -> _View:
        view.__dict__["access"] = self
        return view


for_anyone, for_the_named = Access.ANYONE, Access.NAMED
for_phones, for_members = Access.PHONE, Access.MEMBER
for_the_founder, for_staff, for_organisers = Access.FOUNDER, Access.STAFF, Access.ORGANISER


@dataclass(frozen=True)
class Account:
    """Flask-Login's user. It is a plain value, so that it outlives the request's transactions."""

    id: int
    name: str
    is_organiser: bool  # for this request
    session_token: str
    confined_to: int | None = None  # a host's venue
    is_authenticated = is_active = True

    @classmethod
    def of(cls, staff: Staff) -> "Account":
        return cls(
            staff.id,
            staff.name,
            staff.role is Role.ORGANISER,
            staff.session_token,
            staff.confined_to,
        )

    @property
    def runs_the_club(self) -> bool:
        return self.is_organiser and self.confined_to is None

    def get_id(self) -> str:
        return self.session_token


class Visitor(AnonymousUserMixin):  # type: ignore[misc]
    is_organiser = runs_the_club = False
    confined_to = None


def install(app: Flask) -> None:
    manager = LoginManager(app)
    manager.anonymous_user = Visitor
    manager.session_protection = None  # phones change address as they move about
    manager.user_loader(_account_in_session)
    for_anyone(app.view_functions["static"])
    app.before_request(_guard)


def is_for_keeping() -> bool:
    """A page that a phone keeps for use offline. It is drawn as if nobody were signed in."""
    return "League-Keep" in request.headers


def start_session(staff: Staff) -> None:
    session.permanent = True
    session.setdefault(_browser_of(staff.name), secrets.token_urlsafe(9))
    if current_user.get_id() != staff.session_token:
        session["visit"] = secrets.token_urlsafe(12)
    login_user(Account.of(staff))


def end_session() -> None:
    if current_user.is_authenticated:
        with changing() as work:
            sign_out(work, current_user.id, session.get("visit"), token_hash())
    logout_user()


def known_browser(name: str) -> str:
    """This browser's mark from an earlier sign-in to that account, which outlives signing out."""
    return str(session.get(_browser_of(name), ""))


def _browser_of(name: str) -> str:
    return f"browser/{account_key(name)}"


def i_am_at(event_id: int) -> bool:
    known: dict[int, bool] = g.setdefault("is_at", {})
    if event_id not in known:
        known[event_id] = bool(identity().trust) and is_at(reader(), event_id, token_hash())
    return known[event_id]


def last_claim(event_id: int) -> dict[str, Any] | None:
    """The room in which this browser last picked a name, if it is that event's, with its link."""
    claim = session.get("claim")
    return claim if claim and event_id in claim["events"] else None


def _account_in_session(token: str) -> Account | None:
    if is_for_keeping():
        return None
    staff = staff_in_session(reader(), token, session.get("visit", ""))
    if staff and staff.confined_to is not None and (venues := venues_asked_about()):
        g.is_a_host_elsewhere = venues != {staff.confined_to}
        return None if g.is_a_host_elsewhere else replace(Account.of(staff), is_organiser=True)
    return Account.of(staff) if staff else None


def _guard() -> ResponseReturnValue | None:
    if request.endpoint is None:
        return None  # no such route: Flask answers
    access = getattr(current_app.view_functions[request.endpoint], "access", None)
    if access is Access.ANYONE:
        return None
    if access is Access.FOUNDER:
        return _guard_setup((request.view_args or {})["token"])
    if access is Access.PHONE:
        return _guard_phone(request.view_args or {})
    if access in (Access.NAMED, Access.MEMBER):
        return _guard_device(Trust.MEMBER if access is Access.MEMBER else Trust.ASKING)
    if access and (current_user.confined_to is not None or g.get("is_a_host_elsewhere")):
        require_open_to_a_host(at_their_venue=current_user.is_organiser)
        return None
    if access and not current_user.is_authenticated:
        if request.method != "GET":
            abort(401)
        return redirect(url_for("accounts.sign_in", next=request.full_path.rstrip("?")))
    if access is None or (access is Access.ORGANISER and not current_user.is_organiser):
        abort(403)
    return None


def _guard_setup(token: str) -> ResponseReturnValue | None:
    try:
        require_setup_token(reader(), token)
    except Refused as refusal:
        flash(str(refusal), "error")
        return redirect(url_for("accounts.sign_in"))
    return None


def _guard_device(least: Trust) -> ResponseReturnValue | None:
    me = identity()
    if me.trust < least:
        return redirect(url_for("me.home")) if request.method == "GET" else abort(403)
    g.device_id, g.player_id = me.device_id, me.player_id
    return None


def _guard_phone(address: dict[str, Any]) -> ResponseReturnValue | None:
    me, table_id = identity(), address.get("table_id")
    g.device_id, g.player_id = me.device_id, me.player_id
    if table_id and me.player_id and (event_id := seated_at(reader(), table_id, token_hash())):
        g.event_id = event_id
        return None
    table = None if table_id is None else load_table(reader(), table_id, even_taken_back=True)
    g.event_id = table.round.event_id if table else address["event_id"]
    is_here = i_am_at(g.event_id)
    if is_here and (
        table is None or (g.player_id in table.player_ids and not table.round.event.finished_at)
    ):
        return None
    was_released = not is_here and last_claim(g.event_id)
    if request.method != "GET" and not (was_released and table is None):
        abort(403)
    if table is None and me.trust and reader().get(Event, g.event_id) is None:
        flash(_("That game was abandoned, or its event was deleted."), "error")
        return redirect(url_for("me.home"))
    if is_here and table and not table.round.event.finished_at:  # they have been moved
        return redirect(url_for("room.me", event_id=g.event_id))
    if was_released or (not is_here and table is None and current_user.is_authenticated):
        return redirect(url_for("check_in.who", event_id=g.event_id))
    return redirect(url_for("events.tables", event_id=g.event_id))
