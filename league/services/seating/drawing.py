"""Chooses the tables of an event's next regular round, by the event's method."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy.orm import Session

from league.competition import seating
from league.competition.format import Method
from league.competition.seating.room import Room
from league.db.models import Event
from league.services.events.standings import results_of
from league.services.ratings.history import game_history
from league.services.seating.availability import free_players, table_numbers
from league.services.seating.constraints import (
    history_before,
    limits_of,
    pairs_apart,
    pins_of,
    table_size_for,
)
from league.services.work import Refused
from league.wording import _

Seating = list[list[int]]


@dataclass(frozen=True)
class Draw:
    tables: dict[int, list[int]]  # by table number
    seed: int
    plan: list[Seating] = field(default_factory=list)


@dataclass(frozen=True)
class Brief:
    """Who is to be seated, at which tables, and the keywords for a method of seating."""

    players: list[int]
    numbers: list[int]
    wishes: dict[str, Any]


def brief_for(event: Event) -> Brief:
    """Raises `SeatingError` or `Refused` when the players and the settings allow no seating."""
    format_, players, pins = event.format, free_players(event), pins_of(event)
    if format_.is_open_play:
        players, tables = _open_play(event, players)
    else:
        size = table_size_for(event, len(players))
        tables = _count_tables(event, len(players), size, format_.tables)
    numbers = list(range(1, tables + 1))
    if format_.is_open_play or event.room_key:  # seating counts from 1, and the room may not
        numbers = table_numbers(event, tables, {pins[p] for p in players if p in pins})
        pins = {p: numbers.index(table) + 1 for p, table in pins.items() if table in numbers}
    wishes: dict[str, Any] = {
        "table_size": format_.table_size,
        "tables": tables,
        "limits": limits_of(event),
        "apart": pairs_apart(event),
        "pinned": pins,
    }
    if pins and format_.method is not Method.BY_HAND:
        Room(players, **wishes)  # it checks them
    return Brief(players, numbers, wishes)


def draw(session: Session, event: Event, seed: int, *, follow_plan: bool) -> Draw:
    format_, number, brief = event.format, event.next_number, brief_for(event)
    players, history, wishes = brief.players, history_before(event, number), brief.wishes
    rounds_left = 0 if format_.is_open_play else max(format_.rounds - number, 0)
    later: list[Seating] = []
    match format_.method:
        case Method.BY_HAND:
            tables: Seating = [[] for _number in brief.numbers]
        case Method.RANDOM:
            tables = seating.seat_at_random(players, history, seed=seed, **wishes)
        case Method.ROTATION if not history:
            tables, *later = seating.plan_rotation(players, format_.rounds, seed=seed, **wishes)
        case Method.ROTATION if follow_plan and _plan_holds(event, brief):
            (tables, *later), seed = event.rounds[-1].plan, event.rounds[-1].seed
        case Method.ROTATION | Method.OPEN_PLAY:
            level = dict.fromkeys(players, 0)
            tables = seating.seat_round(
                level, history, rounds_left=rounds_left, seed=seed, **wishes
            )
        case Method.SWISS if not history and format_.first_round_by_rating:
            rating = game_history(session, event.game).rating
            tables = seating.seat_by_rating(
                {p: rating(p).value for p in players}, seed=seed, **wishes
            )
        case Method.SWISS:
            points = {row.player: row.points for row in results_of(session, event.id).qualifying}
            tables = seating.seat_round(
                {player: points[player] for player in players},
                history,
                rounds_left=rounds_left,
                prefer=format_.preference.value,
                seed=seed,
                **wishes,
            )
    return Draw(dict(zip(brief.numbers, tables, strict=True)), seed, later)


def _count_tables(event: Event, players: int, size: int, tables: int | None = None) -> int:
    return len(
        seating.table_sizes(players, table_size=size, limits=limits_of(event), tables=tables)
    )


def _plan_holds(event: Event, brief: Brief) -> bool:
    """A rotation's plan is dropped as soon as the players, the tables or the wishes change."""
    if not event.rounds[-1].plan:
        return False
    planned = event.rounds[-1].plan[0]
    table_of = {player: number for number, table in enumerate(planned, 1) for player in table}
    return (
        sorted(table_of) == brief.players
        and len(planned) == len(brief.numbers)
        and all(table_of.get(p, table) == table for p, table in brief.wishes["pinned"].items())
        and not seating.compromises(planned, [], apart=pairs_apart(event)).together
    )


def _open_play(event: Event, players: list[int]) -> tuple[list[int], int]:
    """Who sits down, and at how many tables. If boxes run out, the fewest games go first."""
    own, pins = {table.number for table in event.live_tables}, pins_of(event)
    players = [player for player in players if pins.get(player) not in own]
    tables = _count_tables(event, len(players), event.format.table_size)
    if event.format.tables is None or tables <= (boxes := event.format.tables - len(own)):
        return players, tables
    if boxes < 1:
        raise Refused(_("Every table is in use. Hand in a result to free one."))
    history = history_before(event, event.next_number)
    games = Counter(player for round_ in history for table in round_ for player in table)
    return sorted(players, key=games.__getitem__)[: boxes * limits_of(event).most], boxes
