"""Does the slow first things at start-up, so that no visitor waits for them."""

import gc
from contextlib import suppress
from time import monotonic

from flask import Flask

from league.games import GAMES
from league.services import seasons
from league.services.history import game_history
from league.web.transactions import database_of
from league.wording import LANGUAGES, formats, speaking

_SECONDS_FOR_STANDINGS = 0.5


def warm_up(app: Flask) -> None:
    with suppress(OSError):  # on a full disk, the compiled templates cannot be kept
        for name in app.jinja_env.list_templates():
            app.jinja_env.get_template(name)
    for language in LANGUAGES:
        with speaking(language):
            formats.listed([formats.ordinal(1), formats.number(1)])
    with database_of(app).read() as session:
        events = [event for game in GAMES for event in game_history(session, game).events.values()]
        deadline = monotonic() + _SECONDS_FOR_STANDINGS
        for event in sorted(events, key=lambda event: event.day, reverse=True):
            if monotonic() < deadline:
                event.results.standings  # noqa: B018 (worked out now, and kept)
        for season in seasons.all_seasons(session):
            if monotonic() < deadline:
                seasons.table_of(session, season)
    gc.freeze()  # all this stays, and going through it again would pause requests
