"""What live pages poll: a few bytes that say whether the event has changed, and the time."""

from datetime import UTC, datetime
from typing import Any

from flask import Flask, request, session
from flask_login import current_user

from league.services.room.clock import read_pulse, time_up_at
from league.services.room.watching import news_for_table, typing_at_table, typing_in_event
from league.web.plumbing.access import for_anyone
from league.web.plumbing.transactions import reader
from league.web.widgets.forms import whole_number


def install(app: Flask) -> None:
    app.add_url_rule("/events/<int:event_id>/pulse", view_func=pulse)
    app.jinja_env.globals.update(now=lambda: datetime.now(UTC), time_up_at=time_up_at)


@for_anyone
def pulse(event_id: int) -> dict[str, Any]:
    """Always a 200, because waitress closes the connection after a 304."""
    now = datetime.now(UTC)
    revision, clock = read_pulse(reader(), event_id, now)
    return {
        "revision": revision,
        "now": round(now.timestamp(), 1),
        "clock": clock and {"seconds": round(clock.seconds_left, 1), "running": clock.running},
        **_typing(event_id),
    }


def _typing(event_id: int) -> dict[str, int]:
    """A page asks only about the table that it shows, so other tables' lines never disturb it."""
    wanted = request.args.get("table")
    if wanted is None or not ("device" in session or current_user.is_authenticated):
        return {}
    if table_id := whole_number(wanted):
        return {
            "typing": typing_at_table(reader(), table_id),
            "news": news_for_table(reader(), event_id, table_id),
        }
    return {"typing": typing_in_event(reader(), event_id)}
