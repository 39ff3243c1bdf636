from fractions import Fraction

from league.competition.seasons import SeasonRules, season_table
from tests.competition.events import event

THREE_NIGHTS = event(A=100, B=80, C=10), event(A=20, B=50, C=70), event(A=30, C=90, D=125)


def summary(events, closed=False, **rules):
    rows = season_table(tuple(events), SeasonRules(**rules), closed=closed)
    return [(row.player, row.rank, row.points) for row in rows]


def test_every_event_counts_by_default():
    assert summary(THREE_NIGHTS) == [("C", 1, 170), ("A", 2, 150), ("B", 3, 130), ("D", 4, 125)]


def test_all_but_the_best_are_dropped_and_a_tie_shares_its_rank():
    rows = season_table(THREE_NIGHTS, SeasonRules(best_events=2))
    assert [(row.player, row.rank, row.points) for row in rows] == [
        ("C", 1, 160), ("A", 2, 130), ("B", 2, 130), ("D", 4, 125),
    ]  # fmt: skip
    assert [(c.rank, c.points, c.dropped) for c in rows[1].contributions] == [
        (1, 100, False), (3, 20, True), (3, 30, False),
    ]  # fmt: skip


def test_of_two_equal_nights_only_one_is_dropped():
    assert summary([event(A=50), event(A=50)], best_events=1) == [("A", 1, 50)]


def test_movement_is_since_the_event_before():
    # Before the third night: B 130, A 120, C 80.
    rows = season_table(THREE_NIGHTS, SeasonRules())
    assert {row.player: row.climbed for row in rows} == {"C": 2, "A": 0, "B": -2, "D": None}


def test_a_tie_shares_the_rank_points_that_it_covers():
    night = event(A=9, B=5, C=5, D=2, E=1)
    assert summary([night], rank_points=(10, 6, 3, 1)) == [
        ("A", 1, 10), ("B", 2, Fraction(9, 2)), ("C", 2, Fraction(9, 2)), ("D", 4, 1), ("E", 5, 0),
    ]  # fmt: skip


def test_absentees_and_the_disqualified_take_no_rank_points():
    night = event("A B C", absent="Z", disqualified="A")
    assert summary([night], rank_points=(10, 6, 3)) == [("B", 1, 10), ("C", 2, 6)]


def test_the_minimum_attendance_bites_when_the_season_closes():
    nights = event(A=500, B=10), event(B=10, C=5), event(C=5)
    rows = season_table(nights, SeasonRules(min_events=2))
    assert [(row.player, row.rank, row.short_by) for row in rows] == [
        ("A", 1, 1), ("B", 2, 0), ("C", 3, 0),
    ]  # fmt: skip
    assert summary(nights, closed=True, min_events=2) == [
        ("B", 1, 20),
        ("C", 2, 10),
        ("A", None, 500),
    ]


def test_a_season_without_events_has_no_rows():
    assert summary([]) == []
