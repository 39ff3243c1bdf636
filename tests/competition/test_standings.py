from fractions import Fraction

from league.competition.finals import line_up, seeding, with_finals
from league.competition.format import Stage
from league.competition.points import Criterion, Finish, Scoring, System
from league.competition.standings import PlayedTable, standings

WINNER_ONLY = Scoring(System.WINNER_ONLY)


def ranked(games, scoring=None, players=None, **keywords):
    """Each game lists its players from first to last."""
    tables = [
        PlayedTable(number, [Finish(p, at, at == 1, at == 1) for at, p in enumerate(game, 1)])
        for number, game in enumerate(games.split(), 1)
    ]
    players = players or sorted(set(games) - {" "})
    return standings(players, tables, scoring or Scoring(), **keywords)


def summary(rows):
    return [(row.player, row.rank, row.ahead_on) for row in rows]


def test_games_won_part_equal_points():
    # A has 90 + 0 + 0 and B has 30 + 30 + 30.
    rows = ranked("ABC CBA CBA")
    assert summary(rows) == [("C", 1, None), ("A", 2, "wins"), ("B", 3, None)]


def test_strength_is_the_mean_of_opponents_points_a_game():
    rows = {row.player: row for row in ranked("ABC DEF BCG")}
    # B averages (30 + 90) / 2 and C (0 + 30) / 2; E averages 30 and F 0.
    assert (rows["A"].strength, rows["D"].strength) == (Fraction(75, 2), 15)
    assert (rows["A"].rank, rows["A"].ahead_on, rows["D"].rank) == (2, "strength", 3)


def test_head_to_head_counts_only_among_those_still_tied():
    rows = ranked("ABCD ABDC", WINNER_ONLY)
    assert summary(rows) == [
        ("A", 1, None),
        ("B", 2, "head_to_head"),
        ("C", 3, None),
        ("D", 3, None),
    ]
    assert [row.head_to_head for row in rows[1:]] == [4, -2, -2]


def test_list_order_decides_nothing():
    for players in "ABCDEF", "FEDCBA":
        ranks = {row.player: row.rank for row in ranked("ABC DEF", players=players)}
        assert ranks == {"A": 1, "D": 1, "B": 3, "E": 3, "C": 5, "F": 5}


def test_the_order_of_criteria_can_change():
    games = "ABCD DBCA DBCA DBCA"  # A has 100 points and a win; B has 160 and none
    wins_first = Scoring(order=(Criterion.WINS, Criterion.POINTS))
    assert [row.player for row in ranked(games)][:3] == ["D", "B", "A"]
    assert [row.player for row in ranked(games, wins_first)][:3] == ["D", "A", "B"]


def test_only_the_best_games_count_in_open_play():
    first = ranked("ABC BAC ACB ABC", best_games=2)[0]
    assert (first.player, first.points, first.wins) == ("A", 180, 2)
    assert [score.dropped for score in first.scores] == [False, True, False, True]


def test_the_disqualified_come_last_without_a_rank():
    rows = ranked("ABC", disqualified="A", extra_points={"C": Fraction(31)})
    assert [(r.player, r.rank, r.points) for r in rows] == [
        ("C", 1, 31),
        ("B", 2, 30),
        ("A", None, 90),
    ]


def test_a_lot_seeds_those_who_share_a_rank():
    lots = {"A": 9, "D": 2, "B": 1, "E": 5, "C": 4, "F": 3}
    assert seeding(ranked("ABC DEF"), lots) == list("DABEFC")


def test_the_final_takes_the_best_of_each_semi_final_and_seats_them_by_qualifying():
    semi_places = {"E": 1, "A": 2, "D": 3, "F": 1, "C": 2, "B": 3}
    assert line_up(Stage.FINAL, "ABCDEFG", semi_places, absent=(), size=3) == [["A", "E", "F"]]
    assert line_up(Stage.FINAL, "ABCDEFG", semi_places, absent="A", size=3) == [["C", "E", "F"]]


def test_the_final_decides_the_top_and_its_ties_go_by_qualifying():
    rows = with_finals(ranked("ABC DEF"), "DABEFC", {Stage.FINAL: {"D": 2, "A": 2, "B": 1}})
    assert [(row.player, row.rank) for row in rows] == [
        ("B", 1), ("D", 2), ("A", 3), ("E", 4), ("C", 5), ("F", 5),
    ]  # fmt: skip


def test_a_tie_in_the_final_says_what_broke_it():
    rows = with_finals(ranked("ABC DEF"), "DABEFC", {Stage.FINAL: {"D": 2, "A": 2, "B": 2, "E": 1}})
    assert summary(rows)[:4] == [
        ("E", 1, None),
        ("D", 2, "lot"),
        ("A", 3, "qualifying"),
        ("B", 4, None),
    ]
