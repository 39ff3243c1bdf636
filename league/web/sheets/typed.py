"""What the entry form holds. Staff and players' phones use the same one."""

from flask import g, render_template, request
from flask.typing import ResponseReturnValue

from league.db.models import Table
from league.games import GAMES, Json
from league.services.lookup import load_table
from league.services.sheets import working
from league.services.sheets.content import seat_namer, table_sheet
from league.services.sheets.results import Basis
from league.web.games import PADS
from league.web.plumbing.transactions import changing, reader
from league.web.sheets.reading import Reading
from league.web.widgets.forms import posted_number, posted_numbers, whole_number
from league.wording.sheets import WORDS


def posted_basis() -> Basis:
    return Basis(posted_number("based_on"), posted_numbers("seated"))


def save_typed(table_id: int) -> Json:
    """Saves the form as a draft, before anything can refuse it."""
    table = load_table(reader(), table_id)
    lines = PADS[table.round.event.game].lines(request.form, table_sheet(table, []))
    content = _edited(table, table_sheet(table, lines, time_called="time_called" in request.form))
    with changing() as work:
        working.save_draft(work, table_id, content, posted_number("based_on"))
    return content


def checked(table_id: int) -> ResponseReturnValue:
    """Saves the draft and judges it, for the page's script."""
    content = save_typed(table_id)
    reading = Reading.at(load_table(reader(), table_id), content)
    return {
        "html": render_template("sheets/verdict.html", reading=reading),
        "problem": reading.problem,
        "faultLine": reading.fault_line,
        "clueLines": reading.clue_lines,
        "finished": reading.verdict.finished,
        "view": reading.view,
    }


def for_this_table(table: Table, content: Json) -> Reading:
    """Lines typed earlier, read against the seats and the options as they are now."""
    return Reading.at(
        table, table_sheet(table, content["lines"], time_called=content["time_called"])
    )


def _edited(table: Table, content: Json) -> Json:
    """Applies a pressed mend, insert or remove button. Lines and mends count from 1."""
    lines = list(content["lines"])
    mend, insert, remove = (
        whole_number(request.form.get(n, "")) for n in ("mend", "insert", "remove")
    )
    if insert:
        lines.insert(insert - 1, {})
    if remove:
        del lines[remove - 1 : remove]
    if mend:
        for fix in GAMES[content["game"]].fixes(content)[mend - 1 : mend]:
            name = seat_namer([seat.player.name for seat in table.seats])
            lines, g.mend_applied = fix.lines, WORDS[content["game"]].describe_fix(fix, name)
    return {**content, "lines": lines}
