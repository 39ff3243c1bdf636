"""Players' phones: getting in, their own page, and what staff see of them."""

import secrets
from dataclasses import dataclass

from flask import Blueprint, abort, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user

from league.db.models import Entrant, Event, Submission, Table
from league.services.events import entrants
from league.services.events.entrants import Attendance
from league.services.lookup import found, load_event, load_table
from league.services.players.roster import all_players
from league.services.ratings.history import recorded_results
from league.services.room import phones
from league.services.room.watching import news_for_table
from league.services.sheets import submissions
from league.services.sheets.submissions import Awaits
from league.web.plumbing.access import for_anyone, for_organisers, for_phones, for_staff, my_phone
from league.web.plumbing.chance import new_seed
from league.web.plumbing.security import next_page
from league.web.plumbing.transactions import attempting, reader
from league.web.sheets.claims import Claim
from league.web.widgets.forms import posted_choice, status_of_form_page
from league.wording import _

blueprint = Blueprint("room", __name__)


@dataclass(frozen=True)
class MyTable:
    """With the result sent from it that concerns this player most: their own, or else the first."""

    table: Table
    turned_down: Submission | None
    sent: Submission | None = None
    claim: Claim | None = None
    awaits: Awaits | None = None

    @classmethod
    def of(cls, table: Table, player_id: int) -> "MyTable":
        if not table.open_submissions:
            return cls(table, submissions.last_turned_down(table))
        sent = min(table.open_submissions, key=lambda each: each.player_id != player_id)
        return cls(table, None, sent, Claim.sent(table, sent), submissions.awaits(table, sent))


@blueprint.route("/room/<token>", methods=["GET", "POST"])
@blueprint.route("/room/<token>/<int:table_id>", methods=["GET", "POST"])
@for_anyone
def enter(token: str, table_id: int | None = None) -> ResponseReturnValue:
    """Where every QR code leads. A scoresheet's also says which table it is."""
    room = phones.event_in_room(reader(), token)
    if room is None:
        return render_template("room/closed.html"), 404
    event_id = room.id
    session.permanent = True
    device = session.setdefault("device", secrets.token_urlsafe())
    if request.method == "POST":
        with attempting() as work:
            phones.claim_name(work, token, device, request.form["name"], seed=new_seed())
            return redirect(request.path)
    event, phone = load_event(reader(), event_id), my_phone(event_id)
    table = next((t for round_ in event.rounds for t in round_.tables if t.id == table_id), None)
    if table and phone and phone.player_id in table.player_ids and table.is_missing:
        return redirect(url_for("phone_entry.sheet", table_id=table.id))
    if table and (phone or current_user.is_authenticated):
        endpoint = "entry.sheet" if current_user.is_authenticated else "results.table"
        return redirect(url_for(endpoint, table_id=table.id))
    if phone:
        return redirect(url_for(".me", event_id=event_id))
    taken, expected = (
        {each.player_id for each in event.phones},
        table.player_ids if table else event.names,
    )
    free = [player for player in all_players(reader()) if player.id not in taken]
    page = render_template(
        "room/enter.html",
        event=event,
        table=table,
        expected=[player for player in free if player.id in expected],
        others=[player for player in free if player.id not in expected],
    )
    return page, status_of_form_page()


@blueprint.get("/events/<int:event_id>/me")
@for_phones
def me(event_id: int) -> str:
    """A whole room asks for this at every result, so it loads their tables and not the event."""
    event = found(reader().get(Event, event_id))
    if g.player_id is None:
        return render_template("room/waiting.html", event=event, phone=my_phone(event_id))
    entrant, results = (
        reader().get_one(Entrant, (event_id, g.player_id)),
        recorded_results(reader(), event),
    )
    tables = [load_table(reader(), each.id) for each in results.tables_awaiting(g.player_id)]
    return render_template(
        "room/me.html",
        event=event,
        entrant=entrant,
        attendance=entrants.attendance_of(event, entrant),
        row=results.standing_of(g.player_id),
        players=len(results.lots),
        news=news_for_table(reader(), event_id, tables[0].id) if tables else None,
        my_tables=[MyTable.of(table, g.player_id) for table in tables],
    )


@blueprint.post("/events/<int:event_id>/me/attendance")
@for_phones
def my_attendance(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        player_id = g.player_id or abort(403)
        entrants.set_attendance(work, event_id, player_id, posted_choice("attendance", Attendance))
    return redirect(url_for(".me", event_id=event_id))


@blueprint.get("/events/<int:event_id>/phones")
@for_staff
def all_phones(event_id: int) -> str:
    event = load_event(reader(), event_id)
    return render_template("room/phones.html", event=event, names=event.names)


@blueprint.post("/events/<int:event_id>/phones/<int:phone_id>/approve")
@for_staff
def approve(event_id: int, phone_id: int) -> ResponseReturnValue:
    with attempting() as work:
        phones.approve_name(work, event_id, phone_id, seed=new_seed())
    return redirect(next_page(url_for(".all_phones", event_id=event_id)))


@blueprint.post("/events/<int:event_id>/phones/<int:phone_id>/release")
@for_staff
def release(event_id: int, phone_id: int) -> ResponseReturnValue:
    with attempting() as work:
        phones.release_phone(work, event_id, phone_id)
    return redirect(next_page(url_for(".all_phones", event_id=event_id)))


@blueprint.post("/events/<int:event_id>/room-link")
@for_organisers
def replace_link(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        phones.replace_room_link(work, event_id, request.form["old"])
        flash(_("The room has a new link. Codes printed before now no longer work."))
    return redirect(url_for(".all_phones", event_id=event_id))
