"""Who is in an event, and the organiser's rulings on them."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from league.names.pasted import pasted_names
from league.services.events import entrants, rulings
from league.services.events.entrants import Arrivals, Attendance
from league.services.lookup import load_event
from league.services.players.roster import all_players, rename_player
from league.services.seating.constraints import limits_of
from league.services.seating.drawing import free_players
from league.web.events.entrant_forms import (
    AdjustmentForm,
    DisqualificationForm,
    NamesForm,
    PinForm,
    RenameForm,
)
from league.web.plumbing.access import for_organisers
from league.web.plumbing.chance import new_seed
from league.web.plumbing.security import next_page
from league.web.plumbing.transactions import attempting, reader
from league.web.widgets.forms import (
    Form,
    points,
    posted,
    posted_choice,
    posted_number,
    posted_numbers,
    status_of_form_page,
)
from league.wording import _
from league.wording.formats import listed

blueprint = Blueprint("entrants", __name__, url_prefix="/events/<int:event_id>/players")

_NAMES_IN_A_MESSAGE = 15


@blueprint.route("", methods=["GET", "POST"])
@for_organisers
def players(event_id: int) -> ResponseReturnValue:
    form, ticked = NamesForm(posted()), posted_numbers("ticked")
    if form.is_sent_and_valid():
        names = pasted_names(form.names.data or "")
        with attempting() as work:
            _announce(entrants.add_entrants(work, event_id, names, ticked, seed=new_seed()))
            return redirect(url_for(".players", event_id=event_id))
    event = load_event(reader(), event_id)
    present = event.names
    page = render_template(
        "events/entrants/players.html",
        event=event,
        form=form,
        ticked=ticked,
        entrants=[
            (entrant, entrants.attendance_of(event, entrant))
            for entrant in sorted(event.entrants, key=lambda entrant: entrant.player.name_key)
        ],
        removable=entrants.removable(event),
        others=[player for player in all_players(reader()) if player.id not in present],
        ready=len(free_players(event)) >= limits_of(event).fewest,
    )
    return page, status_of_form_page()


@blueprint.get("/<int:player_id>")
@for_organisers
def player(event_id: int, player_id: int, **refused: Form) -> ResponseReturnValue:
    """`refused` is the one form, if any, that is being shown again with what was typed."""
    event = load_event(reader(), event_id)
    entrant = next((e for e in event.entrants if e.player_id == player_id), None) or abort(404)
    pairs = [{pair.player_id, pair.other_id} for pair in event.kept_apart]
    forms: dict[str, Form] = {
        "rename": RenameForm(prefix="rename", name=entrant.player.name),
        "pin": PinForm(prefix="pin", table=entrant.pinned_table),
        "adjust": AdjustmentForm(prefix="adjust"),
        "disqualify": DisqualificationForm(prefix="disqualify"),
    }
    page = render_template(
        "events/entrants/player.html",
        event=event,
        names=event.names,
        entrant=entrant,
        attendance=entrants.attendance_of(event, entrant),
        apart_from=[other for pair in pairs if player_id in pair for other in pair - {player_id}],
        forms=forms | refused,
    )
    return page, status_of_form_page()


@blueprint.post("/<int:player_id>/attendance")
@for_organisers
def attendance(event_id: int, player_id: int) -> ResponseReturnValue:
    with attempting() as work:
        wanted = posted_choice("attendance", Attendance)
        if change := entrants.set_attendance(work, event_id, player_id, wanted):
            names = load_event(work.session, event_id).names
            for new, old in zip(change.entering, change.leaving, strict=True):
                flash(_("%(new)s takes the seat of %(old)s.", new=names[new], old=names[old]))
    return redirect(next_page(url_for(".players", event_id=event_id)))


@blueprint.post("/<int:player_id>/remove")
@for_organisers
def remove(event_id: int, player_id: int) -> ResponseReturnValue:
    with attempting() as work:
        entrants.remove_entrant(work, event_id, player_id)
    return redirect(url_for(".players", event_id=event_id))


@blueprint.post("/<int:player_id>/name")
@for_organisers
def rename(event_id: int, player_id: int) -> ResponseReturnValue:
    form = RenameForm(request.form, prefix="rename")
    with attempting() as work:
        rename_player(work, player_id, form.name.data or "")
        return _saved(event_id, player_id)
    return player(event_id, player_id, rename=form)


@blueprint.post("/<int:player_id>/pin")
@for_organisers
def pin(event_id: int, player_id: int) -> ResponseReturnValue:
    form = PinForm(request.form, prefix="pin")
    if form.validate():
        with attempting() as work:
            entrants.pin(work, event_id, player_id, form.table.data)
            return _saved(event_id, player_id)
    return player(event_id, player_id, pin=form)


@blueprint.post("/<int:player_id>/apart")
@for_organisers
def keep_apart(event_id: int, player_id: int) -> ResponseReturnValue:
    with attempting() as work:
        apart = "undo" not in request.form
        entrants.keep_apart(work, event_id, player_id, posted_number("other"), apart=apart)
    return redirect(url_for(".player", event_id=event_id, player_id=player_id))


@blueprint.post("/<int:player_id>/adjustments")
@for_organisers
def adjust(event_id: int, player_id: int) -> ResponseReturnValue:
    form = AdjustmentForm(request.form, prefix="adjust")
    if form.validate():
        typed, request_key = form.data, request.form["request_key"][:64]
        amount = abs(points(typed["points"])) * (1 if typed["kind"] == "bonus" else -1)
        with attempting() as work:
            rulings.adjust_points(
                work, event_id, player_id, amount, typed["reason"] or "", request_key
            )
            return _saved(event_id, player_id)
    return player(event_id, player_id, adjust=form)


@blueprint.post("/<int:player_id>/adjustments/<int:adjustment_id>/cancel")
@for_organisers
def cancel_adjustment(event_id: int, player_id: int, adjustment_id: int) -> ResponseReturnValue:
    with attempting() as work:
        rulings.cancel_adjustment(work, event_id, adjustment_id)
    return redirect(url_for(".player", event_id=event_id, player_id=player_id))


@blueprint.post("/<int:player_id>/disqualification")
@for_organisers
def disqualify(event_id: int, player_id: int) -> ResponseReturnValue:
    form = DisqualificationForm(request.form, prefix="disqualify")
    reason = None if "undo" in request.form else form.reason.data or ""
    with attempting() as work:
        rulings.disqualify(work, event_id, player_id, reason)
        return _saved(event_id, player_id)
    return player(event_id, player_id, disqualify=form)


def _saved(event_id: int, player_id: int) -> ResponseReturnValue:
    flash(_("Saved."))
    return redirect(url_for(".player", event_id=event_id, player_id=player_id))


def _announce(arrivals: Arrivals) -> None:
    def some(names: list[str]) -> str:
        # A message travels in a cookie, which has little room.
        rest = len(names) - _NAMES_IN_A_MESSAGE
        more = [_("%(count)s more", count=rest)] if rest > 0 else []
        return listed(names[:_NAMES_IN_A_MESSAGE] + more)

    parts = [
        arrivals.known and _("Added from the club’s list: %(names)s.", names=some(arrivals.known)),
        arrivals.new and _("New to the club: %(names)s.", names=some(arrivals.new)),
        arrivals.already_in and _("Already in: %(names)s.", names=some(arrivals.already_in)),
    ]
    flash(" ".join(part for part in parts if part))
