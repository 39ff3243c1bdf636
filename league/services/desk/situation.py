"""Reads an event into the plain value from which the director decides."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import Session

from league.competition.director import Night, Step, TableState, next_step
from league.competition.format import Stage
from league.competition.seating import SeatingError
from league.db.models import Event, Table
from league.services.events.attendance import expected_back
from league.services.events.standings import results_of
from league.services.room.clock import time_up_at
from league.services.seating import drawing, finals, rounds
from league.services.sheets.submissions import Awaits, awaits
from league.services.work import Refused
from league.wording.events import explain_seating_error


@dataclass(frozen=True)
class Obstacle:
    """Why the next stage cannot be seated."""

    message: str
    too_few: bool


@dataclass(frozen=True)
class Situation:
    step: Step
    obstacle: Obstacle | None
    not_back: list[int]


def situation_of(session: Session, event: Event, now: datetime) -> Situation:
    obstacle, live = _obstacle(session, event), event.live_tables
    expected = expected_back(session, event)
    not_back = [each.player_id for each in expected if not each.arrived]
    night = Night(
        event.format,
        rounds.stages_played(event),
        [_state(table, now, live=table in live) for r in event.rounds for table in r.tables],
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
        turnout=rounds.turnout(event),
        few_are_back=bool(not_back) and 2 * len(not_back) >= len(expected),
    )
    return Situation(next_step(night), obstacle, not_back)


def _obstacle(session: Session, event: Event) -> Obstacle | None:
    try:
        if (stage := rounds.next_stage(event)) is Stage.REGULAR:
            drawing.brief_for(event)
        elif stage and not event.missing_tables:
            finals.qualifiers(event, results_of(session, event.id), stage)
    except SeatingError as error:
        message = explain_seating_error(error, event.names.__getitem__)
        return Obstacle(message, too_few=error.code == "too_few_players")
    except Refused as refusal:
        return Obstacle(str(refusal), too_few=isinstance(refusal, finals.TooFewQualifiers))
    return None


def _state(table: Table, now: datetime, *, live: bool) -> TableState:
    if table.voided_for is not None:
        return TableState(table.id)
    waits = {awaits(table, each) for each in table.open_submissions}
    result, called_at, time_up = table.accepted, table.called_at, time_up_at(table.round)
    return TableState(
        table.id,
        missing=table.is_missing,
        passed_by=not live,
        disputed=Awaits.DECISION in waits,
        needs_staff=Awaits.STAFF in waits,
        parked=table.parked_for is not None,
        called=called_at is not None and (result is None or result.handed_in_at <= called_at),
        seconds_over=(now - time_up).total_seconds() if time_up and live else 0,
        seconds_unconfirmed=max(
            ((now - s.sent_at).total_seconds() for s in table.open_submissions), default=0
        ),
    )
