"""The entry pad for anyone's game. Its lines stay in the browser, and the club stores nothing."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from league.games import GAMES, Json
from league.names.spelling import LONGEST_NAME
from league.services.events.lifecycle import usual_options
from league.services.events.lone_games import require_a_table_of
from league.services.work import Refused, checked_name
from league.web.games import PADS, OptionsForm
from league.web.games.options import chosen_options, options_in_address, written
from league.web.games.reading import JudgedSheet
from league.web.games.typed import optional_number, posted_lines
from league.web.play.choosing import names_typed, play_page, seats_sent
from league.web.plumbing.access import for_anyone
from league.web.plumbing.cache import cached
from league.web.plumbing.transactions import reader
from league.web.sheets.screen import judged
from league.web.widgets.forms import is_scripted
from skull_engine import Ending

blueprint = Blueprint("scorekeeper", __name__, url_prefix="/scorekeeper")


@blueprint.get("")
@for_anyone
@cached
def start() -> ResponseReturnValue:
    if "chosen" in request.args and (game := request.args.get("game")) in GAMES:
        return redirect(f"{url_for('.pad', game=game)}?{_query()}")
    return play_page([*seats_sent(), *names_typed()])


@blueprint.route("/<game:game>", methods=["GET", "POST"])
@for_anyone
def pad(game: str) -> ResponseReturnValue:
    seats = [name[:LONGEST_NAME] for name in seats_sent()]
    try:
        names = [*seats, *map(checked_name, names_typed())]
        options = _options(game)
        # Seats are taken as they are, since a game begun offline is stored under those names.
        require_a_table_of(game, names if names_typed() else _stand_ins(len(seats)), options)
    except Refused as refusal:
        flash(str(refusal), "error")
        return redirect(f"{url_for('.start', game=game)}&{_query('chosen', 'game')}")
    held = sheet = GAMES[game].sheet(options, len(names), [], time_called=False)
    if request.method == "POST":
        called = "time_called" in request.form
        held = {**sheet, "lines": posted_lines(game, sheet), "time_called": called}
        sheet = sheet if request.form.get("action") == "start_again" else _mended(held)
    reading = JudgedSheet.of(sheet, names)
    shown: dict[str, Any] = {"reading": reading, "event": {"game": game, "options": options}}
    if not is_scripted():
        shown |= {
            "address": pad_address(game, names, options),
            "options": written(options),
            "is_blank": names[0] == "⟦1⟧",
        }
        return render_template("play/scorekeeper.html", **shown)
    parts = render_template("play/scorekeeper_parts.html", **shown)
    changes = {"typed": held, "sheet": sheet, "seen": sheet, "differs": sheet != held}
    # A tie after the last deal may yet be played off.
    changes["isSettled"] = reading.verdict.finished and not (
        reading.verdict.ending is Ending.ALL_DEALS and len(reading.winners) > 1
    )
    return {"parts": parts, **changes, **judged(reading)}


@blueprint.record_once
def _need_no_token(state: BlueprintSetupState) -> None:
    """The pad changes nothing here, and one that was opened offline has no token to send."""
    state.app.extensions["csrf"].exempt(pad)


def pad_address(game: str, names: list[str], options: Json) -> str:
    return url_for("scorekeeper.pad", game=game, seat=names, options=written(options))


def offline_options() -> Iterator[tuple[str, OptionsForm]]:
    """Each game, with each set of options that a phone keeps pages for."""
    for game, pad in PADS.items():
        wanted = filter(None, [*pad.common_options, usual_options(reader(), game)])
        forms = (pad.options_form(prefix=game, data=options) for options in wanted)
        yield from ((game, form) for form in {written(f.options()): f for f in forms}.values())


def blank_pads() -> Iterator[list[str]]:
    """For games begun offline: each pad's own address, and the one that Play's script writes."""
    for game, form in offline_options():
        fewest, most, _comfortable = GAMES[game].seat_limits(form.options())
        fields: dict[str, Any] = dict(sorted(form.as_sent().items()))
        for names in map(_stand_ins, range(fewest, most + 1)):
            chosen = url_for("scorekeeper.pad", game=game, seat=names, chosen="y", **fields)
            yield [pad_address(game, names, form.options()), chosen]


def _stand_ins(count: int) -> list[str]:
    return [f"⟦{seat}⟧" for seat in range(1, count + 1)]


def _query(*without: str) -> str:
    return urlencode([each for each in request.args.items(multi=True) if each[0] not in without])


def _options(game: str) -> Json:
    """An address that says nothing of them gets the club's, or else the question."""
    if "chosen" in request.args:
        return chosen_options(game)
    return options_in_address(game) or usual_options(reader(), game) or chosen_options(game)


def _mended(sheet: Json) -> Json:
    number = optional_number("mend")
    for fix in GAMES[sheet["game"]].fixes(sheet)[number - 1 : number] if number else ():
        return {**sheet, "lines": fix.lines}
    return sheet
