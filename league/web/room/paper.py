"""Pages to print."""

from flask import Blueprint, abort, render_template

from league.db.models import Event, Round
from league.services.lookup import load_event
from league.services.ratings.history import recorded_results
from league.services.seating.constraints import limits_of
from league.services.sheets.content import blank_sheet
from league.web.plumbing.access import for_staff
from league.web.plumbing.transactions import reader
from league.web.sheets.reading import Reading

blueprint = Blueprint("paper", __name__, url_prefix="/events/<int:event_id>/print")


@blueprint.get("/rounds/<int:number>/sheets")
@for_staff
def sheets(event_id: int, number: int) -> str:
    event = load_event(reader(), event_id)
    tables = [table for table in _round(event, number).tables if table.voided_for is None]
    pages = [(t, Reading.at(t, blank_sheet(event, len(t.seats)))) for t in tables]
    return render_template("room/paper/sheets.html", event=event, pages=pages)


@blueprint.get("/blank")
@for_staff
def blank(event_id: int) -> str:
    """With a seat to spare, for a table that is one larger than planned."""
    event = load_event(reader(), event_id)
    seats = min(max(event.format.table_size + 1, 6), limits_of(event).most)
    pages = [(None, Reading.of(blank_sheet(event, seats), [""] * seats))]
    return render_template("room/paper/sheets.html", event=event, pages=pages)


@blueprint.get("/rounds/<int:number>/seating")
@for_staff
def seating(event_id: int, number: int) -> str:
    event = load_event(reader(), event_id)
    return render_template("room/paper/seating.html", event=event, round=_round(event, number))


@blueprint.get("/standings")
@for_staff
def standings(event_id: int) -> str:
    event = load_event(reader(), event_id)
    rows = recorded_results(reader(), event).standings
    return render_template("room/paper/standings.html", event=event, names=event.names, rows=rows)


@blueprint.get("/room")
@for_staff
def poster(event_id: int) -> str:
    return render_template("room/paper/poster.html", event=load_event(reader(), event_id))


def _round(event: Event, number: int) -> Round:
    return next((round_ for round_ in event.rounds if round_.number == number), None) or abort(404)
