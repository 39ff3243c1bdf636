"""What a member's Play page sends. A rated game is kept by the club, like a night's table."""

from flask import Blueprint, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from league.db.models import Event, Table
from league.games import GAMES
from league.services.members import casual
from league.web.games import PADS, OptionsForm
from league.web.games.options import chosen_options
from league.web.play.choosing import known_to, names_typed, play_page, seats_sent
from league.web.play.scorekeeper import pad_address
from league.web.plumbing.access import for_members
from league.web.plumbing.transactions import attempting, read_row
from league.web.widgets.forms import request_key, whole_number

blueprint = Blueprint("play_now", __name__, url_prefix="/play")


@blueprint.route("", methods=["GET", "POST"])
@for_members
def begin() -> ResponseReturnValue:
    if request.method != "POST":
        return redirect(url_for("scorekeeper.start"))
    game = request.form["game"] if request.form.get("game") in GAMES else abort(400)
    seats, known = _posted_seats(), known_to(g.player_id)
    with attempting() as work:
        options = chosen_options(game)
        if "rated" in request.form:
            return _to_the_pad(casual.begin(work, game, options, seats, request_key()))
        names = [known.get(seat, "?") if isinstance(seat, int) else seat for seat in seats]
        return redirect(pad_address(game, names, options))
    return play_page([seat for seat in seats if isinstance(seat, str) or seat in known])


@blueprint.post("/<int:event_id>/again")
@for_members
def again(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        return _to_the_pad(casual.begin_again(work, event_id))
    return redirect(url_for("me.home"))


@blueprint.post("/<int:event_id>/options")
@for_members
def change_options(event_id: int) -> ResponseReturnValue:
    game = read_row(Event, event_id).game
    with attempting() as work:
        casual.change_options(work, event_id, chosen_options(game))
    return redirect(url_for("room.me", event_id=event_id))


@blueprint.app_template_global()
def options_form_of(event: Event) -> OptionsForm:
    return PADS[event.game].options_form(prefix=event.game, data=event.options)


@blueprint.post("/<int:event_id>/abandon")
@for_members
def abandon(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        casual.abandon(work, event_id)
    return redirect(url_for("me.home"))


def _posted_seats() -> list[int | str]:
    """A player's id, or a guest's name after a plus sign."""
    seats = [s[1:] if s[:1] == "+" else whole_number(s) or abort(400) for s in seats_sent()]
    return [*seats, *names_typed()]


def _to_the_pad(table: Table) -> ResponseReturnValue:
    if table.round.event.finished_at:
        return redirect(url_for("room.me", event_id=table.round.event_id))
    return redirect(url_for("phone_entry.sheet", table_id=table.id))
