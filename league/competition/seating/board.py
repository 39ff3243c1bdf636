"""One round under search, with the running totals that make a swap cheap to price."""

from collections.abc import Collection, Sequence

from .kinds import Round


class Board:
    """Tables of the players 0 to n - 1, whose cost is a sum of prices and tolls.

    `prices[p][q]` is paid when `p` and `q` share a table; it is symmetric, with zeros on the
    diagonal. `tolls[p]` is paid when `p` sits at an odd-sized table. `load[t][p]` is what `p` pays
    at table `t`, or would pay by joining it.
    """

    def __init__(
        self,
        tables: Round,
        prices: list[list[int]],
        tolls: Sequence[int],
        usual_size: int,
        pinned: Collection[int],
    ) -> None:
        self.tables = [list(table) for table in tables]
        self.prices = prices
        self.table_of = [0] * len(prices)
        self.movable = [p for p in range(len(prices)) if p not in pinned]
        self.odd_tables = [t for t, table in enumerate(tables) if len(table) != usual_size]
        self.load: list[list[int]] = []
        for t, table in enumerate(tables):
            rows = [prices[p] for p in table] + [list(tolls)] * (t in self.odd_tables)
            self.load.append([sum(column) for column in zip(*rows, strict=True)])
            for p in table:
                self.table_of[p] = t

    def paying(self, least: int) -> list[int]:
        """The movable players who pay `least` or more where they sit."""
        load, table_of = self.load, self.table_of
        return [p for p in self.movable if load[table_of[p]][p] >= least]

    def swaps(self, p: int, at_most: float) -> list[tuple[int, int]]:
        """Each (change in cost, partner) that `p` can swap for, up to a change of `at_most`."""
        load, table_of, prices = self.load, self.table_of, self.prices[p]
        home = table_of[p]
        at_home = load[home]
        moving = [at_table[p] - at_home[p] for at_table in load]
        return [
            (change, q)
            for q in self.movable
            if (t := table_of[q]) != home
            # Each load counts the other player, who will have left.
            and (change := moving[t] + at_home[q] - load[t][q] - 2 * prices[q]) <= at_most
        ]

    def swap(self, p: int, q: int) -> None:
        a, b = self.table_of[p], self.table_of[q]
        self._replace(a, p, q)
        self._replace(b, q, p)

    def _replace(self, t: int, leaver: int, joiner: int) -> None:
        table = self.tables[t]
        table[table.index(leaver)] = joiner
        self.table_of[joiner] = t
        columns = zip(self.load[t], self.prices[leaver], self.prices[joiner], strict=True)
        self.load[t] = [load - lost + gained for load, lost, gained in columns]

    def set_price(self, p: int, q: int, price: int) -> None:
        rise = price - self.prices[p][q]
        self.prices[p][q] = self.prices[q][p] = price
        self.load[self.table_of[p]][q] += rise
        self.load[self.table_of[q]][p] += rise

    def raise_toll(self, p: int, rise: int) -> None:
        for t in self.odd_tables:
            self.load[t][p] += rise
