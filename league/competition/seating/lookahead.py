"""In a small field, choose a round that leaves room for more rounds without a rematch.

With 16 players at tables of four, most rematch-free third rounds allow no fourth. A field that
tight has few tables of strangers left, so they can all be listed and searched exactly.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from .covers import Covers, members
from .kinds import Player, Round, Table
from .past import Past
from .prices import REMATCH, Tariff
from .room import Room

# Beyond either of these there is room enough for now.
MOST_PLAYERS = 50
MOST_TABLES = 2500
MOST_ROUNDS_AHEAD = 4


def look_ahead(
    draft: Round, room: Room[Player], past: Past, tariff: Tariff, rounds_left: int
) -> Round:
    """The draft, unless a round is found that stays free of rematches for longer."""
    has_rematch = tariff.cost(draft) >= REMATCH
    # A table that outnumbers the tables can never be split up, so no later round is clean.
    ahead = 0 if room.sizes[0] > len(room.sizes) else min(rounds_left, MOST_ROUNDS_AHEAD)
    if len(room.players) > MOST_PLAYERS or not (has_rematch or ahead > 0):
        return draft

    strangers = [
        sum(1 << q for q in set(room.everyone).difference([p], past.meetings[p], room.apart[p]))
        for p in room.everyone
    ]
    listing = (t for size in sorted(set(room.sizes)) for t in _tables_of(strangers, size))
    tables = list(islice(listing, MOST_TABLES + 1))
    if len(tables) > MOST_TABLES:
        return draft

    covers = Covers(filter(room.allows, tables), room.sizes, tariff.table_cost)
    best = covers.cheapest(0) if has_rematch else draft
    if best is None:
        return draft
    # Everyone uses up this many strangers a round, this one included.
    clean_rounds = min(map(int.bit_count, strangers)) // max(1, room.sizes[-1] - 1)
    for rounds in range(1, min(ahead, clean_rounds - 1) + 1):
        if not covers.leaves_room(best, rounds):
            roomier = covers.cheapest(rounds)
            if roomier is None:
                break
            best = roomier
    return best


def _tables_of(strangers: Sequence[int], size: int) -> Iterator[Table]:
    """Every table of `size` at which nobody has met, given each player's strangers as a bitmask."""

    def extend(table: Table, candidates: int) -> Iterator[Table]:
        if len(table) == size:
            yield table
            return
        for p in members(candidates):
            if len(table) + candidates.bit_count() < size:
                return
            candidates ^= 1 << p
            yield from extend([*table, p], candidates & strangers[p])

    return extend([], (1 << len(strangers)) - 1)
