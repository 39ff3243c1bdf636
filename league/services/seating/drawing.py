"""Chooses the tables of an event's next regular round, by the event's method."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any

from sqlalchemy.orm import Session

from league.competition import seating
from league.competition.format import Method
from league.db.models import Event
from league.services.events.standings import results_of
from league.services.ratings.history import game_history
from league.services.seating.constraints import history_before, limits_of, pairs_apart, pins_of
from league.services.work import Refused
from league.wording import _

Seating = list[list[int]]


@dataclass(frozen=True)
class Draw:
    tables: dict[int, list[int]]  # by table number
    seed: int
    plan: list[Seating] = field(default_factory=list)


def draw(session: Session, event: Event, seed: int, *, follow_plan: bool) -> Draw:
    """Raises `SeatingError` when the players and the settings allow no seating."""
    format_, number = event.format, event.next_number
    players, history = free_players(event), history_before(event, number)
    wishes = _wishes(event)
    rounds_left = max(format_.rounds - number, 0)
    match format_.method:
        case Method.OPEN_PLAY:
            return _open_play(event, players, seed)
        case Method.BY_HAND:
            tables: Seating = [[] for _size in _sizes(event, players)]
        case Method.RANDOM:
            tables = seating.seat_at_random(players, history, seed=seed, **wishes)
        case Method.ROTATION if not history:
            first, *later = seating.plan_rotation(players, format_.rounds, seed=seed, **wishes)
            return Draw(dict(enumerate(first, 1)), seed, later)
        case Method.ROTATION if follow_plan and _plan_holds(event, players):
            planned, *later = event.rounds[-1].plan
            return Draw(dict(enumerate(planned, 1)), event.rounds[-1].seed, later)
        case Method.ROTATION:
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
    return Draw(dict(enumerate(tables, 1)), seed)


def free_players(event: Event, number: int | None = None) -> list[int]:
    """Who can be seated in a round, the next by default. Open play waits for those in mid-game."""
    number = number or event.next_number
    elsewhere = [table for table in event.missing_tables if table.round.number != number]
    busy = {p for table in elsewhere for p in table.player_ids} if event.format.is_open_play else ()
    return sorted(
        e.player_id for e in event.entrants if e.plays(number) and e.player_id not in busy
    )


def _wishes(event: Event) -> dict[str, Any]:
    return {
        "table_size": event.format.table_size,
        "tables": event.format.tables,
        "limits": limits_of(event),
        "apart": pairs_apart(event),
        "pinned": pins_of(event),
    }


def _sizes(event: Event, players: list[int]) -> list[int]:
    format_ = event.format
    return seating.table_sizes(
        len(players), table_size=format_.table_size, limits=limits_of(event), tables=format_.tables
    )


def _plan_holds(event: Event, players: list[int]) -> bool:
    """A rotation's plan is dropped as soon as the players, the tables or the wishes change."""
    if not event.rounds[-1].plan:
        return False
    planned = event.rounds[-1].plan[0]
    table_of = {player: number for number, table in enumerate(planned, 1) for player in table}
    return (
        sorted(table_of) == players
        and len(planned) == len(_sizes(event, players))
        and all(table_of.get(player, table) == table for player, table in pins_of(event).items())
        and not seating.compromises(planned, [], apart=pairs_apart(event)).together
    )


def _open_play(event: Event, players: list[int], seed: int) -> Draw:
    """Seats the free players at the free tables. If boxes run out, the fewest games go first."""
    limits, boxes = limits_of(event), event.format.tables
    history = history_before(event, event.next_number)
    in_use, pins = {table.number for table in event.missing_tables}, pins_of(event)
    players = [player for player in players if pins.get(player) not in in_use]
    tables = len(
        seating.table_sizes(len(players), table_size=event.format.table_size, limits=limits)
    )
    if boxes is not None and tables > boxes - len(in_use):
        tables = boxes - len(in_use)
        if tables < 1:
            raise Refused(_("Every table is in use. Hand in a result to free one."))
        games = Counter(player for round_ in history for table in round_ for player in table)
        players = sorted(players, key=games.__getitem__)[: tables * limits.most]
    wanted = sorted({pins[player] for player in players if player in pins})[:tables]
    others = (number for number in count(1) if number not in in_use and number not in wanted)
    numbers = sorted([*wanted, *islice(others, tables - len(wanted))])
    pinned = {p: numbers.index(table) + 1 for p, table in pins.items() if table in wanted}
    wishes: dict[str, Any] = _wishes(event) | {"tables": tables, "pinned": pinned}
    drawn = seating.seat_round(dict.fromkeys(players, 0), history, seed=seed, **wishes)
    return Draw(dict(zip(numbers, drawn, strict=True)), seed)
