"""The parts of pages that follow a game line by line. None of them is public."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import selectinload

from league.db.models import Table
from league.services.lookup import load_table, missing_tables
from league.services.room import watching
from league.services.sheets import working
from league.web.plumbing.access import for_phones, for_staff
from league.web.plumbing.transactions import attempting, reader
from league.web.sheets.reading import Reading

blueprint = Blueprint("watching", __name__)


@blueprint.app_template_global()
def game_so_far(table: Table) -> Reading:
    return Reading.at(table, working.current(table))


@blueprint.get("/tables/<int:table_id>/phone/watch")
@for_phones
def my_table(table_id: int) -> str:
    return render_template("room/watch.html", table=load_table(reader(), table_id))


@blueprint.get("/tables/<int:table_id>/watch")
@for_staff
def on_show(table_id: int) -> str:
    return render_template("room/on_show.html", table=load_table(reader(), table_id))


@blueprint.get("/events/<int:event_id>/progress")
@for_staff
def progress(event_id: int) -> str:
    parts = Table.seats, Table.sheets, Table.submissions, Table.working
    tables = missing_tables(reader(), event_id, *map(selectinload, parts))
    return render_template("desk/progress.html", tables=tables)


@blueprint.post("/tables/<int:table_id>/feature")
@for_staff
def feature(table_id: int) -> ResponseReturnValue:
    event_id = load_table(reader(), table_id).round.event_id
    with attempting() as work:
        watching.feature_table(work, table_id, featured="undo" not in request.form)
    return redirect(url_for("desk.desk", event_id=event_id))
