from collections import Counter
from itertools import combinations

import pytest

from league.competition.seating import plan_rotation
from league.competition.seating.base_rounds import BASE_ROUNDS
from league.competition.seating.designs import design


def meetings(plan):
    return Counter(pair for tables in plan for t in tables for pair in combinations(sorted(t), 2))


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [
        (16, 4, 5),
        (23, 5, 4),
        (24, 4, 7),
        (25, 5, 6),
        (29, 5, 6),
        (36, 6, 3),
        (70, 5, 6),
        (211, 5, 4),
    ],
)
def test_nobody_meets_twice(players, size, rounds):
    plan = plan_rotation(range(players), rounds, table_size=size)
    assert len(plan) == rounds
    assert set(meetings(plan).values()) == {1}


def test_a_crowded_field_has_the_fewest_rematches_without_a_third_meeting():
    # Five players cannot spread over four tables: 4 pairs meet again for each of 6 pairs of rounds.
    met = meetings(plan_rotation(range(20), 4, table_size=5))
    assert Counter(met.values())[2] == 24
    assert max(met.values()) == 2


@pytest.mark.parametrize(("players", "rounds"), [(8, 4), (16, 4), (16, 5), (30, 5), (12, 7)])
def test_starts_differ_by_one_at_most(players, rounds):
    plan = plan_rotation(range(players), rounds)
    starts = Counter(table[0] for tables in plan for table in tables)
    assert max(starts.values()) - min(starts[p] for p in range(players)) <= 1


def test_nobody_sits_at_the_odd_table_twice_before_others_have():
    plan = plan_rotation(range(41), 4)
    at_the_six = [p for tables in plan for table in tables if len(table) == 6 for p in table]
    assert len(at_the_six) == len(set(at_the_six)) == 24


def test_pins_and_pairs_apart_need_not_cost_a_rematch():
    plan = plan_rotation(range(25), 5, pinned={0: 2, 1: 5}, apart=[(2, 3), (3, 4)])
    met = meetings(plan)
    assert set(met.values()) == {1}
    assert met[2, 3] == met[3, 4] == 0
    assert all(0 in tables[1] and 1 in tables[4] for tables in plan)


def test_no_rounds_make_an_empty_plan():
    assert plan_rotation(range(8), 0) == []


@pytest.mark.parametrize(
    ("tables", "size"), [*BASE_ROUNDS, (4, 4), (7, 6), (8, 8), (9, 6), (27, 5)]
)
def test_designs_seat_everyone_and_repeat_no_pair(tables, size):
    rounds = design(tables, size)
    assert set(meetings(rounds).values()) == {1}
    for seating in rounds:
        assert [len(table) for table in seating] == [size] * tables
        assert sorted(p for table in seating for p in table) == list(range(tables * size))
