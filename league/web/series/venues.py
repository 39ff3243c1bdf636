"""The club's venues, and their table cards."""

from datetime import UTC, datetime

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from league.db.models import Venue
from league.services.club import venues
from league.services.series.cards import rooms_open_at
from league.web.plumbing.access import for_anyone, for_organisers
from league.web.plumbing.transactions import attempting, read_row, reader
from league.web.series.forms import VenueForm
from league.web.widgets.forms import form_page, posted
from league.wording import _

blueprint = Blueprint("venues", __name__)


@blueprint.route("/venues", methods=["GET", "POST"])
@for_organisers
def index() -> ResponseReturnValue:
    form = VenueForm(posted())
    return _saved(form, None) or form_page("series/venues.html", form=form)


@blueprint.route("/venues/<int:venue_id>", methods=["GET", "POST"])
@for_organisers
def edit(venue_id: int) -> ResponseReturnValue:
    form = VenueForm(posted(), obj=read_row(Venue, venue_id))
    return _saved(form, venue_id) or form_page(
        "series/venue.html",
        form=form,
        venue=read_row(Venue, venue_id),
        is_in_use=venues.is_in_use(reader(), venue_id),
    )


@blueprint.post("/venues/<int:venue_id>/delete")
@for_organisers
def delete(venue_id: int) -> ResponseReturnValue:
    with attempting() as work:
        venues.delete_venue(work, venue_id)
    return redirect(url_for(".index"))


@blueprint.get("/venues/<int:venue_id>/cards")
@for_organisers
def cards(venue_id: int) -> str:
    return render_template("series/cards.html", venue=read_row(Venue, venue_id))


@blueprint.post("/venues/<int:venue_id>/cards")
@for_organisers
def replace_cards(venue_id: int) -> ResponseReturnValue:
    with attempting() as work:
        venues.replace_cards(work, venue_id, request.form["old"])
        flash(_("The old cards no longer work. Print new ones."))
    return redirect(url_for(".edit", venue_id=venue_id))


@blueprint.get("/at/<token>")
@for_anyone
def card(token: str) -> ResponseReturnValue:
    venue = reader().scalar(select(Venue).filter_by(cards_token=token))
    rooms = rooms_open_at(reader(), venue, datetime.now(UTC)) if venue else []
    if len(rooms) == 1:
        return redirect(url_for("check_in.enter", token=rooms[0].room_token))
    return render_template("series/card.html", venue=venue, rooms=rooms), 200 if venue else 404


def _saved(form: VenueForm, venue_id: int | None) -> ResponseReturnValue | None:
    if form.is_sent_and_valid():
        with attempting() as work:
            venues.save_venue(work, venue_id, venues.VenueSettings(**form.data))
            flash(_("Saved."))
            return redirect(url_for(".index"))
    return None
