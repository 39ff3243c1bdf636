"""One round of a Swiss event."""

from collections.abc import Iterable, Mapping

from .dice import Dice
from .kinds import History, Player, Score, Seating
from .past import Past
from .room import Room
from .sizes import USUAL_LIMITS, TableLimits
from .starts import order_seats


def seat_round(
    points: Mapping[Player, Score],
    history: History[Player],
    *,
    table_size: int = 5,
    rounds_left: int = 0,
    prefer: str = "new_opponents",
    seed: int = 0,
    limits: TableLimits = USUAL_LIMITS,
    tables: int | None = None,
    apart: Iterable[tuple[Player, Player]] = (),
    pinned: Mapping[Player, int] | None = None,
) -> Seating[Player]:
    room = Room(points, table_size, limits, tables, apart, pinned)
    past, dice = Past(history, room.index), Dice(seed)
    ranking = sorted(dice.shuffled(room.everyone), key=lambda p: -points[room.players[p]])
    draft = room.fill(ranking, room.sizes)

    def cost(table: list[int]) -> int:
        return sum(past.meetings[p][q] + 999 * (q in room.apart[p]) for p in table for q in table)

    for _ in range(2000):
        a, b = dice.pick(draft), dice.pick(draft)
        i, j, before = dice.below(len(a)), dice.below(len(b)), cost(a) + cost(b)
        if before and a[i] not in room.pins and b[j] not in room.pins:
            a[i], b[j] = b[j], a[i]
            if cost(a) + cost(b) >= before:
                a[i], b[j] = b[j], a[i]
    return room.publish(order_seats(draft, past, dice))
