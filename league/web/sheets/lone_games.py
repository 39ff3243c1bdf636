"""A game played outside a club night, recorded in one step."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, TimeField
from wtforms.validators import InputRequired

from league.games import GAMES, MOST_SEATS, Game
from league.services.events.lone_games import LoneGame, record_lone_game
from league.services.work import Refused
from league.web.plumbing.access import for_staff
from league.web.plumbing.club import club_names, club_now
from league.web.plumbing.transactions import attempting
from league.web.sheets.places import read_score
from league.web.widgets.forms import DayField, Form, form_page, posted, request_key, whole_number
from league.wording import N_, _

blueprint = Blueprint("lone_game", __name__)


class LoneGameForm(Form):
    day = DayField(N_("Date"), [InputRequired()])
    starts = TimeField(N_("Starts at"), [InputRequired()])
    rated = BooleanField(N_("Counts for the ratings"), default=True)


@blueprint.route("/lone-game/<game:game>", methods=["GET", "POST"])
@for_staff
def record(game: str) -> ResponseReturnValue:
    played, now = GAMES[game], club_now()
    form = LoneGameForm(posted(), day=now.date(), starts=now.time())
    seats = played.seat_limits(played.options_seating(MOST_SEATS)).most
    rows = [
        [request.form.get(f"{box}-{seat}", "").strip() for box in ("name", "place", "score")]
        for seat in range(1, seats + 1)
    ]
    if form.is_sent_and_valid():
        with attempting() as work:
            table = record_lone_game(work, _read(played, form, rows), request_key())
            flash(_("The game is recorded."))
            return redirect(url_for("results.table", table_id=table.id))
    return form_page("sheets/lone_game.html", game=played, form=form, rows=rows, names=club_names())


def _read(game: Game, form: LoneGameForm, rows: list[list[str]]) -> LoneGame:
    """With no place and no score at all, the order of the names is the order of finishing."""
    for number, (name, *outcome) in enumerate(rows, 1):
        if any(outcome) and not name:
            raise Refused(_("Row %(row)s has a result but no name.", row=number))
    seated = [row for row in rows if row[0]]
    places = [whole_number(place) for _name, place, _score in seated]
    scores = None
    if game.has_scores and any(score for *_, score in seated):
        scores = [read_score(name, score) for name, _place, score in seated]
    return LoneGame(
        game.key,
        names=[name for name, *_outcome in seated],
        places=places if any(places) or scores else range(1, len(seated) + 1),
        scores=scores,
        **form.data,
    )
