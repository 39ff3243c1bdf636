"""A table's sheet from a spreadsheet. It becomes a draft, to be looked over and handed in."""

from flask import Blueprint, Response, flash, redirect, url_for
from flask.typing import ResponseReturnValue

from league.exchange.refusal import FileRefused
from league.exchange.sheets.seated import sheet_for_table
from league.exchange.sheets.templates import sheet_template
from league.games import GAMES
from league.services.lookup import load_table
from league.services.sheets import working
from league.services.sheets.content import table_sheet
from league.web.plumbing.access import for_staff
from league.web.plumbing.transactions import attempting, reader
from league.web.widgets.downloads import table_download
from league.web.widgets.uploads import posted_upload, takes_uploads
from league.wording import _

blueprint = Blueprint("sheet_files", __name__)

_SAMPLE_NAMES = "Ana", "Ben", "Chloé", "Dev"


@blueprint.get("/templates/<game:game>/sheet.<any(csv, xlsx):extension>")
@for_staff
def blank_template(game: str, extension: str) -> Response:
    template = sheet_template(game, GAMES[game].default_options, _SAMPLE_NAMES)
    return table_download(template, f"{game} sheet", extension)


@blueprint.get("/tables/<int:table_id>/sheet.<any(csv, xlsx):extension>")
@for_staff
def template(table_id: int, extension: str) -> Response:
    table = load_table(reader(), table_id)
    event, names = table.round.event, [seat.player.name for seat in table.seats]
    title = f"round {table.round.number} table {table.number}"
    return table_download(sheet_template(event.game, event.options, names), title, extension)


@blueprint.post("/tables/<int:table_id>/file")
@for_staff
@takes_uploads
def upload(table_id: int) -> ResponseReturnValue:
    table = load_table(reader(), table_id)
    names, version = [seat.player.name for seat in table.seats], table.accepted_version
    try:
        lines, time_called = sheet_for_table(posted_upload().content, table.round.event.game, names)
    except FileRefused as refusal:
        flash(str(refusal), "error")
    else:
        content = table_sheet(table, lines, time_called=time_called)
        with attempting() as work:
            working.save_draft(work, table_id, content, version)
            flash(_("The file is read. Check the lines, then hand them in."))
    return redirect(url_for("entry.sheet", table_id=table_id))
