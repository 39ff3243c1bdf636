import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.competition.ratings import Elo


def test_two_games_worked_by_hand():
    elo = Elo()
    elo.record({"Ana": 1, "Ben": 2})  # K is 40 for both, and each expected a half
    assert (elo.rating("Ana"), elo.rating("Ben")) == (1520, 1480)
    # Ana's K is now 800 / 21 and Chloé's 40; Ana expected 1 / (1 + 10 ** -0.05) = 0.528751.
    elo.record({"Ana": 2, "Chloé": 1})
    assert elo.rating("Chloé") == pytest.approx(1500 + 39.047619 * 0.528751, abs=1e-4)


def test_k_settles_at_eight():
    elo = Elo()
    for _ in range(200):
        elo.record({"Ana": 1, "Ben": 1})
    assert elo.record({"Ana": 1, "Ben": 2}) == {"Ana": 4, "Ben": -4}


@given(st.lists(st.dictionaries(st.integers(0, 9), st.integers(1, 6), min_size=2), max_size=15))
def test_ratings_are_zero_sum(games):
    elo = Elo()
    for places in games:
        elo.record(places)
    assert sum(map(elo.rating, range(10))) == pytest.approx(15000)
