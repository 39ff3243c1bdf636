"""How many tables there are, and how many seats each has."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from .errors import SeatingError


@dataclass(frozen=True)
class TableLimits:
    """The seats that a game allows. Below `comfortable` it is playable but dull."""

    fewest: int = 3
    most: int = 6
    comfortable: int = 4


USUAL_LIMITS = TableLimits()


def table_sizes(
    players: int,
    *,
    table_size: int = 5,
    limits: TableLimits = USUAL_LIMITS,
    tables: int | None = None,
) -> list[int]:
    """The seats at each table, largest first and differing by one at most.

    >>> table_sizes(23)
    [5, 5, 5, 4, 4]
    >>> table_sizes(9, tables=3)
    [3, 3, 3]
    """
    if players < limits.fewest:
        raise SeatingError("too_few_players", {"players": players, "fewest": limits.fewest})
    least, most = -(-players // limits.most), players // limits.fewest
    workable = range(least, most + 1)
    if tables is None and workable:
        smallest = min(table_size, limits.comfortable)
        pleasant = [count for count in workable if players // count >= smallest] or [least]
        # A tie goes to more tables, which make fewer rematches.
        tables = min(reversed(pleasant), key=lambda n: abs(Fraction(players, n) - table_size))
    if tables is None or tables not in workable:
        facts: dict[str, object] = {"players": players, "tables": tables}
        raise SeatingError("table_count", facts | {"least": least, "most": most})
    return even_shares(players, tables)


def even_shares(total: int, parts: int) -> list[int]:
    """`total` cut as evenly as it can be, largest shares first."""
    share, spare = divmod(total, parts)
    return [share + 1] * spare + [share] * (parts - spare)


def usual_size(sizes: Iterable[int]) -> int:
    """The size that most players sit at (the larger on a tie). Any other table is odd-sized."""
    tables = Counter(sizes)
    return max(tables, key=lambda size: (size * tables[size], size), default=0)
