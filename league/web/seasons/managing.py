from dataclasses import replace

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from league.competition.seasons import SeasonRules
from league.db.models import Season
from league.services.seasons import lifecycle
from league.services.seasons.lifecycle import SeasonSettings
from league.services.standings.seasons import champions
from league.web.events.setting_up import flash_differences, option_forms, submitted_options, tonight
from league.web.plumbing.access import for_organisers
from league.web.plumbing.club import club_names, today
from league.web.plumbing.transactions import attempting, read_row, reader
from league.web.seasons.forms import SeasonForm, season_data
from league.web.widgets.forms import form_page, posted, posted_number, request_key
from league.wording import _

blueprint = Blueprint("season_settings", __name__, url_prefix="/seasons")


@blueprint.route("/new", methods=["GET", "POST"])
@for_organisers
def new() -> ResponseReturnValue:
    form, games = SeasonForm(posted(), data=season_data(_suggestion())), option_forms()
    if (options := submitted_options(form, games)) is not None:
        with attempting() as work:
            season = lifecycle.create_season(work, form.settings(options), request_key())
            return redirect(url_for("seasons.table", season_id=season.id))
    return form_page("seasons/new.html", form=form, option_forms=games)


@blueprint.route("/<int:season_id>/settings", methods=["GET", "POST"])
@for_organisers
def edit(season_id: int) -> ResponseReturnValue:
    season = read_row(Season, season_id)
    form = SeasonForm(posted(), data=season_data(SeasonSettings.of(season)))
    games = option_forms(season)
    based_on = posted_number("based_on") if request.method == "POST" else season.settings_version
    if (options := submitted_options(form, games)) is not None:
        with attempting() as work:
            lifecycle.change_season(work, season_id, form.settings(options), based_on)
            flash(_("The settings are saved."))
            return redirect(url_for("seasons.table", season_id=season_id))
        season = read_row(Season, season_id)
        if based_on != season.settings_version:
            both = form.settings(options), SeasonSettings.of(season)
            flash_differences(form, *map(season_data, both))
            based_on = season.settings_version
    return form_page(
        "seasons/edit.html",
        season=season,
        form=form,
        option_forms=games,
        based_on=based_on,
        champions=champions(reader(), season),
        names=club_names(),
    )


@blueprint.post("/<int:season_id>/night")
@for_organisers
def start_night(season_id: int) -> ResponseReturnValue:
    day = today()
    with attempting() as work:
        event = lifecycle.start_night(work, season_id, day)
        return redirect(url_for("entrants.players", event_id=event.id))
    return redirect(url_for("seasons.table", season_id=season_id))


@blueprint.post("/<int:season_id>/close")
@for_organisers
def close(season_id: int) -> ResponseReturnValue:
    with attempting() as work:
        (lifecycle.reopen_season if "undo" in request.form else lifecycle.close_season)(
            work, season_id
        )
    return redirect(url_for("seasons.table", season_id=season_id))


@blueprint.post("/<int:season_id>/events/<int:event_id>")
@for_organisers
def count_event(season_id: int, event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        lifecycle.count_event(work, season_id, event_id, wanted=bool(posted_number("wanted")))
    return redirect(url_for("event_settings.edit", event_id=event_id, _anchor="seasons"))


@blueprint.post("/<int:season_id>/delete")
@for_organisers
def delete(season_id: int) -> ResponseReturnValue:
    with attempting() as work:
        lifecycle.delete_season(work, season_id)
        flash(_("The season is deleted. Its events are kept."))
    return redirect(url_for("seasons.index"))


def _suggestion() -> SeasonSettings:
    """Like the last season and straight after it, or else this year, played like the last event."""
    night, day = tonight(), today()
    first, last = day.replace(month=1, day=1), day.replace(month=12, day=31)
    settings = SeasonSettings(
        "", night.game, first, last, SeasonRules(), night.starts, {}, night.format, night.scoring
    )
    if before := next(iter(lifecycle.all_seasons(reader())), None):
        first, last = lifecycle.dates_after(before.first_day, before.last_day)
        settings = replace(SeasonSettings.of(before), first_day=first, last_day=last)
    return replace(settings, name=_("Season %(year)s", year=first.year))
