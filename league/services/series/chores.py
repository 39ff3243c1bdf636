"""What a league does by the calendar, and when. Each chore does nothing if it is done again."""

from collections.abc import Callable, Iterator
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from league.db.models import AuditEntry, Event, Season
from league.games import GAMES
from league.services.championships.finales import finales_of
from league.services.events.lifecycle import can_delete, delete_event
from league.services.lookup import the_club
from league.services.seasons import renewing
from league.services.series.lifecycle import AHEAD, all_series, dates_to_make, make_nights
from league.services.work import Work

_TIME_TO_CORRECT = timedelta(minutes=30)  # from a season's last night to its closing
_A_DAY, _STAYS_REOPENED = timedelta(days=1), timedelta(days=2)
_LAST_EDIT = select(func.max(AuditEntry.at)).where(AuditEntry.action == "settings_changed")
_CHANGES_OF_PLAN = (
    "date_skipped", "event_deleted", "event_left_out", "season_changed", "series_changed",
    "series_stopped", "settings_changed",
)  # fmt: skip


class Chore(NamedTuple):
    at: datetime
    key: tuple[str, int]
    do: Callable[[Work], object]


def chores(session: Session, now: datetime) -> Iterator[Chore]:
    zone = the_club(session).zone
    today = now.astimezone(zone).date()

    def start_of(day: date) -> datetime:
        return datetime.combine(day, time(), zone)

    for series in all_series(session):
        for day in dates_to_make(session, series, today, today + 3 * AHEAD)[:1]:
            making = partial(make_nights, series_id=series.id)
            yield Chore(start_of(day - AHEAD), ("make", series.id), making)
    unplayed = Event.series_id.is_not(None), Event.finished_at.is_(None), ~Event.all_rounds.any()
    for night in session.scalars(select(Event).where(*unplayed, Event.day <= today + _A_DAY)):
        if _nobody_came(night):
            closing = partial(delete_event, event_id=night.id, quietly=True)
            lapses_at = night.lapses_at(zone)
            if edited_at := session.scalar(_LAST_EDIT.where(AuditEntry.event_id == night.id)):
                lapses_at = max(lapses_at, edited_at + _A_DAY)  # its date may have been mistyped
            yield Chore(lapses_at, ("lapse", night.id), closing)
    renewed = Season.closed_at.is_(None) | ~Season.is_followed
    for season in session.scalars(select(Season).where(Season.renews.is_not(None), renewed)):
        over = start_of(season.last_day + _A_DAY)
        if not season.is_followed:
            opening = partial(renewing.open_the_next, season_id=season.id)
            yield Chore(season.closed_at or over, ("follow", season.id), opening)
        if not season.closed_at and (at := _closes_at(session, season, over, today)):
            yield Chore(at, ("close", season.id), partial(renewing.close, season_id=season.id))


def do_chore(work: Work, key: tuple[str, int]) -> None:
    """If it is still due, now that no other process can write."""
    for chore in [each for each in chores(work.session, work.now) if each.key == key]:
        if chore.at <= work.now:
            chore.do(work)


def _nobody_came(night: Event) -> bool:
    """With a table's worth on the list, it may have been played on paper."""
    fewest = GAMES[night.game].seat_limits(night.options).fewest
    return len(night.entrants) < fewest and can_delete(night)


def _closes_at(session: Session, season: Season, over: datetime, today: date) -> datetime | None:
    finales = [event for event, _places in finales_of(session, season)]
    nights = [e for e in renewing.events_taken(session, season) if e not in finales]
    nights = [each for each in nights if not each.kind.is_casual]
    if not all(each.finished_at for each in nights):
        return None
    waits = [each.finished_at + _TIME_TO_CORRECT for each in nights if each.finished_at]
    if not waits or not _has_had_its_last_night(session, season, nights, today):
        waits.append(over)
    if season.reopened_at:
        waits.append(season.reopened_at + _STAYS_REOPENED)
    return max(waits)


def _has_had_its_last_night(
    session: Session, season: Season, nights: list[Event], today: date
) -> bool:
    """Only a series can tell, and only as a night ends: skipping a date later may be a slip."""
    feeding = [
        series
        for series in all_series(session)
        if series.game == season.game and season.is_for(series.id, series.venue_id)
        if not series.stopped
    ]
    to_come = (day for s in feeding for day in dates_to_make(session, s, today, season.last_day))
    if not feeding or season.rules.casual_games or any(map(season.covers, to_come)):
        return False
    last = max(nights, key=lambda night: night.day)
    finished = (AuditEntry.action == "event_finished") & AuditEntry.event_id.in_(
        [n.id for n in nights]
    )
    latest = select(AuditEntry.action).where(finished | AuditEntry.action.in_(_CHANGES_OF_PLAN))
    is_near = season.last_day - last.day < AHEAD
    return (
        is_near
        and session.scalar(latest.order_by(AuditEntry.id.desc()).limit(1)) == "event_finished"
    )
