"""The club that a request is about, and the time on its clock."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from league.db.models import Club
from league.services.club.settings import the_club
from league.web.plumbing.transactions import reader


def club() -> Club:
    return the_club(reader())


def club_time(instant: datetime) -> datetime:
    return instant.astimezone(ZoneInfo(club().time_zone))


def club_now() -> datetime:
    return club_time(datetime.now(UTC)).replace(second=0, microsecond=0)


def today() -> date:
    return club_now().date()
