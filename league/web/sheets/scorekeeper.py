"""The entry pad for anyone's game. Its lines stay in the browser, and the club stores nothing."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from league.games import GAMES, Json
from league.names.pasted import pasted_names
from league.services.members.casual import usual_options
from league.services.sheets.lone_games import require_a_table_of
from league.services.work import Refused, checked_name
from league.web.plumbing.access import for_anyone
from league.web.plumbing.cache import cached
from league.web.plumbing.transactions import reader
from league.web.sheets.reading import Reading
from league.web.sheets.screen import judged
from league.web.sheets.typed import optional_number, posted_lines

blueprint = Blueprint("scorekeeper", __name__, url_prefix="/scorekeeper")

_LONGEST_LIST = 600


@blueprint.get("")
@for_anyone
@cached
def start() -> str:
    return render_template("sheets/scorekeeper_start.html")


@blueprint.route("/<game:game>", methods=["GET", "POST"])
@for_anyone
def pad(game: str) -> ResponseReturnValue:
    typed = request.args.get("names", "")[:_LONGEST_LIST]
    try:
        names = list(map(checked_name, pasted_names(typed)))
        require_a_table_of(game, names)
    except Refused as refusal:
        flash(str(refusal), "error")
        return redirect(url_for(".start", names=typed))
    options = usual_options(reader(), game, len(names))
    held = sheet = GAMES[game].sheet(options, len(names), [], time_called=False)
    if request.method == "POST":
        called = "time_called" in request.form
        held = {**sheet, "lines": posted_lines(game, sheet), "time_called": called}
        sheet = sheet if request.form.get("action") == "start_again" else _mended(held)
    reading = Reading.of(sheet, names)
    shown: dict[str, Any] = {"reading": reading, "event": {"game": game, "options": options}}
    if request.accept_mimetypes.best != "application/json":
        return render_template("sheets/scorekeeper.html", **shown)
    parts = render_template("sheets/scorekeeper_parts.html", **shown)
    changes = {"typed": held, "sheet": sheet, "seen": sheet, "differs": sheet != held}
    return {"parts": parts, **changes, **judged(reading)}


def _mended(sheet: Json) -> Json:
    number = optional_number("mend")
    for fix in GAMES[sheet["game"]].fixes(sheet)[number - 1 : number] if number else ():
        return {**sheet, "lines": fix.lines}
    return sheet
