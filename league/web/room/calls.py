"""A table calls staff, staff answer, and staff post a notice."""

from flask import Blueprint, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from league.services.lookup import load_table
from league.services.room import calls
from league.web.plumbing.access import for_phones, for_staff
from league.web.plumbing.security import next_page
from league.web.plumbing.transactions import attempting, reader

blueprint = Blueprint("calls", __name__)


@blueprint.post("/tables/<int:table_id>/phone/call")
@for_phones
def call(table_id: int) -> ResponseReturnValue:
    with attempting() as work:
        calls.call_staff(work, table_id, calling="undo" not in request.form)
    return redirect(url_for("room.me", event_id=g.event_id))


@blueprint.post("/tables/<int:table_id>/answered")
@for_staff
def answered(table_id: int) -> ResponseReturnValue:
    event_id = load_table(reader(), table_id).round.event_id
    with attempting() as work:
        calls.call_staff(work, table_id, calling=False)
    return redirect(next_page(url_for("desk.desk", event_id=event_id)))


@blueprint.post("/events/<int:event_id>/notice")
@for_staff
def notice(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        calls.post_notice(work, event_id, request.form["notice"])
    return redirect(next_page(url_for("desk.desk", event_id=event_id)))
