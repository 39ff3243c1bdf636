"""What live pages poll: a few bytes that say whether the event has changed, and its clock."""

from datetime import UTC, datetime
from typing import Any

from flask import Flask

from league.services.clock import read_clock
from league.services.lookup import event_revision, latest_round
from league.web.access import for_anyone
from league.web.transactions import reader


def install(app: Flask) -> None:
    app.add_url_rule("/events/<int:event_id>/pulse", view_func=pulse)
    app.jinja_env.globals["pulse"] = pulse


@for_anyone
def pulse(event_id: int) -> dict[str, Any]:
    """Always a 200, because waitress closes the connection after a 304."""
    round_ = latest_round(reader(), event_id)
    clock = read_clock(round_, datetime.now(UTC)) if round_ else None
    return {
        "revision": event_revision(reader(), event_id),
        "clock": clock and {"seconds": round(clock.seconds_left, 1), "running": clock.running},
    }
