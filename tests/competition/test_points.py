from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.competition.points import Finish, Scoring, System, points_by_place, table_points
from skull_engine.verdict import places_by


def table(*places, prize=None):
    return [
        Finish(seat, place, place == 1, seat in prize if prize else place == 1)
        for seat, place in enumerate(places)
    ]


@pytest.mark.parametrize(
    "points", [[90, 30, 0], [100, 40, 20, 0], [110, 45, 30, 15, 0], [120, 48, 36, 24, 12, 0]]
)
def test_the_default_points(points):
    assert points_by_place(len(points), Scoring()) == points


def test_ties_share_the_places_that_they_cover():
    assert table_points(table(1, 2, 2, 4, 4), Scoring()) == [110, 37.5, 37.5, 7.5, 7.5]


def test_when_time_is_called_everyone_still_in_shares_the_prize():
    third = Fraction(40, 3)
    points = table_points(table(1, 2, 2, 4, prize={0, 1, 2}), Scoring())
    assert points == [60 + third, 30 + third, 30 + third, 0]


@given(st.lists(st.integers(0, 4), min_size=2, max_size=8))
def test_every_table_averages_forty_a_seat(scores):
    assert sum(table_points(table(*places_by(scores)), Scoring())) == 40 * len(scores)


def test_winner_only():
    assert table_points(table(2, 1, 3), Scoring(System.WINNER_ONLY)) == [0, 1, 0]


def test_a_list_for_one_size_overrides_the_general_one_and_runs_out_in_zeros():
    scoring = Scoring(System.LIST, {0: (7, 4, 2), 3: (5, 2, 0)})
    assert table_points(table(1, 2, 3), scoring) == [5, 2, 0]
    assert table_points(table(1, 2, 3, 3, 5), scoring) == [7, 4, 1, 1, 0]
