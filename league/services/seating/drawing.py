"""Chooses the tables of a round, from its brief and a seed alone."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from league.competition import seating
from league.competition.format import Format, Method
from league.competition.seating import TableLimits
from league.services.seating.briefs import FinalsBrief, RoundBrief, Seating
from league.services.seating.constraints import table_size_for
from league.services.work import Refused
from league.wording import _


@dataclass(frozen=True)
class Draw:
    tables: dict[int, list[int]]  # by table number
    seed: int
    plan: list[Seating] = field(default_factory=list)


def draw(brief: RoundBrief | FinalsBrief, seed: int, *, follow_plan: bool) -> Draw:
    """Raises `SeatingError` or `Refused` when the players and the settings allow no seating."""
    if isinstance(brief, FinalsBrief):
        return Draw(_numbered_finals(brief), seed)
    format_, history, in_use = brief.format, brief.history, brief.numbering.own
    games = Counter(player for round_ in history for table in round_ for player in table)
    free = ready_to_sit(brief.players, brief.pins, in_use)
    sizes = sizes_for(format_, brief.limits, len(free), len(in_use))
    # If boxes run out in open play, the fewest games go first.
    players = sorted(sorted(free, key=games.__getitem__)[: sum(sizes)])
    pins = {player: brief.pins[player] for player in players if player in brief.pins}
    numbers = brief.numbering.choose(len(sizes), pins.values())
    wishes: dict[str, Any] = {
        "table_size": format_.table_size,
        "tables": len(sizes),
        "limits": brief.limits,
        "apart": brief.apart,
        "pinned": _pins_kept(pins, numbers, sizes),
    }
    rounds_left = 0 if format_.is_open_play else max(format_.rounds - len(history) - 1, 0)
    later: list[Seating] = []
    match format_.method:
        case Method.BY_HAND:
            tables: Seating = [[] for _number in numbers]
        case Method.RANDOM:
            tables = seating.seat_at_random(players, history, seed=seed, **wishes)
        case Method.ROTATION if not history:
            tables, *later = seating.plan_rotation(players, format_.rounds, seed=seed, **wishes)
        case Method.ROTATION if follow_plan and _plan_holds(brief.plan, players, sizes, wishes):
            (tables, *later), seed = brief.plan, brief.plan_seed
        case Method.ROTATION | Method.OPEN_PLAY:
            level = dict.fromkeys(players, 0)
            tables = seating.seat_round(
                level, history, rounds_left=rounds_left, seed=seed, **wishes
            )
        case Method.SWISS if brief.ratings:
            tables = seating.seat_by_rating(brief.ratings, seed=seed, **wishes)
        case Method.SWISS:
            tables = seating.seat_round(
                {player: brief.points.get(player, 0) for player in players},
                history,
                rounds_left=rounds_left,
                prefer=format_.preference.value,
                seed=seed,
                **wishes,
            )
    starts = Counter(table[0] for round_ in [*history, *later] for table in round_ if table)
    tables = [_led_by_an_old_hand(table, brief.first_timers, starts) for table in tables]
    return Draw(dict(zip(numbers, tables, strict=True)), seed, later)


def ready_to_sit(players: list[int], pins: Mapping[int, int], in_use: Collection[int]) -> list[int]:
    """In open play, whoever is pinned to a table waits until it is free."""
    return [player for player in players if pins.get(player) not in in_use]


def sizes_for(format_: Format, limits: TableLimits, players: int, in_use: int) -> list[int]:
    """The largest first. Open play may leave some players waiting for a table."""
    if not format_.is_open_play:
        size = table_size_for(format_, limits, players)
        return seating.table_sizes(players, table_size=size, limits=limits, tables=format_.tables)
    sizes = seating.table_sizes(players, table_size=format_.table_size, limits=limits)
    most = format_.tables or limits.room
    if most is None or len(sizes) <= (boxes := most - in_use):
        return sizes
    if boxes < 1:
        raise Refused(_("Every table is in use. Hand in a result to free one."))
    return seating.table_sizes(min(players, boxes * limits.most), limits=limits, tables=boxes)


def _led_by_an_old_hand(
    table: list[int], first_timers: set[int], starts: Counter[int]
) -> list[int]:
    """Nobody starts their first game, if anyone at the table has played before."""
    old_hands = [player for player in table if player not in first_timers]
    if not old_hands or table[0] in old_hands:
        return table
    seat = table.index(min(old_hands, key=starts.__getitem__))
    return table[seat:] + table[:seat]


def _pins_kept(pins: Mapping[int, int], numbers: list[int], sizes: list[int]) -> dict[int, int]:
    """As many as fit, with tables counted from 1. The round's review names the others."""
    parties = ([p for p in pins if pins[p] == number] for number in numbers)
    largest_first = sorted(enumerate(parties, 1), key=lambda party: -len(party[1]))
    fitted = zip(largest_first, sizes, strict=True)
    return {player: table for (table, party), seats in fitted for player in party[:seats]}


def _numbered_finals(brief: FinalsBrief) -> dict[int, list[int]]:
    """A pin moves nobody in the finals. The best qualifier's gives their table its number."""
    pinned: dict[int, list[int]] = {}
    for table in brief.line_up:
        wanted = (brief.pins[player] for player in table if player in brief.pins)
        free = (n for n in wanted if n not in pinned and n not in brief.numbering.taken)
        if number := next(free, None):
            pinned[number] = table
    others = [table for table in brief.line_up if table not in pinned.values()]
    numbers = brief.numbering.choose(len(others), besides=pinned)
    return dict(sorted((pinned | dict(zip(numbers, others, strict=True))).items()))


def _plan_holds(
    plan: list[Seating], players: list[int], sizes: list[int], wishes: Mapping[str, Any]
) -> bool:
    """A rotation's plan is dropped as soon as the players, the tables or the wishes change."""
    if not plan:
        return False
    table_of = {player: number for number, table in enumerate(plan[0], 1) for player in table}
    return (
        sorted(table_of) == players
        and len(plan[0]) == len(sizes)
        and all(table_of[player] == table for player, table in wishes["pinned"].items())
        and not seating.compromises(plan[0], [], apart=wishes["apart"]).together
    )
