"""One round of a Swiss event: close scores at each table, and new opponents."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, islice

from .dice import Dice
from .improve import improve
from .kinds import History, Player, Round, Score, Seating
from .lookahead import look_ahead
from .past import Past
from .prices import REMATCH, TOGETHER, Tariff, levels, meeting_price
from .room import Room
from .sizes import USUAL_LIMITS, TableLimits
from .starts import due_to_start, order_seats

# A pair pays the square of its gap in points. These prices compete with that, so they are counted
# in quarters of the variance of the points, and mean the same in any round and on any scale.
REMATCH_AMONG_CLOSE_SCORES = 10
EXTRA_ODD_TABLE = 16
BOTH_DUE_TO_START = 1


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
    """Seat the players in `points`, top table first, after the seatings in `history`.

    With `prefer="new_opponents"` no gap in points is worth a rematch, now or in the `rounds_left`
    after this one. With `"close_scores"` a wide gap is.

    >>> points = {"Ana": 9, "Ben": 1, "Cy": 8, "Dev": 2, "Eve": 7, "Flo": 3}
    >>> [sorted(table) for table in seat_round(points, [], table_size=3)]
    [['Ana', 'Cy', 'Eve'], ['Ben', 'Dev', 'Flo']]
    """
    if prefer not in ("new_opponents", "close_scores"):
        raise ValueError(f"prefer must be 'new_opponents' or 'close_scores', not {prefer!r}")
    room = Room(points, table_size, limits, tables, apart, pinned)
    past, dice = Past(history, room.index), Dice(seed)
    level = levels([points[player] for player in room.players])
    tariff = _tariff(room, past, level, prefer)

    ranking = sorted(dice.shuffled(room.everyone), key=lambda p: -level[p])
    draft = min((room.fill(ranking, sizes) for sizes in room.layouts(dice)), key=tariff.cost)
    draft = improve(draft, tariff, room.pins, dice, floor=partial(_gaps_if_sorted, level))
    if prefer == "new_opponents":
        draft = look_ahead(draft, room, past, tariff, rounds_left)

    draft.sort(key=lambda table: -Fraction(sum(level[p] for p in table), len(table)))
    return room.publish(order_seats(draft, past, dice))


def _tariff(room: Room[Player], past: Past, level: Sequence[int], prefer: str) -> Tariff:
    count = len(level)
    variance = (count * sum(x * x for x in level) - sum(level) ** 2) // count**2
    unit = max(1, variance // 4)
    rematch = REMATCH if prefer == "new_opponents" else REMATCH_AMONG_CLOSE_SCORES * unit
    due = due_to_start(past, len(room.sizes))

    def price(p: int, q: int) -> int:
        total = (level[p] - level[q]) ** 2
        if q in past.meetings[p]:
            total += meeting_price(past.meetings[p][q], rematch)
        if q in room.apart[p]:
            total += TOGETHER
        if p in due and q in due:
            total += BOTH_DUE_TO_START * unit
        return total

    tolls = [extra * EXTRA_ODD_TABLE * unit for extra in past.extra_odd_tables()]
    return Tariff(price, tolls, room.usual_size, trouble=rematch)


def _gaps_if_sorted(level: Sequence[int], tables: Round) -> int:
    """What these tables would pay in gaps alone if their players sat in order of points."""
    ranked = iter(sorted((level[p] for table in tables for p in table), reverse=True))
    return sum(
        (a - b) ** 2 for table in tables for a, b in combinations(islice(ranked, len(table)), 2)
    )
