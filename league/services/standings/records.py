"""Reads events as plain records, in a few queries for hundreds of them."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import BindParameter, Executable, bindparam, select
from sqlalchemy.orm import Session

from league.competition.expected import Expected, who_is_expected
from league.competition.format import Stage
from league.competition.history import EventRecord
from league.competition.points import Finish
from league.competition.results import Results, TableResult
from league.db.models import (
    Adjustment,
    Entrant,
    Event,
    Placing,
    Player,
    Round,
    RoundState,
    Seat,
    Sheet,
    Table,
)
from league.names.pasted import split_categories
from league.services.lists.places import places_taken_by_event
from league.services.lookup import OPEN_OBJECTIONS

_Make: TypeAlias = Callable[[Any], Any]

_ROWS_AT_ONCE, _EVENTS_AT_ONCE = 1000, 500

# Built once, since each result in a full room needs them all.
_IDS: BindParameter[list[int]] = bindparam("ids", expanding=True)
_PUBLISHED = Round.event_id.in_(_IDS) & (Round.state == RoundState.PUBLISHED)
_COUNTED = Table.voided_for.is_(None) & Table.sheets.any(Sheet.accepted)
_EVENTS = select(*Event.__table__.columns).where(Event.id.in_(_IDS))
_STAGES = select(Round.event_id, Round.stage).where(_PUBLISHED)
_DISPUTED = OPEN_OBJECTIONS.join(Round).with_only_columns(Round.event_id).where(_PUBLISHED)
_ENTRANTS = (
    select(Entrant.event_id, Player.name_key, Player.id, Entrant.lot)
    .add_columns(Entrant.disqualified_for, Entrant.given_points, Entrant.team)
    .add_columns(Entrant.categories, Entrant.left, Entrant.elsewhere, Entrant.arrived)
    .add_columns(Entrant.expected_back)
    .join(Entrant.player)
    .where(Entrant.event_id.in_(_IDS))
)
_ADJUSTMENTS = (
    select(Adjustment.event_id, Adjustment.player_id, Adjustment.points)
    .where(Adjustment.event_id.in_(_IDS))
    .order_by(Adjustment.id)
)
_TABLES = (
    select(Round.event_id, Round.number, Round.stage, Table.id, Table.number, Table.voided_for)
    .join(Table)
    .where(_PUBLISHED)
    .order_by(Round.number, Table.number)
)
_FINISHES = (
    select(Sheet.table_id, Placing.player_id, Placing.place)
    .add_columns(Placing.won, Placing.shares_prize, Placing.score)
    .select_from(Round)
    .join(Table)
    .join(Sheet)
    .join(Placing)
    .where(_PUBLISHED, Table.voided_for.is_(None), Sheet.accepted)
    .order_by(Sheet.table_id, Placing.seat)
)
_SEATS_WITHOUT_FINISHES = (
    select(Seat.table_id, Seat.player_id)
    .select_from(Round)
    .join(Table)
    .join(Seat)
    .where(_PUBLISHED, ~_COUNTED)
    .order_by(Seat.table_id, Seat.number)
)


class _Entry(NamedTuple):
    name_key: str
    player_id: int
    lot: int
    disqualified_for: str | None
    points: Fraction | None
    team: str | None
    categories: str | None
    left: bool
    elsewhere: bool
    arrived: bool
    expected_back: bool


def results_of(session: Session, event_id: int) -> Results:
    """Read afresh, with what this transaction has changed. Pages use `recorded_results`."""
    session.flush()
    return read_records(session, [event_id])[event_id].results


def read_records(session: Session, event_ids: list[int]) -> dict[int, EventRecord]:
    finish = cache(Finish._make)  # a player finishes the same way many times, and one value will do
    return {
        record.id: record
        for at in range(0, len(event_ids), _EVENTS_AT_ONCE)
        for record in _records(session, event_ids[at : at + _EVENTS_AT_ONCE], finish)
    }


def _records(session: Session, ids: list[int], finish: _Make) -> list[EventRecord]:
    tables, stages = _tables(session, ids, finish), _grouped(session, _STAGES, ids)
    entrants = _grouped(session, _ENTRANTS, ids, _Entry._make)
    adjustments, taken = _grouped(session, _ADJUSTMENTS, ids), places_taken_by_event(session, ids)

    disputed = _grouped(session, _DISPUTED, ids)

    def results(event: Any) -> Results:
        people = sorted(entrants[event.id])
        return Results(
            event.format,
            event.scoring,
            lots={e.player_id: e.lot for e in people},
            regular_rounds=stages[event.id].count((Stage.REGULAR,)),
            tables=tables[event.id],
            adjustments=adjustments[event.id],
            disqualified=[e.player_id for e in people if e.disqualified_for is not None],
            given_points={e.player_id: e.points for e in people if e.points is not None},
            teams={e.player_id: e.team for e in people if e.team},
            categories={
                e.player_id: split_categories(e.categories) for e in people if e.categories
            },
        )

    return [
        EventRecord(
            event.id,
            event.revision,
            event.name,
            event.day,
            event.rated and not (event.kind.is_casual and disputed[event.id]),
            event.in_season,
            event.kind,
            finished=event.finished_at is not None,
            results=results(event),
            capacity=event.capacity,
            series_id=event.series_id,
            venue_id=event.venue_id,
            signed_up=taken[event.id],
            expected=Expected()
            if event.finished_at
            else who_is_expected(
                event.format,
                entrants[event.id],
                only_present=event.only_present,
                has_begun=bool(stages[event.id]),
            ),
        )
        for event in session.connection().execute(_EVENTS, {"ids": ids})
    ]


def _tables(session: Session, ids: list[int], finish: _Make) -> dict[int, list[TableResult]]:
    finishes = _grouped(session, _FINISHES, ids, finish)
    seated = _grouped(session, _SEATS_WITHOUT_FINISHES, ids)

    def table(row: Any) -> TableResult:
        round_, stage, table_id, number, voided_for = row
        finished = tuple(finishes.pop(table_id, ()))
        players = tuple([each[0] for each in finished or seated[table_id]])
        voided = voided_for is not None
        return TableResult(table_id, round_, stage, number, players, voided, finished)

    return _grouped(session, _TABLES, ids, table)


def _grouped(
    session: Session, query: Executable, ids: list[int], make: _Make = tuple
) -> dict[int, list[Any]]:
    """The rest of each row, by its first column."""
    groups: dict[int, list[Any]] = defaultdict(list)
    for rows in session.connection().execute(query, {"ids": ids}).partitions(_ROWS_AT_ONCE):
        for row in rows:
            groups[row[0]].append(make(row[1:]))
    return groups
