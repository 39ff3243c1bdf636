"""What each compromise costs. Costs are whole numbers, so every machine adds them alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from .kinds import Round, Score, Table

TOP_LEVEL = 1000
# More than any gaps in points and any unfairness that a rematch could make up for.
REMATCH = 10**8
TOGETHER = REMATCH * 10**10


def meeting_price(earlier_meetings: int, rematch: int = REMATCH) -> int:
    """Nothing for a first meeting, `rematch` for a second, 16 times that for a third."""
    return rematch * earlier_meetings**4


def levels(scores: Sequence[Score]) -> list[int]:
    """Scores on any scale, moved exactly onto the whole numbers from 0 to TOP_LEVEL."""
    lowest = Fraction(min(scores))
    span = Fraction(max(scores)) - lowest or 1
    return [round((Fraction(score) - lowest) * TOP_LEVEL / span) for score in scores]


@dataclass(frozen=True)
class Tariff:
    """The costs of one round: a price for each pair, and a toll for an odd-sized table.

    A player who pays `trouble` or more probably has a rematch, or worse.
    """

    price: Callable[[int, int], int]
    tolls: Sequence[int]
    usual_size: int
    trouble: int = REMATCH

    def table_cost(self, table: Table) -> int:
        tolls = sum(self.tolls[p] for p in table) if len(table) != self.usual_size else 0
        return tolls + sum(self.price(p, q) for p, q in combinations(table, 2))

    def cost(self, tables: Round) -> int:
        return sum(map(self.table_cost, tables))
