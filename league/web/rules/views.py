from typing import Any

from flask import Blueprint, abort, render_template, request
from sqlalchemy import select

from league.competition.points import Scoring, points_by_place
from league.competition.ratings import PROVISIONAL_BELOW
from league.db.models import Event
from league.games import DEFAULT_GAME, GAMES, MOST_SEATS, Json
from league.services.events.lifecycle import latest_event, usual_options
from league.services.work import Refused
from league.web.games import PADS
from league.web.games.options import as_chosen, options_in_address, written
from league.web.plumbing.access import for_anyone
from league.web.plumbing.cache import cached
from league.web.plumbing.transactions import is_publishing, read_row, reader
from league.web.rules.example import worked_example
from league.web.widgets.forms import whole_number

blueprint = Blueprint("rules", __name__)
blueprint.add_app_template_global(as_chosen)


@blueprint.get("/rules/<game:game>")
@for_anyone
@cached
def rules(game: str) -> str:
    return render_template("rules/rules.html", **_as_asked(game))


@blueprint.get("/rules/<game:game>/how-to-play")
@for_anyone
@cached
def how_to_play(game: str) -> str:
    played = _as_asked(game)
    lesson = PADS[game].lesson(played["options"])
    return render_template("rules/how_to_play.html", lesson=lesson, **played)


@blueprint.get("/rules/<game:game>/card")
@for_anyone
@cached
def card(game: str) -> str:
    return render_template("rules/cards.html", **_as_asked(game))


@blueprint.get("/scoring")
@for_anyone
@cached
def scoring() -> str:
    event = _model_event()
    played = _as_played(event.game if event else DEFAULT_GAME, event)
    return render_template(
        "rules/scoring.html",
        **played,
        example=worked_example(played["scoring"]),
        provisional_below=PROVISIONAL_BELOW,
    )


@blueprint.app_template_global()
def played_like(event: Event) -> int:
    """The id for a link to its rules. In a published site, events that play alike share a page."""
    if not is_publishing():
        return event.id
    firsts: dict[str, int] = reader().info.setdefault("first of each kind", {})
    if not firsts:
        every = select(Event.id, Event.game, Event.options, Event.scoring).order_by(-Event.id)
        firsts |= {repr(row[1:]): row.id for row in reader().execute(every)}
    return firsts[repr((event.game, event.options, event.scoring))]


def _model_event(game: str | None = None) -> Event | None:
    """The one asked for, or else the club's latest."""
    event_id = whole_number(request.args.get("event", ""))
    return read_row(Event, event_id) if event_id else latest_event(reader(), game)


def _as_asked(game: str) -> dict[str, Any]:
    """With the options in the address, or else those of an event."""
    event = _model_event(game)
    if event and event.game != game:
        abort(404)
    try:
        options = options_in_address(game)
    except Refused:
        abort(404)
    if options:
        return {**_as_played(game, None, options), "the_same": {"options": written(options)}}
    asked = {"event": played_like(event)} if event and "event" in request.args else {}
    return {**_as_played(game, event), "the_same": asked}


def _as_played(key: str, event: Event | None, options: Json | None = None) -> dict[str, Any]:
    """The options are empty if nobody has said which box it is."""
    game, scoring = GAMES[key], event.scoring if event else Scoring()
    options = options or (event.options if event else usual_options(reader(), key))
    limits = game.seat_limits(options or game.options_seating(MOST_SEATS))
    sizes = range(limits.fewest, limits.most + 1)
    return {
        "game": game,
        "event": event,
        "options": options,
        "scoring": scoring,
        "limits": limits,
        "points": {seats: points_by_place(seats, scoring) for seats in sizes},
    }
