"""Reads an event into the plain value from which the director decides."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from league.competition.director import (
    LONG_OVER_TIME,
    LONG_UNCONFIRMED,
    Night,
    Step,
    TableState,
    next_step,
)
from league.competition.format import Stage
from league.competition.seating import SeatingError
from league.db.models import Event, Table
from league.services.events.attendance import wanted_next
from league.services.room.availability import StillPlaying, free_players, present_for, still_playing
from league.services.room.clock import time_up_at
from league.services.seating import drawing, finals
from league.services.seating.constraints import limits_of, pins_of
from league.services.sheets.submissions import Awaits, awaits
from league.services.standings.records import results_of
from league.services.work import Refused
from league.wording.events import explain_seating_error


@dataclass(frozen=True)
class Obstacle:
    """Why the next stage cannot be seated."""

    message: str
    too_few: bool = False
    waits_for: dict[int, Table] = field(default_factory=dict)  # players at the other game


@dataclass(frozen=True)
class Situation:
    step: Step
    obstacle: Obstacle | None
    not_back: list[int]


def situation_of(session: Session, event: Event, now: datetime) -> Situation:
    obstacle, awaited = _obstacle(session, event), event.expected.awaited
    wanted = wanted_next(event, results_of(session, event.id)) if awaited else set()
    missed = awaited if event.next_stage is Stage.REGULAR else awaited & wanted
    not_back = [player for player in event.names if player in missed] if missed else []
    night = Night(
        event.format,
        event.stages_played,
        [_state(table, now) for table in event.tables],
        enough_players=not (obstacle and obstacle.too_few),
        can_be_seated=obstacle is None,
        has_draft=event.draft is not None,
        voided_in_finals=any(
            r.stage is not Stage.REGULAR and len(r.seating) < len(r.tables)
            for r in event.rounds[-1:]
        ),
        last_games=event.last_games,
        paused=event.paused,
        finished=event.finished_at is not None,
        turnout=event.turnout,
        few_are_back=bool(wanted) and 2 * len(wanted & awaited) >= len(wanted),
        waits_for_other_game=bool(obstacle and obstacle.waits_for),
    )
    return Situation(next_step(night), obstacle, not_back)


def next_hold_at(event: Event, now: datetime) -> datetime | None:
    """When mere waiting would next make something need staff."""
    ends = (time_up_at(table.round, table) for table in event.live_tables)
    sent = (each.sent_at for table in event.tables for each in table.open_submissions)
    overdue = [end + timedelta(seconds=LONG_OVER_TIME) for end in ends if end]
    overdue += [at + timedelta(seconds=LONG_UNCONFIRMED) for at in sent]
    return min((at for at in overdue if at > now), default=None)


def _obstacle(session: Session, event: Event) -> Obstacle | None:
    try:
        if (stage := event.next_stage) is Stage.REGULAR:
            _require_tables(event)
        elif stage and not event.missing_tables:
            line_up = finals.line_up_of(event, results_of(session, event.id), stage)
            finals.require_ready(event, stage, line_up)
    except SeatingError as error:
        return Obstacle(explain_seating_error(error), too_few=error.code == "too_few_players")
    except StillPlaying as refusal:
        return Obstacle(str(refusal), waits_for=refusal.tables)
    except Refused as refusal:
        return Obstacle(str(refusal), too_few=isinstance(refusal, finals.TooFewQualifiers))
    return None


def _require_tables(event: Event) -> None:
    limits, number = limits_of(event), event.next_number
    in_use = {table.number for table in event.live_tables if event.format.is_open_play}
    ready = len(drawing.ready_to_sit(free_players(event), pins_of(event), in_use))
    if ready < limits.fewest:
        busy = still_playing(event, present_for(event, number), number, Stage.REGULAR)
        coming = {player: table for player, table in busy.items() if table.round.event is not event}
        if ready + len(coming) >= limits.fewest:
            raise StillPlaying(coming)
    drawing.sizes_for(event.format, limits, ready, len(in_use))


def _state(table: Table, now: datetime) -> TableState:
    if table.voided_for is not None:
        return TableState(table.id)
    waits = {awaits(table, each) for each in table.open_submissions}
    round_, time_up = table.round, time_up_at(table.round, table) if table.is_live else None
    return TableState(
        table.id,
        missing=table.is_missing,
        passed_by=not (table.is_live if round_.event.format.is_open_play else round_.is_on),
        disputed=Awaits.DECISION in waits,
        needs_staff=Awaits.STAFF in waits,
        parked=table.parked_for is not None,
        called=table.called_at is not None and table.accepted_version in (0, table.called_on),
        seconds_over=(now - time_up).total_seconds() if time_up else 0,
        seconds_unconfirmed=max(
            ((now - s.sent_at).total_seconds() for s in table.open_submissions), default=0
        ),
    )
