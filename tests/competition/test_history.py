import pytest

from league.competition.career import Career, Rivalry
from league.competition.history import History
from league.competition.ratings import Rating, duels
from tests.competition.events import event


def test_a_change_opens_to_a_line_for_each_opponent():
    before = {"A": Rating(1500, 0), "B": Rating(1900, 80), "C": Rating(1500, 20)}
    # A's K is 40, B's 8 and C's 20. A lead of 400 makes odds of ten to one.
    assert duels("A", {"A": 1, "C": 3, "B": 1}, before) == [
        ("B", 1900, pytest.approx(1 / 11), 0.5, pytest.approx(24 * (1 / 2 - 1 / 11) / 2)),
        ("C", 1500, 0.5, 1, 7.5),
    ]


def test_the_lines_add_up_to_the_nights_gain():
    night = event("C A B", "B AD C")
    ratings = History.of([event("A B C D"), night]).ratings_in(night.id)
    lines = [line for game in night.results.games for line in ratings.duels(game, "A")]
    assert len(lines) == 5
    assert sum(line.taken for line in lines) == pytest.approx(ratings.gains["A"])


def test_an_unrated_event_moves_no_rating_but_is_part_of_a_career():
    history = History.of([event("A B C"), event("C B A", rated=False)])
    assert (history.rating("A"), history.rating("C")) == ((1520, 1), (1480, 1))
    career = Career.of("C", history)
    assert (len(career.games), career.wins, len(career.ratings)) == (2, 1, 1)


def test_the_active_ladder_ranks_only_those_who_played_lately():
    history = History.of([event("A B C"), event("D E F", day=1), event("G HI", day=181)])
    assert [(rung.rank, rung.player) for rung in history.ladder[:3]] == [
        (1, "A"),
        (1, "D"),
        (1, "G"),
    ]
    assert [(rung.rank, rung.player) for rung in history.active_ladder] == [
        (1, "D"), (1, "G"), (3, "E"), (4, "H"), (4, "I"), (6, "F"),
    ]  # fmt: skip


def test_a_career_has_its_luck_its_nemesis_and_its_favourite():
    nights = event("B A C", "B A C D"), event("AB C", "E A D C F"), event("E A F", absent="B")
    career = Career.of("A", History.of(nights))
    assert (career.wins, career.expected_wins) == (1, pytest.approx(3 / 3 + 1 / 4 + 1 / 5))
    assert (career.nemesis, career.favourite) == (Rivalry("B", 0, 1, 2), Rivalry("C", 4, 0, 0))
    assert len(Career.of("B", History.of(nights)).events) == 2
    assert Career.of("F", History.of(nights)).nemesis is None  # they met nobody three times
