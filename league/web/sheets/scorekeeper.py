"""The entry pad for anyone's game. Its lines stay in the browser, and the club stores nothing."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter, ValidationError

from league.games import GAMES, Json
from league.names.pasted import pasted_names
from league.names.spelling import LONGEST_NAME
from league.services.events.lone_games import require_a_table_of
from league.services.members.casual import usual_options
from league.services.work import Refused, checked_name
from league.web.games.reading import JudgedSheet
from league.web.games.typed import optional_number, posted_lines
from league.web.plumbing.access import for_anyone
from league.web.plumbing.cache import cached
from league.web.plumbing.transactions import reader
from league.web.sheets.screen import judged
from league.web.widgets.forms import is_scripted
from league.wording import _

blueprint = Blueprint("scorekeeper", __name__, url_prefix="/scorekeeper")

_LONGEST_LIST, _MOST_SEATS = 600, 20
_OPTIONS = TypeAdapter(dict[str, Any])


@blueprint.get("")
@for_anyone
@cached
def start() -> str:
    return render_template("sheets/scorekeeper_start.html")


@blueprint.route("/<game:game>", methods=["GET", "POST"])
@for_anyone
def pad(game: str) -> ResponseReturnValue:
    seats = [name[:LONGEST_NAME] for name in request.args.getlist("seat")[:_MOST_SEATS]]
    typed = request.args.get("names", "\n".join(seats))[:_LONGEST_LIST]
    try:
        # Seats are taken as they are, since a game begun offline is stored under those names.
        names = seats or list(map(checked_name, pasted_names(typed)))
        require_a_table_of(game, _stand_ins(len(seats)) or names)
        options = _options(game, len(names))
    except Refused as refusal:
        flash(str(refusal), "error")
        return redirect(url_for(".start", names=typed))
    held = sheet = GAMES[game].sheet(options, len(names), [], time_called=False)
    if request.method == "POST":
        called = "time_called" in request.form
        held = {**sheet, "lines": posted_lines(game, sheet), "time_called": called}
        sheet = sheet if request.form.get("action") == "start_again" else _mended(held)
    reading = JudgedSheet.of(sheet, names)
    shown: dict[str, Any] = {"reading": reading, "event": {"game": game, "options": options}}
    if not is_scripted():
        shown |= {"address": _address(game, names, options), "is_blank": names[0] == "⟦1⟧"}
        return render_template("sheets/scorekeeper.html", **shown)
    parts = render_template("sheets/scorekeeper_parts.html", **shown)
    changes = {"typed": held, "sheet": sheet, "seen": sheet, "differs": sheet != held}
    return {"parts": parts, **changes, **judged(reading)}


@blueprint.record_once
def _need_no_token(state: BlueprintSetupState) -> None:
    """The pad changes nothing here, and one that was opened offline has no token to send."""
    state.app.extensions["csrf"].exempt(pad)


def blank_pads() -> Iterator[list[str]]:
    """For games begun offline: each pad's address without its options, and with them."""
    for key, game in GAMES.items():
        for count in range(1, _MOST_SEATS + 1):
            options, names = usual_options(reader(), key, count), _stand_ins(count)
            fewest, most, _comfortable = game.seat_limits(options)
            if fewest <= count <= most:
                yield [_address(key, names), _address(key, names, options)]


def _stand_ins(count: int) -> list[str]:
    return [f"⟦{seat}⟧" for seat in range(1, count + 1)]


def _address(game: str, names: list[str], options: Json | None = None) -> str:
    written = options and json.dumps(options, sort_keys=True, separators=(",", ":"))
    return url_for("scorekeeper.pad", game=game, seat=names, options=written)


def _options(game: str, seats: int) -> Json:
    """A game begins with the club's usual options, and from then on its address holds its own."""
    if "options" not in request.args:
        return usual_options(reader(), game, seats)
    with suppress(ValidationError):
        options = _OPTIONS.validate_json(request.args["options"])
        if GAMES[game].judge(GAMES[game].sheet(options, seats, [], time_called=False)).valid:
            return options
    raise Refused(_("The options in that address cannot be read. Open the game from here."))


def _mended(sheet: Json) -> Json:
    number = optional_number("mend")
    for fix in GAMES[sheet["game"]].fixes(sheet)[number - 1 : number] if number else ():
        return {**sheet, "lines": fix.lines}
    return sheet
