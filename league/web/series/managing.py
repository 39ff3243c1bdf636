"""Setting a series up, changing it, and skipping its dates."""

from datetime import date, time

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from league.competition.kinds import USUAL_FORMAT
from league.competition.recurrence import Period, Rhythm
from league.db.models import Series
from league.services.seasons.renewing import ensure_season
from league.services.series import lifecycle
from league.services.series.lifecycle import SeriesSettings
from league.web.events.setting_up import flash_differences, option_forms, submitted_options, tonight
from league.web.plumbing.access import for_organisers
from league.web.plumbing.club import today
from league.web.plumbing.transactions import attempting, read_row, reader
from league.web.seasons.views import has_seasons
from league.web.series.forms import SeriesForm, series_data
from league.web.widgets.forms import form_page, posted, posted_number, request_key
from league.wording import _

blueprint = Blueprint("series_settings", __name__, url_prefix="/series")

_EVENING = time(19, 30)


@blueprint.route("/new", methods=["GET", "POST"])
@for_organisers
def new() -> ResponseReturnValue:
    night = tonight()
    play = night.options, USUAL_FORMAT, night.scoring
    suggested = SeriesSettings("", night.game, today(), Rhythm.WEEKLY, _EVENING, *play)
    data = series_data(suggested) | {"yearly": not has_seasons()}
    form, games = SeriesForm(posted(), data=data), option_forms()
    if (options := submitted_options(form, games)) is not None:
        with attempting() as work:
            series = lifecycle.create_series(work, form.settings(options), request_key())
            for period, wanted in (Period.YEAR, form.yearly), (Period.MONTH, form.monthly):
                if wanted.data:
                    ensure_season(work, period, series, series.first_day)
            flash(_("The series is set up. On each night, open its desk and press Start."))
            return _to_its_page(series.id)
    return form_page("series/settings.html", form=form, option_forms=games, series=None)


@blueprint.route("/<int:series_id>/settings", methods=["GET", "POST"])
@for_organisers
def edit(series_id: int) -> ResponseReturnValue:
    series = read_row(Series, series_id)
    if (since := _since(series)) is None:
        return _to_its_page(series_id)
    shown = lifecycle.settings_from(reader(), series, since)
    form, games = SeriesForm(posted(), data=series_data(shown)), option_forms(shown)
    based_on = posted_number("based_on") if request.method == "POST" else series.settings_version
    if (options := submitted_options(form, games)) is not None:
        with attempting() as work:
            lifecycle.change_series(work, series_id, form.settings(options), since, based_on)
            flash(_("The settings are saved."))
            return _to_its_page(series_id)
        series = read_row(Series, series_id)
        if based_on != series.settings_version:
            both = form.settings(options), lifecycle.settings_from(reader(), series, since)
            flash_differences(form, *map(series_data, both))
            based_on = series.settings_version
    page = {"series": series, "since": since, "based_on": based_on}
    return form_page("series/settings.html", form=form, option_forms=games, **page)


@blueprint.post("/<int:series_id>/skip")
@for_organisers
def skip(series_id: int) -> ResponseReturnValue:
    with attempting() as work:
        day = _day(request.form.get("day", ""))
        lifecycle.set_skipped(work, series_id, day, skipped="undo" not in request.form)
    return _to_its_page(series_id)


@blueprint.post("/<int:series_id>/stop")
@for_organisers
def stop(series_id: int) -> ResponseReturnValue:
    with attempting() as work:
        lifecycle.set_stopped(work, series_id, stopped="undo" not in request.form)
    return _to_its_page(series_id)


@blueprint.post("/<int:series_id>/link")
@for_organisers
def replace_link(series_id: int) -> ResponseReturnValue:
    with attempting() as work:
        lifecycle.replace_link(work, series_id, request.form["old"])
    return _to_its_page(series_id)


@blueprint.get("/<int:series_id>/poster")
@for_organisers
def poster(series_id: int) -> str:
    return render_template("series/poster.html", series=read_row(Series, series_id))


def _since(series: Series) -> date | None:
    """The date asked for, or else that of its next night that has not begun."""
    if asked := request.values.get("since"):
        return _day(asked)
    made = [e.series_day for e in lifecycle.nights_of(reader(), series, today()) if e.is_coming]
    later = series.dates(today(), max(today(), series.first_day) + lifecycle.AHEAD)
    return min(filter(None, made or later), default=None)


def _day(written: str) -> date:
    try:
        day = date.fromisoformat(written)
    except ValueError:
        abort(400)
    return day if 1900 < day.year < 2200 else abort(400)


def _to_its_page(series_id: int) -> ResponseReturnValue:
    return redirect(url_for("series.page", series_id=series_id))
