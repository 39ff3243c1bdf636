"""All the rounds of a rotation under search at once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations
from math import comb

from .board import Board
from .dice import Dice
from .kinds import Player, Round
from .prices import REMATCH, TOGETHER, meeting_price
from .room import Room
from .sizes import even_shares
from .tabu import search

PATIENCE = 1000


def improve_plan(plan: list[Round], room: Room[Player], dice: Dice, toll: int = 1) -> list[Round]:
    """The cheapest plan found by swapping players within any round."""
    slack = plan_cost(plan, room, toll) - least_cost(len(plan), room, toll)
    if not slack or len(room.sizes) == 1:
        return plan
    schedule = Schedule(plan, room, toll)
    return search(
        schedule.boards, dice, slack=slack, trouble=REMATCH, patience=PATIENCE, swap=schedule.swap
    )


def plan_cost(plan: Sequence[Round], room: Room[Player], toll: int = 1) -> int:
    """The price of every meeting, plus 0, 1, 2... tolls for a player's odd-sized tables."""
    meetings = Counter(
        pair for tables in plan for table in tables for pair in combinations(sorted(table), 2)
    )
    together = sum(times for (p, q), times in meetings.items() if q in room.apart[p])
    unfairness = _unfairness(_odd_turns(plan, room).values())
    return together * TOGETHER + _meetings_cost(meetings.values()) + unfairness * toll


def least_cost(rounds: int, room: Room[Player], toll: int = 1) -> int:
    """A cost that no plan can beat, found by counting."""
    meetings = rounds * sum(comb(size, 2) for size in room.sizes)
    spread_evenly = _meetings_cost(even_shares(meetings, comb(len(room.players), 2) or 1))
    # A table with more seats than there are tables cannot be fully split up in another round.
    unsplit = sum(comb(n, 2) for size in room.sizes for n in even_shares(size, len(room.sizes)))
    odd_seats = rounds * sum(size for size in room.sizes if size != room.usual_size)
    unfairness = _unfairness(even_shares(odd_seats, len(room.players)))
    return max(spread_evenly, comb(rounds, 2) * unsplit * REMATCH) + unfairness * toll


def _meetings_cost(meetings: Iterable[int]) -> int:
    return sum(meeting_price(earlier) for times in meetings for earlier in range(1, times))


def _unfairness(odd_turns: Iterable[int]) -> int:
    return sum(comb(turns, 2) for turns in odd_turns)


def _odd_turns(plan: Sequence[Round], room: Room[Player]) -> Counter[int]:
    odd_tables = (table for tables in plan for table in tables if len(table) != room.usual_size)
    return Counter(p for table in odd_tables for p in table)


class Schedule:
    """A board for each round, priced by what happens in all the other rounds."""

    def __init__(self, plan: Sequence[Round], room: Room[Player], toll: int) -> None:
        self._toll = toll
        self._apart = room.apart
        self._meeting_prices = [meeting_price(earlier) for earlier in range(len(plan) + 1)]
        self._meetings = [[0] * len(room.players) for _ in room.players]
        for tables in plan:
            for table in tables:
                for p, q in permutations(table, 2):
                    self._meetings[p][q] += 1
        odd_turns = _odd_turns(plan, room)
        self.boards: list[Board] = []
        for tables in plan:
            table_of = {p: t for t, table in enumerate(tables) for p in table}
            prices = [
                [
                    self._price(p, q, table_of[p] == table_of[q]) if p != q else 0
                    for q in room.everyone
                ]
                for p in room.everyone
            ]
            elsewhere = odd_turns - _odd_turns([tables], room)
            tolls = [elsewhere[p] * toll for p in room.everyone]
            self.boards.append(Board(tables, prices, tolls, room.usual_size, room.pins))

    def swap(self, board: Board, p: int, q: int) -> None:
        a, b = board.table_of[p], board.table_of[q]
        at_a = [other for other in board.tables[a] if other != p]
        at_b = [other for other in board.tables[b] if other != q]
        board.swap(p, q)
        self._count(board, p, a, at_a, -1)
        self._count(board, q, b, at_b, -1)
        self._count(board, p, b, at_b, +1)
        self._count(board, q, a, at_a, +1)

    def _count(self, board: Board, p: int, t: int, company: Iterable[int], sign: int) -> None:
        """Tell the other boards that `p` has joined (+1) or left (-1) `company` at table `t`."""
        others = [other for other in self.boards if other is not board]
        for q in company:
            self._meetings[p][q] += sign
            self._meetings[q][p] += sign
            if_apart, if_together = self._price(p, q, False), self._price(p, q, True)
            for other in others:
                together = other.table_of[p] == other.table_of[q]
                other.set_price(p, q, if_together if together else if_apart)
        if t in board.odd_tables:
            for other in others:
                other.raise_toll(p, sign * self._toll)

    def _price(self, p: int, q: int, meeting_now: bool) -> int:
        """The price of a pair in one round, given their meetings in the others."""
        elsewhere = self._meetings[p][q] - meeting_now
        return self._meeting_prices[elsewhere] + TOGETHER * (q in self._apart[p])
