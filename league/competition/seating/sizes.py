"""How many tables there are, and how many seats each has."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from .errors import SeatingError


@dataclass(frozen=True)
class TableLimits:
    """The seats that a game allows. Below `comfortable` it is playable but dull."""

    fewest: int = 3
    most: int = 6
    comfortable: int = 4
    room: int | None = None  # the venue's tables. More are used only if larger ones will not do.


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
        tables = max(min(tables, limits.room or tables), least)
    if tables is None or tables not in workable:
        facts: dict[str, object] = {"players": players, "tables": tables}
        raise SeatingError("table_count", facts | {"least": least, "most": most})
    return even_shares(players, tables)


def forced_rematches(sizes: Sequence[int], rounds: int) -> int:
    """About how many times a pair must meet again, however well the rounds are planned.

    With fewer tables than seats, some of each table must stay together. Or the pairs run out.

    >>> forced_rematches([6, 5, 5], rounds=3), forced_rematches([4, 4, 4, 4], rounds=5)
    (21, 0)
    """
    together = sum(comb(share, 2) for size in sizes for share in even_shares(size, len(sizes)))
    meetings = sum(comb(size, 2) for size in sizes)
    fewest = max(together * comb(rounds, 2), meetings * rounds - comb(sum(sizes), 2))
    return min(fewest, meetings * (rounds - 1))


def suited_size(
    players: int, rounds: int, *, usual: int = 5, limits: TableLimits = USUAL_LIMITS
) -> int:
    """The usual size, unless smaller tables, which are still fun, force fewer rematches.

    >>> suited_size(16, rounds=3), suited_size(25, rounds=3)
    (4, 5)
    """

    def cost(size: int) -> int:
        return forced_rematches(table_sizes(players, table_size=size, limits=limits), rounds)

    return min(range(usual, min(limits.comfortable, usual) - 1, -1), key=cost)


def even_shares(total: int, parts: int) -> list[int]:
    """`total` cut as evenly as it can be, largest shares first."""
    share, spare = divmod(total, parts)
    return [share + 1] * spare + [share] * (parts - spare)


def usual_size(sizes: Iterable[int]) -> int:
    """The size that most players sit at (the larger on a tie). Any other table is odd-sized."""
    tables = Counter(sizes)
    return max(tables, key=lambda size: (size * tables[size], size), default=0)
