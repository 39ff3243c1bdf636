"""A player types their own table's sheet, or confirms a neighbour's."""

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from league.services.lookup import load_table
from league.services.sheets import submissions
from league.services.sheets.content import table_sheet
from league.web.plumbing.access import for_phones
from league.web.plumbing.transactions import attempting, reader
from league.web.sheets import typed
from league.web.widgets.forms import request_key

blueprint = Blueprint("phone_entry", __name__, url_prefix="/tables/<int:table_id>/phone")


@blueprint.get("")
@for_phones
def sheet(table_id: int) -> str:
    """Goes on from their own draft, or else from the sheet that they would be disputing."""
    table = load_table(reader(), table_id)
    draft = next((each for each in table.drafts if each.player_id == g.player_id), None)
    waiting = sorted(table.open_submissions, key=lambda each: each.player_id != g.player_id)
    start = draft or (waiting[0] if waiting else table.accepted)
    return render_template(
        "sheets/phone_entry.html",
        event=table.round.event,
        table=table,
        reading=typed.for_this_table(table, start.content if start else table_sheet(table, [])),
    )


@blueprint.post("")
@for_phones
def submit(table_id: int) -> ResponseReturnValue:
    content = typed.save_typed(table_id)
    if "mend_applied" in g:
        return sheet(table_id)
    if request.form.get("action") != "hand_in":
        return redirect(url_for(".sheet", table_id=table_id))
    with attempting() as work:
        submissions.submit(work, table_id, content, typed.posted_basis(), request_key())
        return redirect(url_for("room.me", event_id=g.event_id))
    return sheet(table_id), 422


@blueprint.post("/check")
@for_phones
def check(table_id: int) -> ResponseReturnValue:
    return typed.checked(table_id)


@blueprint.post("/confirm/<int:submission_id>")
@for_phones
def confirm(table_id: int, submission_id: int) -> ResponseReturnValue:
    with attempting() as work:
        submissions.confirm(work, table_id, submission_id)
    return redirect(url_for("room.me", event_id=g.event_id))
