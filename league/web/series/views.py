"""A series' page, the link that leads to its next night, and “I come every time”."""

from datetime import date, timedelta
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from league.db.models import Series
from league.services.members.sign_ups import is_regular
from league.services.series import lifecycle
from league.services.series.regulars import set_regular
from league.web.members.invitation import Invitation
from league.web.plumbing.access import for_anyone, for_members
from league.web.plumbing.cache import cached, for_this_device
from league.web.plumbing.club import today
from league.web.plumbing.security import next_page
from league.web.plumbing.transactions import attempting, read_row, reader
from league.web.widgets.forms import posted_number
from league.wording.events import describe_rhythm

blueprint = Blueprint("series", __name__)

_MOST_DATES, _A_YEAR = 12, timedelta(days=366)


class Date(NamedTuple):
    day: date
    invitation: Invitation | None = None  # once its night is made


@blueprint.app_template_global()
def rhythm_of(series: Series) -> str:
    return describe_rhythm(series.rhythm, series.first_day)


@blueprint.app_template_global()
def club_series() -> list[Series]:
    return list(lifecycle.all_series(reader()))


@blueprint.app_template_global()
def running_series(game: str) -> list[Series]:
    return [each for each in club_series() if each.game == game and not each.stopped]


@blueprint.get("/series/<int:series_id>")
@for_anyone
@cached
def page(series_id: int) -> str:
    series, device = read_row(Series, series_id), for_this_device()
    device = device if device and device.signs_up else None
    nights = lifecycle.nights_of(reader(), series, today())
    made, last = {each.series_day for each in nights}, max(today(), series.first_day) + _A_YEAR
    dates = [Date(each.day, Invitation(each, device)) for each in nights if each.day >= today()]
    dates += [Date(day) for day in series.dates(today(), last) if day not in made]
    return render_template(
        "series/page.html",
        series=series,
        dates=sorted(dates, key=lambda each: each.day)[:_MOST_DATES],
        is_regular=device and device.holds and is_regular(reader(), series.id, device.player_id),
        may_be_regular=device and device.holds and not series.stopped,
    )


@blueprint.get("/next/<token>")
@for_anyone
def next_night(token: str) -> ResponseReturnValue:
    if (series := reader().scalar(select(Series).filter_by(token=token))) is None:
        return render_template("members/closed.html"), 404
    night = lifecycle.next_night(reader(), series, today())
    if night is None:
        return redirect(url_for(".page", series_id=series.id))
    return redirect(url_for("invitation.by_link", token=night.invitation_token))


@blueprint.post("/series/<int:series_id>/regular")
@for_members
def regular(series_id: int) -> ResponseReturnValue:
    with attempting() as work:
        set_regular(work, series_id, wanted=bool(posted_number("wanted")))
    return redirect(next_page(url_for(".page", series_id=series_id)))
