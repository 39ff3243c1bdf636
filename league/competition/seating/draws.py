"""Rounds drawn without regard to points or rematches."""

from collections.abc import Iterable, Mapping
from math import comb

from .dice import Dice
from .improve import improve
from .kinds import History, Player, Round, Score, Seating
from .past import Past
from .prices import REMATCH, TOGETHER, Tariff, levels
from .room import Room
from .sizes import USUAL_LIMITS, TableLimits, even_shares
from .starts import due_to_start, order_seats

# Against a price of 1 for two players at one table who are both due to start.
EXTRA_ODD_TABLE = 10


def seat_by_rating(
    ratings: Mapping[Player, Score],
    *,
    table_size: int = 5,
    seed: int = 0,
    limits: TableLimits = USUAL_LIMITS,
    tables: int | None = None,
    apart: Iterable[tuple[Player, Player]] = (),
    pinned: Mapping[Player, int] | None = None,
) -> Seating[Player]:
    """A first round with one player from each band of ratings at a table, and level averages.

    >>> ratings = {"Ana": 1700, "Ben": 1600, "Cy": 1400, "Dev": 1300}
    >>> pairs = seat_by_rating(ratings, table_size=2, limits=TableLimits(fewest=2))
    >>> sorted(map(sorted, pairs))
    [['Ana', 'Dev'], ['Ben', 'Cy']]
    """
    room, dice = Room(ratings, table_size, limits, tables, apart, pinned), Dice(seed)
    level = levels([ratings[player] for player in room.players])
    average, count = sum(level) // len(level), len(room.sizes)
    ranking = sorted(dice.shuffled(room.everyone), key=lambda p: -level[p])

    # Deal the bands back and forth, so that the best of one sits with the worst of the next.
    draft: Round = [[] for _ in room.sizes]
    band_of = {}
    for rank, p in enumerate(ranking):
        band_of[p], place = divmod(rank, count)
        draft[-1 - place if band_of[p] % 2 else place].append(p)

    def price(p: int, q: int) -> int:
        # Over a table these products add up to half the square of its total, less a constant.
        imbalance = (level[p] - average) * (level[q] - average)
        return imbalance + REMATCH * (band_of[p] == band_of[q]) + TOGETHER * (q in room.apart[p])

    def floor(window: Round) -> int:
        return -sum((level[p] - average) ** 2 for table in window for p in table) // 2

    tariff = Tariff(price, [0] * len(level), room.usual_size, trouble=REMATCH // 2)
    draft = improve(room.gather_parties(dice.shuffled(draft)), tariff, room.pins, dice, floor)
    return room.publish([dice.shuffled(table) for table in draft])


def seat_at_random(
    players: Iterable[Player],
    history: History[Player],
    *,
    table_size: int = 5,
    seed: int = 0,
    limits: TableLimits = USUAL_LIMITS,
    tables: int | None = None,
    apart: Iterable[tuple[Player, Player]] = (),
    pinned: Mapping[Player, int] | None = None,
) -> Seating[Player]:
    """A random round. `history` serves only to share out the starts and the odd-sized table."""
    room, dice = Room(players, table_size, limits, tables, apart, pinned), Dice(seed)
    past = Past(history, room.index)
    due = due_to_start(past, len(room.sizes))

    def price(p: int, q: int) -> int:
        return (p in due and q in due) + TOGETHER * (q in room.apart[p])

    tolls = [extra * EXTRA_ODD_TABLE for extra in past.extra_odd_tables()]

    def floor(window: Round) -> int:
        seated = [p for table in window for p in table]
        odd_seats = sum(len(table) for table in window if len(table) != room.usual_size)
        due_at_each = even_shares(len(due.intersection(seated)), len(window))
        cheapest_tolls = sorted(tolls[p] for p in seated)[:odd_seats]
        return sum(comb(n, 2) for n in due_at_each) + sum(cheapest_tolls)

    tariff = Tariff(price, tolls, room.usual_size)
    queue = dice.shuffled(room.everyone)
    draft = min((room.fill(queue, sizes) for sizes in room.layouts(dice)), key=tariff.cost)
    return room.publish(order_seats(improve(draft, tariff, room.pins, dice, floor), past, dice))
