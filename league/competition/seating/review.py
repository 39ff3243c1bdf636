"""What a seating gives up, for the organiser to see before publishing it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Generic

from .kinds import History, Player
from .past import Past


@dataclass(frozen=True)
class Rematch(Generic[Player]):
    """`a` and `b` meet again. `times` counts this meeting, so it is 2 or more."""

    a: Player
    b: Player
    times: int


@dataclass(frozen=True)
class Compromises(Generic[Player]):
    """Pairs come table by table, each in sorted order.

    `together` holds the pairs to keep apart who share a table. `unavoidable` is true only when
    counting proves that every seating at these table sizes has a rematch.
    """

    rematches: tuple[Rematch[Player], ...]
    together: tuple[tuple[Player, Player], ...]
    unavoidable: bool


def compromises(
    seating: Sequence[Sequence[Player]],
    history: History[Player],
    *,
    apart: Iterable[tuple[Player, Player]] = (),
) -> Compromises[Player]:
    """Review any seating, drawn or made by hand, against the rounds before it.

    >>> compromises([["Ana", "Ben", "Eve"]], [[["Ben", "Ana", "Dev"]]]).rematches
    (Rematch(a='Ana', b='Ben', times=2),)
    """
    index = {player: p for p, player in enumerate({p for table in seating for p in table})}
    past = Past(history, index)
    pairs = [pair for table in seating for pair in combinations(sorted(table), 2)]
    rematches = tuple(
        Rematch(a, b, earlier + 1)
        for a, b in pairs
        if (earlier := past.meetings[index[a]][index[b]])
    )
    unwanted = {frozenset(pair) for pair in apart}
    together = tuple(pair for pair in pairs if frozenset(pair) in unwanted)
    sizes = [len(table) for table in seating if table]
    unavoidable = bool(rematches) and (
        _too_few_strangers(past, sizes)
        or any(_cannot_be_scattered(earlier, index, sizes) for earlier in history)
    )
    return Compromises(rematches, together, unavoidable)


def _too_few_strangers(past: Past, sizes: Sequence[int]) -> bool:
    """Each seat needs a stranger in every other seat of its table: are there enough?"""
    strangers = sorted(len(past.meetings) - 1 - len(met) for met in past.meetings)
    needed = sorted(size - 1 for size in sizes for _ in range(size))
    return any(have < need for have, need in zip(strangers, needed, strict=False))


def _cannot_be_scattered(
    earlier: Sequence[Sequence[Player]], present: Mapping[Player, int], sizes: Sequence[int]
) -> bool:
    """A new table takes one player at most from each old one, so `n` at most from `n` of them."""
    old_table = {p: t for t, table in enumerate(earlier) for p in table if p in present}
    groups = sorted(Counter(old_table.values()).values(), reverse=True)
    return any(
        sum(groups[:n]) > sum(min(size, n) for size in sizes) for n in range(1, max(sizes) + 1)
    )
