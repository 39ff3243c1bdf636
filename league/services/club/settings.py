"""The club's own settings."""

import hashlib
import secrets
from zoneinfo import available_timezones

from sqlalchemy import update

from league.db.models import Club, Delivery, Event, Stand
from league.services.lookup import the_club
from league.services.outbox.delivering import end_of_the_night
from league.services.work import Refused, Work, checked_name
from league.wording import _


def found_club(work: Work, time_zone: str) -> Club:
    """Gives a new database its club, with the token that lets its first organiser in."""
    club = work.session.get(Club, 1)
    if club is None:
        club = Club(name="Skull League", time_zone=time_zone, setup_token=secrets.token_urlsafe(16))
        work.session.add(club)
        work.record("club_founded")
    return club


def change_club(
    work: Work, name: str, time_zone: str, *, findable: bool = False, listed: bool = False
) -> None:
    set_time_zone(work, time_zone)
    club = the_club(work.session)
    club.name = checked_name(name)
    club.findable, club.listed = findable, listed
    work.record("club_changed", time_zone=time_zone)


def set_quiet_hours(work: Work, first: int, until: int) -> None:
    club = the_club(work.session)
    if not {first, until} <= set(range(24)):
        raise Refused(_("Type a whole number from %(least)s to %(most)s.", least=0, most=23))
    if (club.quiet_from, club.quiet_until) != (first, until):
        morning = end_of_the_night(club, work.now)
        club.quiet_from, club.quiet_until = first, until
        waiting = Delivery.stand == Stand.WAITING, Delivery.due_at == morning
        work.session.execute(update(Delivery).where(*waiting).values(due_at=work.now))
        work.record("quiet_hours_changed")


def set_time_zone(work: Work, time_zone: str) -> None:
    if time_zone not in available_timezones():
        raise Refused(_("“%(zone)s” is not a time zone.", zone=time_zone))
    the_club(work.session).time_zone = time_zone


def set_logo(work: Work, logo: str | None) -> None:
    club = the_club(work.session)
    club.logo, club.logo_digest = logo, logo and hashlib.sha256(logo.encode()).hexdigest()[:12]
    work.record("logo_changed", also_changed=Event.finished_at.is_(None))
