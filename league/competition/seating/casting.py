"""Fit a design to the real field: its head count, its pins and the people to keep apart."""

from collections import Counter
from itertools import combinations

from .dice import Dice
from .kinds import Player, Round
from .room import Room


def cast(design: list[Round], room: Room[Player], dice: Dice) -> list[Round]:
    """Give each player a slot. Spare slots go to ghosts; spare players join the small tables."""
    slots = max(len(room.players), sum(map(len, design[0])))
    occupant = _occupants(design, _to_avoid(room, slots), dice)
    rounds = []
    for designed in design:
        seats = [[occupant[slot] for slot in table] for table in dice.shuffled(designed)]
        tables = [[p for p in table if p in room.everyone] for table in seats]
        rounds.append(room.gather_parties(_evened_out(tables, room, dice)))
    return rounds


def _to_avoid(room: Room[Player], slots: int) -> list[set[int]]:
    """Whom each player, and then each ghost, had better not meet."""
    avoid = [
        room.apart[p] | {q for q, number in room.pins.items() if number != room.pins.get(p, number)}
        for p in room.everyone
    ]
    # Two ghosts at one table would leave it too small.
    ghosts = range(len(room.players), slots)
    return avoid + [set(ghosts) for _ in ghosts]


def _occupants(design: list[Round], avoid: list[set[int]], dice: Dice) -> dict[int, int]:
    """Who takes each slot. The choosiest go first, to where they meet the fewest they avoid."""
    meetings = Counter(
        pair for tables in design for table in tables for pair in combinations(sorted(table), 2)
    )
    free = dice.shuffled(range(len(avoid)))
    slot_of: dict[int, int] = {}
    for p in sorted(range(len(avoid)), key=lambda p: -len(avoid[p])):
        avoided = [slot_of[q] for q in avoid[p] if q in slot_of]
        slot_of[p] = _quietest(free, avoided, meetings)
        free.remove(slot_of[p])
    return {slot: p for p, slot in slot_of.items()}


def _quietest(free: list[int], avoided: list[int], meetings: Counter[tuple[int, int]]) -> int:
    if not avoided:
        return free[0]
    return min(free, key=lambda a: sum(meetings[min(a, b), max(a, b)] for b in avoided))


def _evened_out(tables: Round, room: Room[Player], dice: Dice) -> Round:
    """The same tables at the room's sizes, with as few players moved as possible."""
    by_size = sorted(tables, key=len, reverse=True)
    for table, size in zip(by_size, room.sizes, strict=True):
        del table[size:]
    standing = dice.shuffled(sorted(set(room.everyone).difference(*tables)))
    for table, size in zip(by_size, room.sizes, strict=True):
        table.extend(standing.pop() for _ in range(size - len(table)))
    return tables
