"""Staff type a table's sheet, or give its places."""

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user

from league.db.models import Table
from league.games import Json
from league.services.lookup import load_event, load_table
from league.services.sheets import results, working
from league.services.sheets.content import table_sheet
from league.services.sheets.results import Basis
from league.services.work import Work
from league.web.plumbing.access import for_staff
from league.web.plumbing.transactions import attempting, reader
from league.web.sheets import typed
from league.web.sheets.places import PlacesForm
from league.web.widgets.forms import posted, status_of_form_page
from league.wording import _
from league.wording.formats import listed

blueprint = Blueprint("entry", __name__, url_prefix="/tables/<int:table_id>")


@blueprint.get("/entry")
@for_staff
def sheet(table_id: int) -> str:
    table = load_table(reader(), table_id)
    if draft := working.draft_to_resume(table, current_user.id):
        return _page(table, draft.content, draft.based_on)
    content = table.sheets[-1].content if table.sheets else table_sheet(table, [])
    return _page(table, content, table.accepted_version)


@blueprint.post("/entry")
@for_staff
def submit(table_id: int) -> ResponseReturnValue:
    action, basis = request.form.get("action"), typed.posted_basis()
    content = typed.save_typed(table_id)
    if action == "places":
        return redirect(url_for(".places", table_id=table_id))
    if "mend_applied" in g:  # shown at once, with the old form behind an Undo button
        return _page(load_table(reader(), table_id), content, basis.version)
    if action not in ("park", "hand_in"):
        return redirect(url_for(".sheet", table_id=table_id))
    with attempting() as work:
        if action == "park":
            working.save_draft(work, table_id, content, basis.version, request.form.get("note", ""))
            flash(_("The sheet is parked, with its note."))
        else:
            results.hand_in(work, table_id, content, basis, request.form.get("reason", ""))
        return _onwards(work, table_id, basis, handed_in=action == "hand_in")
    return _page(load_table(reader(), table_id), content, basis.version), 422


@blueprint.post("/entry/check")
@for_staff
def check(table_id: int) -> ResponseReturnValue:
    return typed.checked(table_id)


@blueprint.post("/entry/discard")
@for_staff
def discard(table_id: int) -> ResponseReturnValue:
    with attempting() as work:
        working.discard_drafts(work, table_id)
    return redirect(url_for(".sheet", table_id=table_id))


@blueprint.route("/places", methods=["GET", "POST"])
@for_staff
def places(table_id: int) -> ResponseReturnValue:
    form = PlacesForm(load_table(reader(), table_id), posted())
    based_on = None
    if request.method == "POST":
        basis = typed.posted_basis()
        based_on = basis.version
        with attempting() as work:
            given, scores = form.read()
            results.hand_in_places(work, table_id, given, basis, form.reason, scores)
            return _onwards(work, table_id, basis, handed_in=True)
    table = load_table(reader(), table_id)
    page = render_template(
        "sheets/places.html",
        event=table.round.event,
        table=table,
        form=form,
        overtaken=based_on not in (None, table.accepted_version),
    )
    return page, status_of_form_page()


def _page(table: Table, content: Json, based_on: int) -> str:
    """If the result changed since `based_on`, the page says how, and then builds on the new one."""
    overtaken = based_on != table.accepted_version
    return render_template(
        "sheets/entry.html",
        event=table.round.event,
        table=table,
        reading=typed.for_this_table(table, content),
        draft=working.draft_to_resume(table, current_user.id),
        overtaken=overtaken,
        differing_line=_first_difference(content, table) if overtaken else None,
    )


def _first_difference(content: Json, table: Table) -> int | None:
    mine, theirs = content["lines"], table.accepted.content["lines"] if table.accepted else []
    lines = range(1, max(len(mine), len(theirs)) + 1)
    return next((line for line in lines if mine[:line] != theirs[:line]), None)


def _onwards(work: Work, table_id: int, basis: Basis, *, handed_in: bool) -> ResponseReturnValue:
    """To the next sheet of the pile. A correction stops to show its result."""
    table = load_table(work.session, table_id)
    if handed_in and (result := table.accepted):
        firsts = listed(
            s.player.name for s in table.seats if result.placings[s.number - 1].place == 1
        )
        flash(_("Table %(table)s is in. First: %(names)s.", table=table.number, names=firsts))
    if handed_in and basis.version:
        return redirect(url_for("results.table", table_id=table.id))
    missing = load_event(work.session, table.round.event_id).missing_tables
    waiting = [t for t in missing if t is not table and not t.open_submissions]
    waiting = [t for t in waiting if not any(draft.parked_for for draft in t.drafts)]
    here = table.round.number, table.number
    waiting.sort(key=lambda other: (other.round.number, other.number) < here)
    if waiting:
        return redirect(url_for(".sheet", table_id=waiting[0].id))
    return redirect(url_for("desk.desk", event_id=table.round.event_id))
