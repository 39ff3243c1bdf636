"""The searches keep running totals; these must agree with costs worked out from scratch."""

from league.competition.seating import TableLimits
from league.competition.seating.dice import Dice
from league.competition.seating.room import Room
from league.competition.seating.schedule import Schedule, least_cost, plan_cost


def test_each_swap_changes_the_cost_by_what_it_promised():
    room, dice = Room(range(14), 5, TableLimits(), None, [(0, 1), (2, 3)], None), Dice(0)
    plan = [room.fill(dice.shuffled(room.everyone), room.sizes) for _ in range(4)]
    schedule, cost = Schedule(plan, room, toll=7), plan_cost(plan, room, toll=7)
    for _ in range(300):
        board, p = dice.pick(schedule.boards), dice.below(14)
        change, q = dice.pick(board.swaps(p, at_most=float("inf")))
        schedule.swap(board, p, q)
        cost += change
        assert cost == plan_cost([each.tables for each in schedule.boards], room, toll=7)
        assert cost >= least_cost(4, room, toll=7)
