"""The players to seat, the tables they fill and the organiser's wishes."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Generic

from .dice import Dice
from .errors import SeatingError
from .kinds import Player, Round, Seating, Table
from .sizes import TableLimits, table_sizes, usual_size

LAYOUTS = 8


class Room(Generic[Player]):
    """Numbers the players in sorted order, so that nothing depends on the order they came in.

    Table numbers are handed out last. Until then a pin only means that those pinned to one
    number (a party) share a table, and that no other party sits there.
    """

    def __init__(
        self,
        players: Iterable[Player],
        table_size: int,
        limits: TableLimits,
        tables: int | None,
        apart: Iterable[tuple[Player, Player]],
        pinned: Mapping[Player, int] | None,
    ) -> None:
        self.players = sorted(set(players))
        self.everyone = range(len(self.players))
        self.index = {player: p for p, player in enumerate(self.players)}
        self.sizes = table_sizes(
            len(self.players), table_size=table_size, limits=limits, tables=tables
        )
        self.usual_size = usual_size(self.sizes)

        self.apart: list[set[int]] = [set() for _ in self.players]
        for a, b in apart:
            if a != b and a in self.index and b in self.index:
                self.apart[self.index[a]].add(self.index[b])
                self.apart[self.index[b]].add(self.index[a])

        pinned = pinned or {}
        self.pins = {p: pinned[player] for player, p in self.index.items() if player in pinned}
        self.parties = self._checked_parties()

    def _checked_parties(self) -> list[Table]:
        """The parties, largest first: the order in which they can always be given tables."""
        by_number: dict[int, Table] = {}
        for p, number in self.pins.items():
            if not 1 <= number <= len(self.sizes):
                facts = {"player": self.players[p], "table": number, "tables": len(self.sizes)}
                raise SeatingError("no_such_table", facts)
            by_number.setdefault(number, []).append(p)
        numbers = sorted(by_number, key=lambda number: (-len(by_number[number]), number))
        for number, seats in zip(numbers, self.sizes, strict=False):
            if len(by_number[number]) > seats:
                raise SeatingError("too_many_pinned", {"table": number, "seats": seats})
        return [by_number[number] for number in numbers]

    def fill(self, queue: Iterable[int], sizes: Sequence[int]) -> Round:
        """Fill one table after another from the queue, then honour the pins."""
        waiting = iter(queue)
        return self.gather_parties([list(islice(waiting, size)) for size in sizes])

    def layouts(self, dice: Dice) -> list[tuple[int, ...]]:
        """A few orders of the table sizes to try, since swaps cannot move an odd-sized table."""
        return sorted({tuple(dice.shuffled(self.sizes)) for _ in range(LAYOUTS)})

    def gather_parties(self, draft: Round) -> Round:
        """Swap each party to the free table nearest to where its first member sits."""
        tables = [list(table) for table in draft]
        table_of = {p: t for t, table in enumerate(tables) for p in table}
        free = list(range(len(tables)))
        for party in self.parties:
            roomy = (t for t in free if len(tables[t]) >= len(party))
            _, host = min((abs(t - table_of[party[0]]), t) for t in roomy)
            free.remove(host)
            guests = [p for p in party if table_of[p] != host]
            others = [q for q in tables[host] if q not in party]
            for p, q in zip(guests, others, strict=False):
                origin = tables[table_of[p]]
                origin[origin.index(p)] = q
                tables[host][tables[host].index(q)] = p
                table_of[p], table_of[q] = host, table_of[p]
        return tables

    def publish(self, tables: Round) -> Seating[Player]:
        """Name the players and number the tables: by their pins, or else in the order given."""
        pinned = {self.pins[p]: table for table in tables for p in table if p in self.pins}
        others = (table for table in tables if self.pins.keys().isdisjoint(table))
        numbered = (pinned.get(number) or next(others) for number in range(1, len(tables) + 1))
        return [[self.players[p] for p in table] for table in numbered]

    def allows(self, table: Table) -> bool:
        """Whether the table seats no pinned player, or exactly one whole party."""
        pinned = sorted(p for p in table if p in self.pins)
        return not pinned or pinned in self.parties
