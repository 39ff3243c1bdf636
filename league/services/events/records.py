"""Reads events as plain records, in a fixed number of queries however many there are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Executable, select
from sqlalchemy.orm import Session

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
from league.services.members.places import places_taken_by_event

_ROWS_AT_ONCE = 1000
_COUNTED = Table.voided_for.is_(None) & Table.sheets.any(Sheet.accepted)


class _Entry(NamedTuple):
    name_key: str
    player: int
    lot: int
    disqualified_for: str | None
    points: Fraction | None
    team: str | None
    categories: str | None
    gone: bool
    arrived: bool


def read_records(session: Session, wanted: ColumnElement[bool]) -> dict[int, EventRecord]:
    """`wanted` is a condition on events."""
    event_ids = select(Event.id).where(wanted)
    published = Round.event_id.in_(event_ids) & (Round.state == RoundState.PUBLISHED)
    tables = _tables(session, published)
    stages = _grouped(session, select(Round.event_id, Round.stage).where(published))
    entrants = _grouped(
        session,
        select(Entrant.event_id, Player.name_key, Player.id, Entrant.lot)
        .add_columns(Entrant.disqualified_for, Entrant.given_points, Entrant.team)
        .add_columns(Entrant.categories, Entrant.left | Entrant.elsewhere, Entrant.arrived)
        .join(Entrant.player)
        .where(Entrant.event_id.in_(event_ids)),
        _Entry._make,
    )
    adjustments = _grouped(
        session,
        select(Adjustment.event_id, Adjustment.player_id, Adjustment.points)
        .where(Adjustment.event_id.in_(event_ids))
        .order_by(Adjustment.id),
    )

    taken = places_taken_by_event(session, event_ids)

    def results(event: Any) -> Results:
        people = sorted(entrants[event.id])
        return Results(
            event.format,
            event.scoring,
            lots={e.player: e.lot for e in people},
            regular_rounds=stages[event.id].count((Stage.REGULAR,)),
            tables=tables[event.id],
            adjustments=adjustments[event.id],
            disqualified=[e.player for e in people if e.disqualified_for is not None],
            given_points={e.player: e.points for e in people if e.points is not None},
            teams={e.player: e.team for e in people if e.team},
            categories={e.player: split_categories(e.categories) for e in people if e.categories},
        )

    def absent(event: Any) -> frozenset[int]:
        """Whoever has played, and has yet to check in on a new day, is still expected."""
        people = entrants[event.id]
        awaited = {e.player for e in people if event.format.only_present and not e.arrived}
        seated = (player for table in tables[event.id] if awaited for player in table.players)
        return frozenset(e.player for e in people if e.gone) | awaited.difference(seated)

    return {
        event.id: EventRecord(
            event.id,
            event.revision,
            event.name,
            event.day,
            event.rated,
            event.in_season,
            event.lone,
            finished=event.finished_at is not None,
            results=results(event),
            capacity=event.capacity,
            signed_up=taken[event.id],
            absent=absent(event),
        )
        for event in session.execute(select(*Event.__table__.columns).where(wanted))
    }


def _tables(session: Session, rounds: ColumnElement[bool]) -> dict[int, list[TableResult]]:
    outcome = Placing.player_id, Placing.place, Placing.won, Placing.shares_prize, Placing.score
    finishes = _grouped(
        session,
        select(Sheet.table_id, *outcome)
        .select_from(Round)
        .join(Table)
        .join(Sheet)
        .join(Placing)
        .where(rounds, Table.voided_for.is_(None), Sheet.accepted)
        .order_by(Sheet.table_id, Placing.seat),
        cache(Finish._make),  # a player finishes the same way many times, and one value will do
    )
    seated = _grouped(
        session,
        select(Seat.table_id, Seat.player_id)
        .select_from(Round)
        .join(Table)
        .join(Seat)
        .where(rounds, ~_COUNTED)
        .order_by(Seat.table_id, Seat.number),
    )
    tables: dict[int, list[TableResult]] = defaultdict(list)
    for event_id, round_, stage, table_id, number, voided_for in session.execute(
        select(Round.event_id, Round.number, Round.stage, Table.id, Table.number, Table.voided_for)
        .join(Table)
        .where(rounds)
        .order_by(Round.number, Table.number)
    ):
        finished = tuple(finishes.pop(table_id, ()))
        players = _firsts(finished or seated[table_id])
        tables[event_id].append(
            TableResult(table_id, round_, stage, number, players, voided_for is not None, finished)
        )
    return tables


def _grouped(
    session: Session, query: Executable, make: Callable[[Any], Any] = tuple
) -> dict[int, list[Any]]:
    """The rest of each row, by its first column."""
    groups: dict[int, list[Any]] = defaultdict(list)
    for row in session.connection().execute(query).yield_per(_ROWS_AT_ONCE):
        groups[row[0]].append(make(row[1:]))
    return groups


def _firsts(rows: Iterable[Sequence[Any]]) -> tuple[int, ...]:
    return tuple(row[0] for row in rows)
