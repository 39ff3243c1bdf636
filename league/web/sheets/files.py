"""A table's sheet from a spreadsheet. It goes on the working sheet, to be checked and handed in."""

from flask import Blueprint, Response, flash, redirect, url_for
from flask.typing import ResponseReturnValue

from league.exchange.refusal import FileRefused
from league.exchange.sheets.seated import sheet_for_table
from league.exchange.sheets.templates import sheet_template
from league.games import GAMES
from league.services.events.lifecycle import usual_options
from league.services.lookup import load_table
from league.services.sheets import working
from league.services.sheets.content import table_sheet
from league.web.games.typed import optional_number
from league.web.plumbing.access import for_staff
from league.web.plumbing.transactions import changing, reader
from league.web.plumbing.uploads import posted_upload, takes_uploads
from league.web.widgets.downloads import table_download
from league.wording import _

blueprint = Blueprint("sheet_files", __name__)

_SAMPLE_NAMES = "Ana", "Ben", "Chloé", "Dev"


@blueprint.get("/templates/<game:game>/sheet.<any(csv, xlsx):extension>")
@for_staff
def blank_template(game: str, extension: str) -> Response:
    options = usual_options(reader(), game) or GAMES[game].default_options
    template = sheet_template(game, options, _SAMPLE_NAMES)
    return table_download(template, f"{game} sheet", extension)


@blueprint.get("/tables/<int:table_id>/sheet.<any(csv, xlsx):extension>")
@for_staff
def template(table_id: int, extension: str) -> Response:
    table = load_table(reader(), table_id)
    event, names = table.round.event, table.names
    title = f"round {table.round.number} table {table.number}"
    return table_download(sheet_template(event.game, event.options, names), title, extension)


@blueprint.post("/tables/<int:table_id>/file")
@for_staff
@takes_uploads
def upload(table_id: int) -> ResponseReturnValue:
    table, shown = load_table(reader(), table_id), None
    try:
        lines, called = sheet_for_table(
            posted_upload().content, table.round.event.game, table.names
        )
        content = table_sheet(table, lines, time_called=called)
        with changing() as work:
            if working.replace(work, table_id, content, optional_number("version")):
                flash(_("The file is read. Check the score, then hand it in."))
                shown = load_table(work.session, table_id).working_version
            else:
                flash(
                    _(
                        "The sheet has just changed on another screen, so the file’s score is "
                        "under “Earlier "
                        "versions”."
                    ),
                    "error",
                )
    except FileRefused as refusal:
        flash(str(refusal), "error")
    return redirect(url_for("entry.sheet", table_id=table_id, version=shown))
