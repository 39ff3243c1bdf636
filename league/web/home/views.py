from flask import Blueprint, abort, render_template, request

from league.competition.points import Scoring, points_by_place
from league.competition.ratings import PROVISIONAL_BELOW
from league.games import GAMES, Game
from league.services.events import latest_event, list_events
from league.services.lookup import load_event
from league.services.ratings import ladder
from league.web.access import for_anyone
from league.web.forms import whole_number
from league.web.transactions import reader

blueprint = Blueprint("home", __name__)

_EVENTS_A_PAGE = 30
_ON_THE_FRONT_PAGE = 5


@blueprint.get("/healthz")
@for_anyone
def health() -> str:
    return "ok"


@blueprint.get("/")
@for_anyone
def front() -> str:
    events = list_events(reader(), _EVENTS_A_PAGE)
    return render_template(
        "home/front.html",
        current=[(event, players) for event, players in events if not event.finished_at],
        past=[row for row in events if row[0].finished_at][:_ON_THE_FRONT_PAGE],
        ladders={game: ladder(reader(), game)[:_ON_THE_FRONT_PAGE] for game in GAMES},
    )


@blueprint.get("/events")
@for_anyone
def events() -> str:
    page = max(whole_number(request.args.get("page", "")) or 1, 1)
    rows = list_events(reader(), _EVENTS_A_PAGE + 1, (page - 1) * _EVENTS_A_PAGE)
    more = len(rows) > _EVENTS_A_PAGE
    return render_template("home/events.html", events=rows[:_EVENTS_A_PAGE], page=page, more=more)


@blueprint.get("/ratings/<game>")
@for_anyone
def ratings(game: str) -> str:
    return render_template(
        "home/ratings.html",
        game=_game(game),
        ladder=ladder(reader(), game),
        provisional_below=PROVISIONAL_BELOW,
    )


@blueprint.get("/rules/<game>")
@for_anyone
def rules(game: str) -> str:
    """With the options of the event asked for, or else of the club's latest."""
    played = _game(game)
    event_id = whole_number(request.args.get("event", ""))
    event = load_event(reader(), event_id) if event_id else latest_event(reader(), game)
    if event and event.game != game:
        abort(404)
    options, scoring = (
        (event.options, event.scoring) if event else (played.default_options, Scoring())
    )
    limits = played.seat_limits(options)
    sizes = range(limits.fewest, limits.most + 1)
    return render_template(
        "home/rules.html",
        game=played,
        event=event,
        options=options,
        scoring=scoring,
        limits=limits,
        points={seats: points_by_place(seats, scoring) for seats in sizes},
    )


def _game(key: str) -> Game:
    return GAMES.get(key) or abort(404)
