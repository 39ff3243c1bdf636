"""What live pages poll: a few bytes that say whether the event has changed, and its clock."""

from datetime import UTC, datetime
from typing import Any

from flask import Flask

from league.db.models import Event
from league.services.room.clock import Clock, read_clock, read_pulse
from league.web.plumbing.access import for_anyone
from league.web.plumbing.transactions import reader


def install(app: Flask) -> None:
    app.add_url_rule("/events/<int:event_id>/pulse", view_func=pulse)
    app.jinja_env.globals["clock_of"] = _clock_of


@for_anyone
def pulse(event_id: int) -> dict[str, Any]:
    """Always a 200, because waitress closes the connection after a 304."""
    revision, clock = read_pulse(reader(), event_id, datetime.now(UTC))
    return {
        "revision": revision,
        "clock": clock and {"seconds": round(clock.seconds_left, 1), "running": clock.running},
    }


def _clock_of(event: Event) -> Clock | None:
    return read_clock(event.rounds[-1], datetime.now(UTC)) if event.rounds else None
