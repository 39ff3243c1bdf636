"""The club's events for a calendar app, to subscribe to or one at a time."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import groupby
from zoneinfo import ZoneInfo

from flask import Blueprint, Response, abort, url_for
from sqlalchemy import select

from league.competition.format import ONE_GAME
from league.db.models import Event
from league.games import GAMES
from league.services.championships.timetable import planned_times
from league.services.devices.links import is_a_members_calendar
from league.web.plumbing.access import for_anyone
from league.web.plumbing.cache import cached
from league.web.plumbing.club import club, full_address, today
from league.web.plumbing.privacy import may_see_details
from league.web.plumbing.served import served
from league.web.plumbing.transactions import read_row, reader
from league.web.widgets.downloads import as_attachment

blueprint = Blueprint("calendar", __name__)

_MOST_EVENTS, _LOOKING_BACK = 500, timedelta(days=366)
_A_NIGHT, _A_ROUND, _REMINDER = timedelta(hours=3), timedelta(hours=1), timedelta(hours=3)


@blueprint.get("/calendar.ics")
@for_anyone
@cached
def whole() -> Response:
    return _calendar(_nights(), lambda event: event.public_place)


@blueprint.get("/calendar/<token>.ics")
@for_anyone
def personal(token: str) -> Response:
    """A member's own. A calendar app has no cookie, so the address is the secret."""
    if not is_a_members_calendar(reader(), served().secret_key, token):
        abort(404)
    return _calendar(_nights(), lambda _event: True, reminds=True)


@blueprint.get("/events/<int:event_id>/calendar.ics")
@for_anyone
def one(event_id: int) -> Response:
    event = read_row(Event, event_id)
    return as_attachment(_calendar([event], may_see_details), event.name, "ics")


def _nights() -> Iterable[Event]:
    nights = select(Event).where(Event.kind.not_in(ONE_GAME), Event.day > today() - _LOOKING_BACK)
    return reader().scalars(nights.order_by(Event.day.desc()).limit(_MOST_EVENTS))


def _calendar(
    events: Iterable[Event], has_details: Callable[[Event], bool], *, reminds: bool = False
) -> Response:
    import icalendar  # start-up does not pay for it

    calendar, zone = icalendar.Calendar(), club().zone
    calendar.add("prodid", "-//Skull League//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", club().name)
    days = ((event, *day) for event in events for day in enumerate(_days(event, zone)))
    for event, nth, (starts, ends) in days:
        entry = icalendar.Event()
        venue, welcome = (event.where, event.welcome) if has_details(event) else (None, None)
        for name, value in {
            "uid": hashlib.sha256(event.request_key.encode()).hexdigest()[:32]
            + f"-{nth}" * bool(nth),
            "sequence": event.settings_version,
            "dtstamp": datetime.now(UTC),
            "dtstart": starts,
            "dtend": ends,
            "summary": event.name,
            "location": venue,
            "description": "\n".join(filter(None, [GAMES[event.game].name, welcome])),
            "url": full_address(url_for("events.overview", event_id=event.id)),
        }.items():
            if value:
                entry.add(name, value)
        if reminds and not event.finished_at:
            alarm = icalendar.Alarm()
            alarm.add("action", "DISPLAY")
            alarm.add("description", event.name)
            alarm.add("trigger", -_REMINDER)
            entry.add_component(alarm)
        calendar.add_component(entry)
    if not calendar.subcomponents:  # the standard requires one, and a time zone will do
        calendar.add_component(icalendar.Timezone.from_tzid("UTC"))
    return Response(calendar.to_ical(), mimetype="text/calendar")


def _days(event: Event, zone: ZoneInfo) -> Iterator[tuple[datetime, datetime]]:
    """When each day's play begins and ends, as far as the timetable tells."""
    times = [datetime.combine(event.day, event.starts, zone), *planned_times(event).values()]
    for _day, of_day in groupby(sorted(times), lambda time: time.astimezone(zone).date()):
        in_utc = [time.astimezone(UTC) for time in of_day]
        yield in_utc[0], max(in_utc[0] + _A_NIGHT, in_utc[-1] + _A_ROUND)
