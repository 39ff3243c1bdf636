"""What live pages poll: a few bytes that say whether the event has changed, and the time."""

from collections.abc import Hashable
from datetime import UTC, datetime
from threading import Lock
from typing import Any

from cachetools import TTLCache
from flask import Flask, current_app, g, request, session
from flask_login import current_user

from league.services.room.clock import time_up_at
from league.services.room.pulse import Pulse, read_pulse
from league.services.room.watching import typing_in_event
from league.web.plumbing.access import for_anyone
from league.web.plumbing.transactions import reader
from league.web.room.watching import my_table
from league.web.widgets.forms import whole_number
from league.wording import current_language

_MOST_WATCHED, _ONE_POLL = 500, 4  # seconds
_remembering = Lock()


def install(app: Flask) -> None:
    app.add_url_rule("/events/<int:event_id>/pulse", view_func=pulse)
    app.jinja_env.globals.update(now=lambda: datetime.now(UTC), time_up_at=time_up_at)
    app.extensions["watched"] = TTLCache(_MOST_WATCHED, _ONE_POLL)


@for_anyone
def pulse(event_id: int) -> dict[str, Any]:
    """Always a 200, because waitress closes the connection after a 304.

    A page asks only about the table that it shows, so other tables' lines never disturb it. A phone
    at that table also says which `typing` it shows, and is sent the game if there is a newer one.
    """
    now, asked, device = datetime.now(UTC), request.args, session.get("device", "")
    table_id = whole_number(asked.get("table", "")) or 0
    found = read_pulse(reader(), event_id, table_id, device, now)
    clock = found.clock
    answer: dict[str, Any] = {
        "revision": found.revision,
        "now": round(now.timestamp(), 1),
        "clock": clock and {"seconds": round(clock.seconds_left, 1), "running": clock.running},
    }
    if "table" not in asked or not (device or current_user.is_authenticated):
        return answer
    if not table_id:
        return answer | {"typing": typing_in_event(reader(), event_id)}
    if found.seated and "typing" in asked and asked["typing"] != str(found.typing):
        answer["game"] = _game_at(table_id, found)
    return answer | {"typing": found.typing, "news": found.news}


def _game_at(table_id: int, found: Pulse) -> str:
    """Everyone at the table asks for the same thing after each line, so it is made once."""
    key = table_id, found.typing, found.news, found.typist == found.seated, current_language()
    lately: TTLCache[Hashable, str] = current_app.extensions["watched"]
    with _remembering:
        html = lately.get(key)
    if html is None:
        g.player_id = found.seated
        html = my_table(table_id)
        with _remembering:
            lately[key] = html
    return html
