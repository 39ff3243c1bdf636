"""A series: setting it up, making its nights, skipping a date, and changing the later ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, time, timedelta
from itertools import count
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.competition.format import Format
from league.competition.points import Scoring
from league.competition.recurrence import Rhythm, dates_of, paired
from league.db.columns import new_token
from league.db.models import Event, Series
from league.games import Json
from league.services.club import venues
from league.services.events import lifecycle
from league.services.events.lifecycle import Settings, changes_between, with_changes
from league.services.lookup import found, open_event, the_club
from league.services.outbox.of_a_series import tell_if_back_on, told_together
from league.services.series.regulars import sign_regulars_up
from league.services.work import (
    LONGEST_NOTE,
    Refused,
    Stale,
    Work,
    bounded,
    checked_name,
    require_same_settings,
)
from league.wording import _, current_language, formats

AHEAD = timedelta(weeks=5)  # so that a monthly series always has its next night
MOST_DAYS_OPEN, MOST_SERIES = 28, 50
_LONGEST_BREAK = timedelta(days=300)
_OF_ITS_GAME = {"game", "options", "scoring", *(f"format.{each.name}" for each in fields(Format))}


@dataclass(frozen=True)
class SeriesSettings:
    name: str
    game: str
    first_day: date
    rhythm: Rhythm
    starts: time
    options: Json
    format: Format
    scoring: Scoring
    venue: str | None = None  # its name
    welcome: str | None = None
    capacity: int | None = None
    opens_days: int = 7

    @classmethod
    def of(cls, series: Series) -> "SeriesSettings":
        values = {field.name: getattr(series, field.name) for field in fields(cls)}
        return replace(cls(**values), venue=series.venue.name if series.venue else None)

    def tidied(self, session: Session) -> "SeriesSettings":
        return replace(
            self,
            name=checked_name(self.name),
            options=dict(self.options),
            venue=venues.known_as(session, self.venue),
            welcome=bounded(self.welcome or "", LONGEST_NOTE) or None,
        )


def all_series(session: Session) -> Sequence[Series]:
    return session.scalars(select(Series).order_by(Series.stopped, Series.id)).all()


def nights_of(session: Session, series: Series, since: date) -> Sequence[Event]:
    """Those that are, or were meant to be, on that day or later. The nearest first."""
    later = (Event.day >= since) | (Event.series_day >= since)
    nights = select(Event).where(Event.series_id == series.id, later)
    return session.scalars(nights.order_by(Event.day, Event.id)).all()


def next_night(session: Session, series: Series, today: date) -> Event | None:
    nights = nights_of(session, series, today)
    return next((each for each in nights if each.day >= today and not each.finished_at), None)


def dates_to_make(session: Session, series: Series, today: date, until: date) -> list[date]:
    """Never a day that has passed, as while the laptop was shut."""
    made = {each.series_day for each in nights_of(session, series, today)}
    return [day for day in series.dates(today, until) if day not in made and not series.skips(day)]


def settings_from(session: Session, series: Series, since: date) -> SeriesSettings:
    """As they stand for that night, which may be before a change that the series has had."""
    own = replace(SeriesSettings.of(series), first_day=since)
    for night in (
        e for e in nights_of(session, series, since) if e.series_day == since and e.is_coming
    ):
        differing = changes_between(Settings.of_a_night(series, since), Settings.of(night))
        by_hand = {"name", *_kept_by(night, series)}
        return with_changes(own, {k: v for k, v in differing.items() if k not in by_hand})
    return own


def create_series(work: Work, settings: SeriesSettings, request_key: str) -> Series:
    session = work.session
    if series := session.scalar(select(Series).filter_by(request_key=request_key)):
        if SeriesSettings.of(series) != settings.tidied(session):
            raise lifecycle.already_created(series.name)
        return series
    if sum(not each.stopped for each in all_series(session)) >= MOST_SERIES:
        raise Refused(_("A club runs at most %(most)s series.", most=MOST_SERIES))
    _require_to_come(work, settings.first_day)
    series = Series(request_key=request_key, language=current_language())
    _apply(work, settings, series)
    session.add(series)
    work.record("series_created", name=series.name)
    make_nights(work, series.id)
    return series


def make_nights(work: Work, series_id: int) -> None:
    series = work.session.get_one(Series, series_id)
    with told_together(work):
        for day in dates_to_make(work.session, series, _today(work), _today(work) + AHEAD):
            _make(work, series, day)


def change_series(
    work: Work, series_id: int, settings: SeriesSettings, since: date, based_on: int
) -> None:
    """For the night that stands for `since`, and later ones. Its `first_day` is their new first."""
    session, series = work.session, found(work.session.get(Series, series_id))
    shown = settings_from(session, series, since)
    if not (changes := changes_between(shown, settings.tidied(session))):
        return
    require_same_settings(series, based_on)
    every = nights_of(session, series, min(since, settings.first_day))
    later = [each for each in every if _day_of(each) >= since and _is_untouched(work, each)]
    moves = {_day_of(each): _day_of(each) for each in later}
    if changes.keys() & {"first_day", "rhythm"}:
        moves = _move_dates(
            work, series, settings, since, later, [e for e in every if e not in later]
        )
        changes["first_day"] = settings.first_day
    _apply(work, with_changes(SeriesSettings.of(series), changes), series)
    series.settings_version += 1
    work.record("series_changed", name=series.name)
    with told_together(work):
        for night in later:
            _follow(work, series, open_event(session, night.id), moves.get(_day_of(night)), changes)
    make_nights(work, series.id)


def set_skipped(work: Work, series_id: int, day: date, *, skipped: bool) -> None:
    """Skipping a night that exists calls it off."""
    series = found(work.session.get(Series, series_id))
    night = next((e for e in nights_of(work.session, series, day) if e.series_day == day), None)
    if night:
        if skipped:
            lifecycle.delete_event(work, night.id)
    elif not series.dates(day, day):
        raise Stale(_("That is no longer one of the series’ dates."))
    elif series.skips(day) != skipped:
        _require_to_come(work, day)
        others = [each for each in series.skipped if each != day.isoformat()]
        series.skipped = others + [day.isoformat()] * skipped
        work.record("date_skipped" if skipped else "date_brought_back", name=series.name_for(day))
        make_nights(work, series.id)


def set_stopped(work: Work, series_id: int, *, stopped: bool) -> None:
    """Its coming nights are called off. Past ones stay its own."""
    series = found(work.session.get(Series, series_id))
    if series.stopped != stopped:
        series.stopped = stopped
        series.settings_version += 1
        with told_together(work):
            for night in nights_of(work.session, series, _today(work)) if stopped else ():
                if _is_untouched(work, night):
                    _call_off(work, night)
        work.record("series_stopped" if stopped else "series_resumed", name=series.name)
        make_nights(work, series.id)


def replace_link(work: Work, series_id: int, old_token: str) -> None:
    series = found(work.session.get(Series, series_id))
    if series.token == old_token:
        series.token = new_token()
        work.record("series_link_replaced", name=series.name)


def _make(work: Work, series: Series, day: date) -> None:
    key = _key(work.session, series, day)
    event = lifecycle.create_event(work, Settings.of_a_night(series, day), key, series=series)
    sign_regulars_up(work, event)
    tell_if_back_on(work, event)


def _key(session: Session, series: Series, day: date) -> str:
    """The same again after a restore, so that calendars and the outbox know the night.

    A night that has since moved to another date keeps its own.
    """
    keys = (f"{series.request_key}/{day}/{number}" for number in count(1))
    return next(k for k in keys if not session.scalar(select(Event.id).filter_by(request_key=k)))


def _move_dates(
    work: Work,
    series: Series,
    new: SeriesSettings,
    since: date,
    later: list[Event],
    staying: list[Event],
) -> dict[date, date]:
    _require_to_come(work, new.first_day)
    if new.first_day > since + _LONGEST_BREAK:
        raise Refused(_("Check the year: it reads %(year)s.", year=new.first_day.year))
    for night in (each for each in staying if _day_of(each) >= new.first_day):
        message = _("Choose a day after %(day)s, whose night stays.", day=formats.day(night.day))
        raise Refused(message)
    skipped = list(map(date.fromisoformat, series.skipped))
    old = [*map(_day_of, later), *(day for day in skipped if day >= since)]
    until = max([*old, new.first_day]) + timedelta(weeks=1)
    moves = paired(old, dates_of(new.rhythm, new.first_day, new.first_day, until))
    series.skipped = [moves.get(day, day).isoformat() for day in skipped if day >= _today(work)]
    earlier = series.dates(_today(work), min(since, new.first_day) - timedelta(days=1))
    series.earlier_days = [day.isoformat() for day in earlier]
    return moves


def _follow(
    work: Work, series: Series, night: Event, day: date | None, changes: Mapping[str, Any]
) -> None:
    kept, own = _kept_by(night, series), Settings.of(night)
    if day is None:  # the series has no date for it now
        if "day" not in kept:
            _call_off(work, night)
        return
    night.series_day = day
    changes = {**changes, "day": day, "name": series.name_for(own.day if "day" in kept else day)}
    wanted = with_changes(own, {name: new for name, new in changes.items() if name not in kept})
    if wanted.format.finals is not own.format.finals:
        night.planned_finals = wanted.format.finals
    if wanted != own:
        lifecycle.put_settings(work, night, wanted)


def _kept_by(night: Event, series: Series) -> set[str]:
    """What was edited by hand. How a night is played suits one game only."""
    edited = set(night.edited or ())
    return edited | _OF_ITS_GAME if edited & _OF_ITS_GAME and night.game != series.game else edited


def _call_off(work: Work, night: Event) -> None:
    night.series_day = None  # or its date would be skipped for good
    lifecycle.delete_event(work, night.id)


def _is_untouched(work: Work, night: Event) -> bool:
    """It has not begun: nobody has checked in, and nothing has been drawn."""
    has_begun = night.all_rounds or night.finished_at or any(e.arrived for e in night.entrants)
    return not has_begun and night.day >= _today(work)


def _day_of(night: Event) -> date:
    return night.series_day or night.day


def _apply(work: Work, settings: SeriesSettings, series: Series) -> None:
    lifecycle.check_play(settings.game, settings.options, settings.format, settings.scoring)
    values = vars(settings.tidied(work.session))
    for name, value in (values | {"venue": venues.find_or_add(work, values["venue"])}).items():
        setattr(series, name, value)


def _require_to_come(work: Work, day: date) -> None:
    if day < _today(work):
        raise Refused(_("%(day)s has passed. Choose a day to come.", day=formats.day(day)))


def _today(work: Work) -> date:
    return work.now.astimezone(the_club(work.session).zone).date()
