"""A round's clock. The server keeps it, so that a reload or a phone set wrong changes nothing."""

from datetime import datetime, timedelta
from typing import NamedTuple

from league.competition.format import Stage
from league.db.models import Event, Round
from league.services.lookup import open_round
from league.services.work import Work

MOST_MINUTES = 600


class Clock(NamedTuple):
    seconds_left: float
    running: bool


def read_clock(round_: Round, now: datetime) -> Clock | None:
    return clock_at(round_.clock_seconds, round_.clock_started_at, now)


def time_up_at(round_: Round) -> datetime | None:
    """While its clock runs."""
    if round_.clock_seconds is None or round_.clock_started_at is None:
        return None
    return round_.clock_started_at + timedelta(seconds=round_.clock_seconds)


def usual_minutes(event: Event) -> int | None:
    """As staff last set a clock, or else as the event's settings say."""
    by_hand = (round_.clock_minutes for round_ in reversed(event.rounds))
    return next(filter(None, by_hand), event.format.round_minutes)


def clock_at(seconds: float | None, started_at: datetime | None, now: datetime) -> Clock | None:
    if seconds is None:
        return None
    if started_at is None:
        return Clock(seconds, running=False)
    return Clock(max(seconds - (now - started_at).total_seconds(), 0), running=True)


def start_clock(work: Work, round_id: int, minutes: int) -> None:
    round_ = open_round(work.session, round_id)
    if round_.clock_seconds is None:
        round_.clock_minutes = minutes
        _set(work, round_, Clock(minutes * 60, running=True), "clock_started")


def start_usual_clock(work: Work, round_: Round) -> None:
    """Not for a final, nor for a round whose clock staff have set or removed."""
    minutes = usual_minutes(round_.event)
    if minutes and round_.stage is not Stage.FINAL and round_.clock_version == 1:
        _set(work, round_, Clock(minutes * 60, running=True), "clock_started")


def run_clock(work: Work, round_id: int, *, running: bool) -> None:
    round_ = open_round(work.session, round_id)
    clock = read_clock(round_, work.now)
    if clock and clock.running != running:
        _set(
            work,
            round_,
            clock._replace(running=running),
            "clock_resumed" if running else "clock_paused",
        )


def add_time(work: Work, round_id: int, minutes: int, based_on: int) -> None:
    """Once time is up, the minutes count from now. Negative ones take time off."""
    round_ = open_round(work.session, round_id)
    clock = read_clock(round_, work.now)
    if clock and based_on == round_.clock_version:
        seconds = max(clock.seconds_left + minutes * 60, 0)
        _set(work, round_, clock._replace(seconds_left=seconds), "time_added")


def clear_clock(work: Work, round_id: int) -> None:
    round_ = open_round(work.session, round_id)
    if round_.clock_seconds is not None:
        _set(work, round_, None, "clock_cleared")


def _set(work: Work, round_: Round, clock: Clock | None, action: str) -> None:
    round_.clock_seconds = clock.seconds_left if clock else None
    round_.clock_started_at = work.now if clock and clock.running else None
    round_.clock_version += 1
    work.record_round(action, round_, seconds=round_.clock_seconds)
