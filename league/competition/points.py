"""What each place at a table is worth, in exact fractions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

ANY_SIZE = 0
_FOR_BEATING_EVERYONE = 60
_PRIZE_PER_SEAT = 10


class System(StrEnum):
    FAIR = "fair"
    WINNER_ONLY = "winner_only"
    LIST = "list"


class Criterion(StrEnum):
    POINTS = "points"
    WINS = "wins"
    STRENGTH = "strength"
    HEAD_TO_HEAD = "head_to_head"


@dataclass(frozen=True)
class Scoring:
    system: System = System.FAIR
    lists: dict[int, tuple[Fraction, ...]] = field(default_factory=dict)  # by table size
    missed_round: Fraction = Fraction(0)
    order: tuple[Criterion, ...] = tuple(Criterion)


class Finish(NamedTuple):
    """How one player's game ended. Tied places read 1, 2, 2, 4."""

    player: int
    place: int
    won: bool
    shares_prize: bool
    score: int | None = None


def table_points(table: Sequence[Finish], scoring: Scoring) -> list[Fraction]:
    """Tied players share the points of the places that they cover."""
    own_list = scoring.lists.get(len(table)) or scoring.lists.get(ANY_SIZE, ())
    outcomes = tuple((finish.place, finish.shares_prize) for finish in table)
    return list(_shares(outcomes, scoring.system, own_list))


@lru_cache(maxsize=4096)  # fractions are slow, and tables end in few different ways
def _shares(
    outcomes: tuple[tuple[int, bool], ...], system: System, own_list: tuple[Fraction, ...]
) -> tuple[Fraction, ...]:
    by_place, prize = _stakes(len(outcomes), system, own_list)
    places, prize_takers = zip(*outcomes, strict=True)
    points = []
    for place, takes_prize in outcomes:
        tied = places.count(place)
        share = total(by_place[place - 1 :][:tied]) / tied
        points.append(share + Fraction(prize, sum(prize_takers)) if takes_prize else share)
    return tuple(points)


def total(values: Sequence[Fraction], shared_by: int = 1) -> Fraction:
    """Several times quicker than `sum`, which reduces after every step."""
    top, bottom = 0, 1
    for value in values:
        numerator, denominator = value.as_integer_ratio()
        if bottom % denominator:
            common = lcm(bottom, denominator)
            top, bottom = top * (common // bottom), common
        top += numerator * (bottom // denominator)
    return Fraction(top, bottom * shared_by)


def points_by_place(seats: int, scoring: Scoring) -> list[Fraction]:
    """For a game with a winner and no ties.

    >>> [int(points) for points in points_by_place(4, Scoring())]
    [100, 40, 20, 0]
    """
    table = [Finish(place, place, place == 1, place == 1) for place in range(1, seats + 1)]
    return table_points(table, scoring)


def _stakes(
    seats: int, system: System, own_list: Sequence[Fraction]
) -> tuple[Sequence[Fraction], int]:
    """The points by place (0 beyond the list's end), and the prize for first place on top."""
    match system:
        case System.FAIR:
            step = Fraction(_FOR_BEATING_EVERYONE, seats - 1)
            return [step * beaten for beaten in reversed(range(seats))], _PRIZE_PER_SEAT * seats
        case System.WINNER_ONLY:
            return (), 1
        case System.LIST:
            return own_list, 0
