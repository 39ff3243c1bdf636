"""Pages to print."""

from dataclasses import replace

from flask import Blueprint, abort, render_template

from league.db.models import Event, Round, Table
from league.games.paper import PAPERS
from league.photos.label import Label
from league.services.lookup import load_event
from league.services.photos.labels import label_of
from league.services.seating.constraints import limits_of
from league.services.standings.history import recorded_results
from league.web.plumbing.access import for_staff
from league.web.plumbing.transactions import reader
from league.web.room.leaves import Leaf, blank_title, options_in_words
from league.web.room.qr import qr_code, room_link
from league.wording import _, formats

blueprint = Blueprint("paper", __name__, url_prefix="/events/<int:event_id>/print")


@blueprint.get("/rounds/<int:number>/sheets")
@for_staff
def sheets(event_id: int, number: int) -> str:
    event = load_event(reader(), event_id)
    tables = [table for table in _round(event, number).tables if table.voided_for is None]
    leaves = [leaf for table in tables for leaf in _leaves(event, table, table.names)]
    return render_template("room/paper/sheets.html", event=event, leaves=leaves)


@blueprint.get("/blank")
@for_staff
def blank(event_id: int) -> str:
    """With a seat to spare, for a table that is one larger than planned."""
    event = load_event(reader(), event_id)
    seats = min(max(event.format.table_size + 1, 6), limits_of(event).most)
    leaves = _leaves(event, None, [""] * seats)
    return render_template("room/paper/sheets.html", event=event, leaves=leaves)


@blueprint.get("/rounds/<int:number>/seating")
@for_staff
def seating(event_id: int, number: int) -> str:
    event = load_event(reader(), event_id)
    return render_template("room/paper/seating.html", event=event, round=_round(event, number))


@blueprint.get("/standings")
@for_staff
def standings(event_id: int) -> str:
    event = load_event(reader(), event_id)
    results = recorded_results(reader(), event)
    return render_template("room/paper/standings.html", event=event, results=results)


@blueprint.get("/room")
@for_staff
def poster(event_id: int) -> str:
    return render_template("room/paper/poster.html", event=load_event(reader(), event_id))


def _leaves(event: Event, table: Table | None, names: list[str]) -> list[Leaf]:
    label = label_of(table) if table else Label.blank(event.game, event.options, len(names))
    about = [
        event.name,
        formats.day(event.day),
        *options_in_words(label, event.options),
        _("Seat 1 starts."),
    ]
    if table is None:
        title, link, no_code = blank_title(), None, _("No code: a blank sheet has no table.")
    else:
        title, link, no_code = table.title, room_link(event, table), _why_no_code(event)
    code = qr_code(link) if link else None
    return [
        Leaf(replace(label, page=page), event.options, names, title, about, code, no_code)
        for page in range(PAPERS[event.game].pages(event.options, len(names)))
    ]


def _why_no_code(event: Event) -> str:
    if event.finished_at:
        return _("No code: the event is finished.")
    return _("No code: phones cannot reach this computer. Let them in from the desk.")


def _round(event: Event, number: int) -> Round:
    return next((round_ for round_ in event.rounds if round_.number == number), None) or abort(404)
