"""A season's life: created, changed, closed and reopened, and the nights started from it."""

from calendar import monthrange
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, time, timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from league.competition.format import Format
from league.competition.points import Scoring
from league.competition.recurrence import Period
from league.competition.seasons import SeasonRules
from league.db.models import Event, Season
from league.games import GAMES, Json
from league.names.spelling import LONGEST_NAME
from league.services.championships import finales
from league.services.events import lifecycle
from league.services.lookup import found
from league.services.outbox.of_a_season import tell_champion
from league.services.standings.seasons import season_events
from league.services.work import Refused, Work, checked_name, require_same_settings
from league.wording import _, current_language, formats

_STILL_NEWS = timedelta(days=45)


@dataclass(frozen=True)
class SeasonSettings:
    name: str
    game: str
    first_day: date
    last_day: date
    rules: SeasonRules
    starts: time
    options: Json
    format: Format
    scoring: Scoring
    series_ids: list[int] | None = None
    venue_ids: list[int] | None = None
    renews: Period | None = None

    @classmethod
    def of(cls, season: Season) -> "SeasonSettings":
        return cls(*(getattr(season, field.name) for field in fields(cls)))


def all_seasons(session: Session) -> Sequence[Season]:
    """The latest first."""
    return session.scalars(select(Season).order_by(Season.first_day.desc(), Season.id)).all()


def current_seasons(session: Session, today: date) -> list[Season]:
    """Those of today, the longest first. For a game with none, the nearest, past or to come."""
    nearest = sorted(
        all_seasons(session), key=lambda s: (s.first_day > today, abs(s.last_day - today), s.id)
    )
    current = []
    for game in GAMES:
        own = [season for season in nearest if season.game == game]
        on = sorted((s for s in own if s.covers(today)), key=lambda s: s.first_day - s.last_day)
        current += on or own[:1]
    return current


def create_season(work: Work, settings: SeasonSettings, request_key: str) -> Season:
    if season := work.session.scalar(select(Season).where(Season.request_key == request_key)):
        if SeasonSettings.of(season) != replace(settings, name=checked_name(settings.name)):
            raise lifecycle.already_created(season.name)
        return season
    season = Season(request_key=request_key, language=current_language())
    _apply(settings, season)
    work.session.add(season)
    work.session.flush()
    work.record("season_created", season=season.id)
    return season


def change_season(work: Work, season_id: int, settings: SeasonSettings, based_on: int) -> None:
    season = open_season(work, season_id)
    if settings == SeasonSettings.of(season):
        return
    require_same_settings(season, based_on)
    _apply(settings, season)
    season.settings_version += 1
    work.record("season_changed", season=season.id)


def close_season(work: Work, season_id: int) -> None:
    season = found(work.session.get(Season, season_id))
    if season.closed_at:
        return
    if unfinished := [e.name for e in season_events(work.session, season) if not e.finished]:
        raise Refused(
            _("Finish or delete these first: %(events)s.", events=formats.listed(unfinished))
        )
    season.closed_at = work.now
    work.record("season_closed", season=season.id)
    played = [each.day for each in season_events(work.session, season)]
    if played and max(played) > work.now.date() - _STILL_NEWS:
        tell_champion(work, season, max(played))
    finales.fill_from(work, season)


def reopen_season(work: Work, season_id: int) -> None:
    season = found(work.session.get(Season, season_id))
    if season.closed_at:
        season.closed_at, season.reopened_at, season.missed = None, work.now, None
        work.record("season_reopened", season=season.id)


def count_event(work: Work, season_id: int, event_id: int, *, wanted: bool) -> None:
    """Puts it in or leaves it out, whatever its date, series and venue."""
    season, event = (
        found(work.session.get(Season, season_id)),
        found(work.session.get(Event, event_id)),
    )
    if event.game != season.game:
        raise Refused(_("Choose an event of the season’s game."))
    if season.takes(event) != wanted:
        open_season(work, season_id).count(event, wanted=wanted)
        action = "event_put_in" if wanted else "event_left_out"
        work.record(action, also_changed=Event.id == event_id, season=season_id, name=event.name)


def delete_season(work: Work, season_id: int) -> None:
    """Its events stay as they are."""
    if work.session.get(Season, season_id):
        work.session.delete(season := open_season(work, season_id))
        work.record("season_deleted", season=season_id, name=season.name)


def start_night(work: Work, season_id: int, today: date) -> Event:
    """Today's event, with the season's settings. If one is already under way, it is the answer."""
    season = open_season(work, season_id)
    if not season.covers(today):
        raise Refused(_("Today is outside the dates of “%(season)s”.", season=season.name))
    nights = season_events(work.session, season)
    if under_way := [event for event in nights if event.day == today and not event.finished]:
        return work.session.get_one(Event, under_way[0].id)
    played = [
        n for n in nights if n.day <= today and n.results.attendees and not n.kind.is_one_game
    ]
    ending = _(", night %(number)s", number=len(played) + 1)
    name = season.name[: LONGEST_NAME - len(ending)] + ending
    latest = work.session.scalar(select(func.max(Event.id)))
    options = season.options or lifecycle.usual_options(work.session, season.game)
    if GAMES[season.game].has_boxes and not options:
        raise Refused(_("First say which box the club has, in the season’s settings."))
    settings = replace(night_settings(season, today), name=name, options=options)
    event = lifecycle.create_event(work, settings, f"{season.request_key}/{latest}")
    season.count(event, wanted=True)
    return event


def dates_after(first: date, last: date) -> tuple[date, date]:
    """Of a season as long as this one, and straight after it.

    >>> [str(day) for day in dates_after(date(2028, 1, 1), date(2028, 12, 31))]
    ['2029-01-01', '2029-12-31']
    """
    next_first = last + timedelta(days=1)
    if next_first.day != first.day:
        return next_first, next_first + (last - first)
    months = 12 * (next_first.year - first.year) + next_first.month - first.month
    year, month = divmod(12 * next_first.year + next_first.month - 1 + months, 12)
    day = min(first.day, monthrange(year, month + 1)[1])
    return next_first, date(year, month + 1, day) - timedelta(days=1)


def night_settings(season: Season, day: date) -> lifecycle.Settings:
    return lifecycle.Settings(
        season.name, season.game, day, season.starts, season.options, season.format, season.scoring
    )


def open_season(work: Work, season_id: int) -> Season:
    season = found(work.session.get(Season, season_id))
    if season.closed_at:
        raise Refused(_("“%(season)s” is closed. Reopen it to change it.", season=season.name))
    return season


def _apply(settings: SeasonSettings, season: Season) -> None:
    lifecycle.check_play(settings.game, settings.options, settings.format, settings.scoring)
    if settings.last_day < settings.first_day:
        raise Refused(_("The season ends before it begins."))
    for field in fields(settings):
        setattr(season, field.name, getattr(settings, field.name))
    season.name, season.options = checked_name(settings.name), dict(settings.options)
