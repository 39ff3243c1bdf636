"""Every round of an event planned ahead, so that everyone meets as many others as possible."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from .casting import cast
from .designs import design
from .dice import Dice
from .kinds import Player, Round, Seating
from .prices import REMATCH
from .room import Room
from .schedule import improve_plan, least_cost, plan_cost
from .sizes import USUAL_LIMITS, TableLimits
from .starts import order_seats_ahead
from .swiss import seat_round

# A joint search keeps a price for every pair in every round. Larger fields have room enough to be
# seated one round after another.
MOST_PLAYERS_SEARCHED_JOINTLY = 200
CASTINGS = 8
# The easy way to avoid rematches is to leave the same player at the odd-sized table all night.
# A first search with this toll finds the plans that are fair as well.
HEAVY_TOLL = REMATCH // 2


def plan_rotation(
    players: Iterable[Player],
    rounds: int,
    *,
    table_size: int = 5,
    seed: int = 0,
    limits: TableLimits = USUAL_LIMITS,
    tables: int | None = None,
    apart: Iterable[tuple[Player, Player]] = (),
    pinned: Mapping[Player, int] | None = None,
) -> list[Seating[Player]]:
    """A seating for each round, with few rematches, and third meetings only as a last resort.

    >>> plan = plan_rotation(range(16), 5, table_size=4)
    >>> len({other for seating in plan for table in seating if 0 in table for other in table})
    16
    """
    apart = list(apart)
    room, dice = Room(players, table_size, limits, tables, apart, pinned), Dice(seed)
    if rounds > 0 and len(room.players) <= MOST_PLAYERS_SEARCHED_JOINTLY:
        best = _best_plan(room, rounds, dice)
        return [room.publish(planned) for planned in order_seats_ahead(best, dice)]

    plan: list[Seating[Player]] = []
    for number in range(rounds):
        seating = seat_round(
            dict.fromkeys(room.players, 0),
            plan,
            table_size=table_size,
            seed=seed + number,
            limits=limits,
            tables=tables,
            apart=apart,
            pinned=pinned,
        )
        plan.append(seating)
    return plan


def _best_plan(room: Room[Player], rounds: int, dice: Dice) -> list[Round]:
    cost, floor = partial(plan_cost, room=room), least_cost(rounds, room)
    plans = []
    for opening in _openings(room, rounds, dice):
        plans.append(improve_plan(opening, room, dice))
        if cost(plans[-1]) == floor:
            break
    return min(plans, key=cost)


def _openings(room: Room[Player], rounds: int, dice: Dice) -> Iterator[list[Round]]:
    """Plans to search from: a design for each of the table sizes, then a random one."""
    sizes = sorted(set(room.sizes))
    for size in sizes:
        if known := design(len(room.sizes), size):
            castings = (_from_design(known, room, rounds, dice) for _ in range(CASTINGS))
            yield min(castings, key=partial(plan_cost, room=room))
    drawn = [
        room.fill(dice.shuffled(room.everyone), dice.shuffled(room.sizes)) for _ in range(rounds)
    ]
    yield improve_plan(drawn, room, dice, HEAVY_TOLL) if len(sizes) > 1 else drawn


def _from_design(known: list[Round], room: Room[Player], rounds: int, dice: Dice) -> list[Round]:
    """A design that runs out is cast anew, which adds one meeting at most for each pair."""
    plan: list[Round] = []
    while len(plan) < rounds:
        plan += cast(dice.shuffled(known)[: rounds - len(plan)], room, dice)
    return plan
