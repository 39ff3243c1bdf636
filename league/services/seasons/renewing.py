"""A season that renews itself: it closes, and the next one opens."""

import re
from dataclasses import replace
from datetime import date

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.competition.recurrence import Period, period_after, period_around
from league.competition.seasons import SeasonRules
from league.db.models import Event, Season, Series
from league.names.spelling import LONGEST_NAME
from league.services.lookup import the_club
from league.services.seasons.lifecycle import (
    SeasonSettings,
    all_seasons,
    close_season,
    create_season,
)
from league.services.work import Work
from league.wording import _, formats, speaking

_THEN = " then "  # in a request key
_LABELS = {Period.MONTH: "LLLL y", Period.QUARTER: "QQQ y", Period.YEAR: "y"}


def events_taken(session: Session, season: Season) -> list[Event]:
    near = Event.day.between(season.first_day, season.last_day) | Event.id.in_(season.put_in or ())
    return list(
        filter(season.takes, session.scalars(select(Event).where(Event.game == season.game, near)))
    )


def close(work: Work, season_id: int) -> None:
    """Its finale, and friendly games that nobody finished, do not hold it up."""
    season = work.session.get_one(Season, season_id)
    for event in events_taken(work.session, season):
        if not event.finished_at:
            season.count(event, wanted=False)
    close_season(work, season_id)
    open_the_next(work, season_id)


def open_the_next(work: Work, season_id: int) -> None:
    season = work.session.get_one(Season, season_id)
    if season.is_followed or not season.renews:
        return
    today = work.now.astimezone(the_club(work.session).zone).date()
    first, last = period_after(season.renews, season.last_day, today)
    season.is_followed = True
    if any(_follows(other, season, first) for other in all_seasons(work.session)):
        return
    with speaking(season.language):
        name = _next_name(season, season.renews, first, last)
        following = replace(SeasonSettings.of(season), name=name, first_day=first, last_day=last)
        create_season(work, following, f"{season.request_key.partition(_THEN)[0]}{_THEN}{first}")


def ensure_season(work: Work, period: Period, series: Series, day: date) -> None:
    """For the whole club, unless it has one like it. It is played as the series is."""
    first, last = period_around(period, day)
    for other in all_seasons(work.session):
        is_alike = (other.renews is period and other.first_day <= first) or (
            other.first_day,
            other.last_day,
        ) == (first, last)
        if is_alike and other.is_for_all and other.game == series.game and not other.closed_at:
            return
    label = _label(period, first, last)
    name = (
        _("Season %(year)s", year=label)
        if period is Period.YEAR
        else _("Cup of %(month)s", month=label)
    )
    play = series.starts, series.options, series.format, series.scoring
    settings = SeasonSettings(name, series.game, first, last, SeasonRules(), *play, renews=period)
    create_season(work, settings, f"{series.request_key}/{period}")


def _follows(other: Season, season: Season, first: date) -> bool:
    same = "game", "renews", "series_ids", "venue_ids", "rules"
    is_alike = all(getattr(other, name) == getattr(season, name) for name in same)
    return is_alike and other.first_day == first and not _is_renewal(other)


def _is_renewal(season: Season) -> bool:
    """Two that have renewed side by side are meant to be two."""
    return _THEN in season.request_key


def _label(period: Period, first: date, last: date) -> str:
    is_astride = period is Period.YEAR and first.year != last.year
    return f"{first.year}–{last.year}" if is_astride else formats.day(first, _LABELS[period])


def _next_name(season: Season, period: Period, first: date, last: date) -> str:
    """With the new dates in place of the old, however much of those the name has."""
    label, month = _label(period, first, last), formats.day(season.first_day, "LLLL")
    old = [_label(period, season.first_day, season.last_day)] + [month] * (period is Period.MONTH)
    words = "|".join(re.escape(each).replace("–", "[-–/]") for each in old)
    name, found = re.subn(rf"\b({words})\b", label, season.name, count=1, flags=re.IGNORECASE)
    if found and len(name) <= LONGEST_NAME:
        return name
    return f"{season.name[: LONGEST_NAME - len(label) - 2]}, {label}"
