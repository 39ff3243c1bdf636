"""Staff accounts."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from threading import Lock

from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from league.db.models import Role, SignOut, Staff, Subscription, Venue
from league.names.spelling import name_key
from league.services.club.throttling import forget_attempts
from league.services.lookup import found, the_club
from league.services.outbox import subscriptions
from league.services.work import Refused, Work, checked_name
from league.wording import _

SHORTEST_PASSWORD = 8
COOKIE_LIFETIME = timedelta(days=30)

_HASH = "scrypt:16384:8:2"  # as much work as Werkzeug's default, in half the memory
_hashing = Lock()  # each check takes 16 MB
_IN_SESSION = select(Staff).where(
    Staff.session_token == bindparam("token"),
    Staff.active,
    ~select(SignOut).where(SignOut.visit == bindparam("visit")).exists(),
)


def all_staff(session: Session) -> Sequence[Staff]:
    return session.scalars(select(Staff).order_by(Staff.name_key)).all()


def organisers(session: Session) -> list[Staff]:
    return [staff for staff in all_staff(session) if staff.active and staff.role is Role.ORGANISER]


def staff_named(session: Session, name: str) -> Staff | None:
    return session.scalar(select(Staff).where(Staff.name_key == name_key(name)))


def staff_in_session(session: Session, token: str, visit: str = "") -> Staff | None:
    return session.scalar(_IN_SESSION, {"token": token, "visit": visit})


def sign_out(work: Work, staff_id: int, visit: str | None, browser: str = "") -> None:
    """This device only, unless its cookie is from a release that did not tell devices apart."""
    subscriptions.end(work, Subscription.browser == browser)
    work.session.execute(delete(SignOut).where(SignOut.at < work.now - COOKIE_LIFETIME))
    if visit:
        work.session.merge(SignOut(visit=visit, at=work.now))
    else:
        work.session.get_one(Staff, staff_id).session_token = secrets.token_urlsafe(24)


def sign_in(session: Session, name: str, password: str) -> Staff:
    staff = staff_named(session, name)
    if staff and staff.active and is_password(staff.password_hash, password):
        return staff
    raise Refused(_("The name or the password is wrong."))


def is_password(stored: str, password: str) -> bool:
    with _hashing:
        return check_password_hash(stored, password)


def hash_of_new_password(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise Refused(_("A password needs at least %(count)s characters.", count=SHORTEST_PASSWORD))
    return generate_password_hash(password, _HASH)


def is_setup_token(session: Session, token: str) -> bool:
    expected = the_club(session).setup_token
    return expected is not None and secrets.compare_digest(expected.encode(), token.encode())


def require_setup_token(session: Session, token: str) -> None:
    if not is_setup_token(session, token):
        raise Refused(_("This set-up link is wrong, or has already been used."))


def claim_club(work: Work, token: str, club_name: str, name: str, password: str) -> Staff:
    """Makes the first organiser, and uses up the link."""
    require_setup_token(work.session, token)
    club = the_club(work.session)
    club.name, club.setup_token = checked_name(club_name), None
    return add_staff(work, name, password, Role.ORGANISER)


def add_staff(
    work: Work, name: str, password: str, role: Role, venue_id: int | None = None
) -> Staff:
    name = checked_name(name)
    if taken := staff_named(work.session, name):
        raise Refused(_("There is already an account named %(name)s.", name=taken.name))
    staff = Staff(name=name, name_key=name_key(name), role=role)
    staff.venue_id = _venue_for(work, role, venue_id)
    _give_password(staff, password)
    work.session.add(staff)
    work.session.flush()
    work.record("staff_added", staff=staff.id, role=role)
    return staff


def set_password(work: Work, staff_id: int, password: str) -> Staff:
    """Also signs the account out everywhere."""
    staff = found(work.session.get(Staff, staff_id))
    _give_password(staff, password)
    forget_attempts(work, staff.name)
    subscriptions.end(work, Subscription.staff_id == staff.id)
    work.record("password_changed", staff=staff.id)
    return staff


def set_access(work: Work, staff_id: int, role: Role | None, venue_id: int | None = None) -> None:
    """With no role, the account can no longer sign in."""
    staff = found(work.session.get(Staff, staff_id))
    if (staff.role if staff.active else None) is role and venue_id in (None, staff.venue_id):
        return
    if role:
        staff.venue_id = _venue_for(work, role, venue_id or staff.venue_id)
    staff.active, staff.role = role is not None, role or staff.role
    if not organisers(work.session):
        raise Refused(_("The club needs at least one organiser."))
    if role is None:
        subscriptions.end(work, Subscription.staff_id == staff.id)
        staff.session_token = secrets.token_urlsafe(24)
    work.record("access_changed", staff=staff.id, role=role or "removed")


def _give_password(staff: Staff, password: str) -> None:
    staff.password_hash = hash_of_new_password(password)
    staff.session_token = secrets.token_urlsafe(24)


def _venue_for(work: Work, role: Role, venue_id: int | None) -> int | None:
    if role is Role.HOST and work.session.get(Venue, venue_id or 0) is None:
        raise Refused(_("Choose the host’s venue."))
    return venue_id if role is Role.HOST else None
