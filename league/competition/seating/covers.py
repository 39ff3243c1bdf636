"""Exact search for whole rounds made from a list of allowed tables.

A set of tables is a bitmask over that list, so ruling out all of a player's tables is one step.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from math import inf

from .kinds import Round, Table

STEPS_PER_SEARCH = 12_000
STEPS_PER_CHECK = 1_000


def members(mask: int) -> Iterator[int]:
    """The set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Covers:
    """Rounds that seat everyone once, at the right sizes. Every search is bounded by steps."""

    def __init__(
        self, tables: Iterable[Table], sizes: Sequence[int], cost: Callable[[Table], int]
    ) -> None:
        priced = sorted((cost(table), table) for table in tables)
        self._costs = [price for price, _ in priced]
        self._tables = [table for _, table in priced]
        self._sizes = Counter(sizes)
        self._everyone = list(range(sum(sizes)))
        self._every_table = (1 << len(priced)) - 1
        self._with_player = [0] * len(self._everyone)
        self._of_size = dict.fromkeys(sizes, 0)
        for t, table in enumerate(self._tables):
            self._of_size[len(table)] |= 1 << t
            for p in table:
                self._with_player[p] |= 1 << t
        self._steps = 0

    def leaves_room(self, tables: Round, rounds: int) -> bool:
        """Whether `rounds` more were found to follow `tables` with no pair meeting twice."""
        usable = self._without_pairs(self._every_table, tables)
        return self._holds(usable, rounds, self._steps + STEPS_PER_CHECK)

    def cheapest(self, rounds_after: int) -> Round | None:
        """The cheapest round found that leaves room for `rounds_after` more."""
        best, best_cost = None, inf

        def could_win(spent: int, choices: list[int]) -> bool:
            # Each waiting player pays at least a seat's share of their cheapest table.
            cheapest = (self._costs[(tables & -tables).bit_length() - 1] for tables in choices)
            return spent + sum(cheapest) // max(self._sizes) < best_cost

        last_step = self._steps + STEPS_PER_SEARCH
        for cost, tables in self._rounds(self._every_table, last_step, could_win):
            if cost < best_cost and self.leaves_room(tables, rounds_after):
                best, best_cost = tables, cost
        return best

    def _holds(self, usable: int, rounds: int, last_step: int) -> bool:
        return rounds == 0 or any(
            self._holds(self._without_pairs(usable, tables), rounds - 1, last_step)
            for _, tables in self._rounds(usable, last_step, lambda *_: True)
        )

    def _without_pairs(self, usable: int, tables: Round) -> int:
        for table in tables:
            for p, q in combinations(table, 2):
                usable &= ~(self._with_player[p] & self._with_player[q])
        return usable

    def _rounds(
        self, usable: int, last_step: int, promising: Callable[[int, list[int]], bool]
    ) -> Iterator[tuple[int, Round]]:
        """Each (cost, round), always seating next the player with the fewest tables left."""

        def extend(
            chosen: Round, spent: int, waiting: list[int], usable: int
        ) -> Iterator[tuple[int, Round]]:
            if not waiting:
                yield spent, chosen
                return
            self._steps += 1
            choices = [usable & self._with_player[p] for p in waiting]
            if not all(choices) or not promising(spent, choices):
                return
            for t in members(min(choices, key=int.bit_count)):
                if self._steps > last_step:
                    return
                table = self._tables[t]
                longer = [*chosen, table]
                rest = [p for p in waiting if p not in table]
                yield from extend(longer, spent + self._costs[t], rest, self._left(usable, longer))

        return extend([], 0, self._everyone, usable)

    def _left(self, usable: int, chosen: Round) -> int:
        """The tables still usable in this round, now that the last of `chosen` is taken."""
        size = len(chosen[-1])
        for p in chosen[-1]:
            usable &= ~self._with_player[p]
        if list(map(len, chosen)).count(size) == self._sizes[size]:
            usable &= ~self._of_size[size]
        return usable
