"""Asks whether someone who has gone played their table's game. They or their table can answer."""

from flask import Blueprint, flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from league.services.lookup import load_event, load_table
from league.services.seating.empty_seats import seats_in_doubt, settle_seat
from league.services.work import Work
from league.web.plumbing.access import for_organisers, for_phones
from league.web.plumbing.security import next_page
from league.web.plumbing.transactions import attempting, reader
from league.web.seating.moves import in_a_message
from league.web.widgets.forms import posted_number

blueprint = Blueprint("empty_seats", __name__, url_prefix="/tables/<int:table_id>")


@blueprint.post("/empty-seat")
@for_organisers
def settle(table_id: int) -> ResponseReturnValue:
    event_id = load_table(reader(), table_id, even_taken_back=True).round.event_id
    with attempting() as work:
        _settle(work, table_id, posted_number("player"))
    return redirect(next_page(url_for("desk.desk", event_id=event_id)))


@blueprint.post("/phone/empty-seat")
@for_phones
def settle_at_table(table_id: int) -> ResponseReturnValue:
    with attempting() as work:
        _settle(work, table_id, posted_number("player"))
    return redirect(url_for("room.me", event_id=g.event_id))


def settle_if_answered(work: Work, event_id: int, player_id: int) -> None:
    """For a form by which someone goes. An answer about another table is asked for again."""
    for table, seat in seats_in_doubt(load_event(work.session, event_id)):
        if (seat.player_id, str(table.id)) == (player_id, request.form.get("table")):
            _settle(work, table.id, player_id)


def _settle(work: Work, table_id: int, player_id: int) -> None:
    event = load_table(work.session, table_id, even_taken_back=True).round.event
    if moves := settle_seat(work, table_id, player_id, played=request.form["played"] == "yes"):
        flash(in_a_message(moves, event))
