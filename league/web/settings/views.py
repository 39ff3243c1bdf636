import secrets
from dataclasses import replace
from datetime import UTC, datetime

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from league.competition.format import Format
from league.competition.points import Scoring
from league.db.models import Event
from league.games import DEFAULT_GAME, GAMES
from league.services import events
from league.services.events import Settings
from league.services.lookup import load_event
from league.web.access import for_organisers
from league.web.forms import posted, posted_number, status_of_form_page
from league.web.games import PADS
from league.web.games.pad import OptionsForm
from league.web.settings.forms import EventForm, form_data
from league.web.templating import club_time
from league.web.transactions import attempting, reader
from league.wording import _, formats

blueprint = Blueprint("settings", __name__, url_prefix="/events")


@blueprint.route("/new", methods=["GET", "POST"])
@for_organisers
def new_event() -> ResponseReturnValue:
    suggested = _suggestion()
    form, option_forms = EventForm(posted(), data=form_data(suggested)), _option_forms()
    request_key = request.form.get("request_key", "")[:64] or secrets.token_urlsafe()
    if settings := _submitted(form, option_forms):
        with attempting() as work:
            event = events.create_event(work, settings, request_key)
            return redirect(url_for("entrants.players", event_id=event.id))
    page = render_template(
        "settings/new.html",
        form=form,
        option_forms=option_forms,
        suggested=suggested,
        request_key=request_key,
    )
    return page, status_of_form_page()


@blueprint.route("/<int:event_id>/settings", methods=["GET", "POST"])
@for_organisers
def edit(event_id: int) -> ResponseReturnValue:
    event = load_event(reader(), event_id)
    form, option_forms = (
        EventForm(posted(), data=form_data(Settings.of(event))),
        _option_forms(event),
    )
    based_on = posted_number("based_on") if request.method == "POST" else event.settings_version
    if settings := _submitted(form, option_forms):
        with attempting() as work:
            events.change_settings(work, event_id, settings, based_on)
            flash(_("The settings are saved."))
            return redirect(url_for("desk.desk", event_id=event_id))
        event = load_event(reader(), event_id)
        if based_on != event.settings_version:
            _flash_differences(form, settings, Settings.of(event))
            based_on = event.settings_version
    page = render_template(
        "settings/edit.html",
        event=event,
        form=form,
        option_forms=option_forms,
        based_on=based_on,
        can_delete=events.can_delete(event),
    )
    return page, status_of_form_page()


@blueprint.post("/<int:event_id>/delete")
@for_organisers
def delete(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        events.delete_event(work, event_id)
        flash(_("The event is deleted."))
    return redirect(url_for("home.front"))


def _suggestion() -> Settings:
    """Tonight, played like the last time."""
    now = club_time(datetime.now(UTC))
    last = events.latest_event(reader())
    return Settings(
        name=_("Club night, %(date)s", date=formats.day(now.date(), "d MMMM")),
        game=last.game if last else DEFAULT_GAME,
        day=now.date(),
        starts=now.time().replace(second=0, microsecond=0),
        options={},
        format=replace(last.format, tables=None) if last else Format(),
        scoring=last.scoring if last else Scoring(),
    )


def _option_forms(event: Event | None = None) -> dict[str, OptionsForm]:
    forms = {}
    for game in GAMES:
        model = event if event and event.game == game else events.latest_event(reader(), game)
        forms[game] = PADS[game].options_form(
            posted(), prefix=game, data=model.options if model else None
        )
    return forms


def _submitted(form: EventForm, option_forms: dict[str, OptionsForm]) -> Settings | None:
    if request.method != "POST":
        return None
    options_form = option_forms.get(form.game.data)
    if all([form.validate(), options_form and options_form.validate()]) and options_form:
        return form.settings(options_form.options())
    flash(_("Nothing was saved yet: see the marked fields below."), "error")
    return None


def _flash_differences(form: EventForm, mine: Settings, stored: Settings) -> None:
    typed, saved = form_data(mine), form_data(stored)
    labels = [_(str(field.label.text)) for field in form if typed[field.name] != saved[field.name]]
    labels += [_("Game options")] * (mine.options != stored.options)
    message = _(
        "Yours differ from theirs in: %(fields)s. Save again to keep yours.",
        fields=formats.listed(labels),
    )
    flash(message, "error")
