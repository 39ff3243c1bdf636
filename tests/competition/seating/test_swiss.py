from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from league.competition.seating import seat_round


def play(players, rounds, size, seed=0, stake=1):
    chance, points, history = Random(seed), dict.fromkeys(range(players), 0), []
    for left in reversed(range(rounds)):
        history.append(seat_round(points, history, table_size=size, rounds_left=left, seed=seed))
        for table in history[-1]:
            for beaten, player in enumerate(sorted(table, key=lambda _: chance.random())):
                points[player] += beaten * stake
    return history


def most_meetings(history):
    pairs = (pair for tables in history for t in tables for pair in combinations(sorted(t), 2))
    return max(Counter(pairs).values())


def test_strangers_sit_in_order_of_points():
    seating = seat_round({p: -p for p in range(12)}, [], table_size=4)
    assert [sorted(table) for table in seating] == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("players", "size"), [(16, 4), (24, 4), (25, 5), (40, 4), (203, 5)])
def test_five_rounds_pass_without_a_rematch(players, size, seed):
    assert most_meetings(play(players, 5, size, seed)) == 1


def test_the_preference_decides_between_a_rematch_and_a_wide_gap():
    history = [[["a", "b", "gone"]]]
    points = {"a": 10, "b": 10, "c": 10, "d": 0, "e": 0, "f": 0}
    close = seat_round(points, history, table_size=3, prefer="close_scores")
    fresh = seat_round(points, history, table_size=3, prefer="new_opponents")
    assert sorted(close[0]) == ["a", "b", "c"]
    assert not any({"a", "b"} <= set(table) for table in fresh)


def test_a_third_meeting_is_avoided_before_a_second():
    history = [[["Ana", other]] for other in ["Ben", "Ben", "Cy", "Dev", "Eve", "Flo"]]
    points = {"Ana": 9, "Ben": 9, "Cy": 8, "Dev": 7, "Eve": 0, "Flo": 0}
    assert not any({"Ana", "Ben"} <= set(t) for t in seat_round(points, history, table_size=3))


def test_the_scale_of_the_points_does_not_matter():
    assert play(18, 3, 4) == play(18, 3, 4, stake=Fraction(40, 7)) == play(18, 3, 4, stake=0.25)


def test_a_pinned_leader_takes_the_top_players_along():
    seating = seat_round({p: -p for p in range(12)}, [], table_size=4, pinned={0: 3})
    assert [sorted(table) for table in seating] == [[4, 5, 6, 7], [8, 9, 10, 11], [0, 1, 2, 3]]


def test_the_player_who_has_not_started_starts():
    history = [[["a", "b", "c"]], [["c", "a", "b"]]]
    assert seat_round({"a": 2, "b": 0, "c": 1}, history)[0][0] == "b"


def test_the_odd_table_goes_round_among_equal_scores():
    history = play(41, 4, 5, stake=0)
    at_the_six = [p for tables in history for table in tables if len(table) == 6 for p in table]
    assert len(at_the_six) == len(set(at_the_six)) == 24


def test_an_unknown_preference_is_refused():
    with pytest.raises(ValueError, match="prefer"):
        seat_round(dict.fromkeys("abc", 0), [], prefer="friends")
