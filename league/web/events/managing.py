"""Creating an event, changing how it is played, and deleting it."""

from collections.abc import Sequence

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import escape

from league.competition.kinds import SETTINGS
from league.db.models import Venue
from league.services.club.venues import all_venues
from league.services.events import lifecycle
from league.services.events.lifecycle import Settings
from league.services.lookup import load_event
from league.web.events.forms import EventForm, PlayForm, form_data
from league.web.events.setting_up import flash_differences, option_forms, submitted_options, tonight
from league.web.plumbing.access import for_organisers
from league.web.plumbing.transactions import attempting, reader
from league.web.widgets.forms import form_page, posted, posted_number, request_key
from league.wording import _
from league.wording.events import foretell

blueprint = Blueprint("event_settings", __name__, url_prefix="/events")
blueprint.add_app_template_global(foretell)
blueprint.add_app_template_global(lambda: SETTINGS, "kinds_of_night")


@blueprint.app_template_global()
def club_venues() -> Sequence[Venue]:
    return all_venues(reader())


@blueprint.get("/summary")
@for_organisers
def summary() -> str:
    course = PlayForm(request.args).typed_course()
    return escape(foretell(course) if course else "")


@blueprint.route("/new", methods=["GET", "POST"])
@for_organisers
def new_event() -> ResponseReturnValue:
    form, games = EventForm(posted(), data=form_data(tonight())), option_forms()
    if (options := submitted_options(form, games)) is not None:
        with attempting() as work:
            event = lifecycle.create_event(work, form.settings(options), request_key())
            return redirect(url_for("entrants.players", event_id=event.id))
    return form_page("events/new.html", form=form, option_forms=games)


@blueprint.route("/<int:event_id>/settings", methods=["GET", "POST"])
@for_organisers
def edit(event_id: int) -> ResponseReturnValue:
    event = load_event(reader(), event_id)
    form, games = EventForm(posted(), data=form_data(Settings.of(event))), option_forms(event)
    based_on = posted_number("based_on") if request.method == "POST" else event.settings_version
    if (options := submitted_options(form, games)) is not None:
        with attempting() as work:
            lifecycle.change_settings(work, event_id, form.settings(options), based_on)
            flash(_("The settings are saved."))
            return redirect(url_for("desk.desk", event_id=event_id))
        event = load_event(reader(), event_id)
        if based_on != event.settings_version:
            flash_differences(
                form, form_data(form.settings(options)), form_data(Settings.of(event))
            )
            based_on = event.settings_version
    return form_page(
        "events/edit.html",
        event=event,
        form=form,
        option_forms=games,
        based_on=based_on,
        can_delete=lifecycle.can_delete(event),
    )


@blueprint.post("/<int:event_id>/delete")
@for_organisers
def delete(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        lifecycle.delete_event(work, event_id)
        flash(_("The event is deleted."))
    return redirect(url_for("home.front"))
