"""A round's clock. The server keeps it, so that a reload or a phone set wrong changes nothing."""

from datetime import datetime
from typing import NamedTuple

from league.db.models import Round
from league.services.lookup import open_round
from league.services.work import Work


class Clock(NamedTuple):
    seconds_left: float
    running: bool


def read_clock(round_: Round, now: datetime) -> Clock | None:
    if round_.clock_seconds is None:
        return None
    if round_.clock_started_at is None:
        return Clock(round_.clock_seconds, running=False)
    elapsed = (now - round_.clock_started_at).total_seconds()
    return Clock(max(round_.clock_seconds - elapsed, 0), running=True)


def start_clock(work: Work, round_id: int, minutes: int) -> None:
    round_ = open_round(work.session, round_id)
    if round_.clock_seconds is None:
        round_.clock_minutes = minutes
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
    work.record(action, round_.event, round=round_.number, seconds=round_.clock_seconds)
