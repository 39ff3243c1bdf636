from dataclasses import replace
from fractions import Fraction

import pytest

from league.competition.director import next_stage
from league.competition.format import Finals, Format, Stage
from league.competition.ladder import ladder
from league.competition.points import Scoring
from league.competition.results import Results
from league.competition.teams import side_prizes, team_standings
from tests.competition.events import event, table

LETTERS = "ABCDEFGHIJKLMN"


@pytest.mark.parametrize(
    ("cut", "size", "expected"),
    [
        (None, 5, [("semi", 10, 2)]),
        (16, 4, [("semi", 16, 4)]),
        (16, 5, [("semi", 16, 3)]),
        (32, 4, [("quarter", 32, 8), ("semi", 16, 4)]),
        (36, 4, [("quarter", 36, 9), ("semi", 16, 4)]),
        (16, 2, [("eighth", 16, 8), ("quarter", 8, 4), ("semi", 4, 2)]),
    ],
)
def test_the_stages_of_a_cut(cut, size, expected):
    tiers = Format(finals=Finals.SEMIS, cut=cut, final_size=size).tiers
    assert list(tiers) == [*expected, ("final", size, 1)]


@pytest.mark.parametrize("size", range(3, 9))
def test_every_winner_has_a_seat_at_a_table_that_the_game_allows(size):
    for cut in range(max(size + 1, 6), 200):
        stages = ladder(cut, size)
        for (players, tables), (seats, _) in zip(stages, [*stages[1:], (size, 1)], strict=True):
            assert tables <= seats < players
            assert 3 * tables <= players <= max(size, 6) * tables


def at(stage, round_, *orders):
    return [table(round_, order)._replace(stage=stage) for order in orders]


def cut_of(cut, *tables, **format_):
    """The players qualify in the order of the alphabet."""
    format_ = Format(rounds=1, finals=Finals.SEMIS, cut=cut, final_size=3, **format_)
    points = {player: Fraction(-at) for at, player in enumerate(LETTERS)}
    return Results(format_, Scoring(), dict.fromkeys(LETTERS, 0), 1, tables, given_points=points)


def seating(results, stage, absent=""):
    return ["".join(seats) for seats in results.line_up(stage, absent)]


def test_the_best_places_go_through_stage_after_stage():
    assert seating(cut_of(12), Stage.QUARTER) == ["AHI", "BGJ", "CFK", "DEL"]
    quarters = at(Stage.QUARTER, 2, "I A H", "J G B", "C F K", "L DE")
    # In line: the winners C I J L, then the seconds A D E F G.
    assert seating(cut_of(12, *quarters), Stage.SEMI) == ["ACL", "DIJ"]
    assert seating(cut_of(12, *quarters), Stage.SEMI, absent="I") == ["ACD", "EJL"]
    semis = at(Stage.SEMI, 3, "L C A", "J I D")
    assert seating(cut_of(12, *quarters, *semis), Stage.FINAL) == ["CJL"]
    results = cut_of(12, *quarters, *semis, *at(Stage.FINAL, 4, "L J C"))
    assert "".join(row.player for row in results.standings) == "LJC" + "IAD" + "EFGBHK" + "MN"


def test_a_cut_that_is_not_filled_has_fewer_tables():
    assert seating(cut_of(12), Stage.QUARTER, absent="ABCDE") == ["FKL", "GJM", "HIN"]


def test_a_final_of_several_games_goes_by_table_points():
    """At three seats, the places are worth 90, 30 and 0."""
    games = at(Stage.FINAL, 2, "C B A") + at(Stage.FINAL, 3, "A B C") + at(Stage.FINAL, 4, "B C A")
    results = cut_of(None, *games, final_games=3)
    assert results.final_points == {"A": 90, "B": 150, "C": 120}
    assert [row.player for row in results.podium] == list("BCA")
    level = cut_of(None, *games[:2], final_games=2).standings
    assert [(row.player, row.ahead_on) for row in level[:2]] == [("A", "qualifying"), ("C", None)]
    played = [Stage.REGULAR, Stage.SEMI, Stage.FINAL, Stage.FINAL]
    assert next_stage(results.format, played) is Stage.FINAL
    assert next_stage(results.format, [*played, Stage.FINAL]) is None


def test_a_team_sums_its_best_and_a_category_goes_to_its_best():
    results = replace(
        event(A=9, B=8, C=5, D=4, E=4, F=1, G=20, absent="H", disqualified="G").results,
        format=Format(team_size=2),
        teams=dict(zip("ABCDEFGH", "XYYXZXZW", strict=True)),
        categories={
            "D": ["Junior", "New"],
            "E": ["Junior"],
            "F": ["New"],
            "G": ["New"],
            "H": ["Old"],
        },
    )
    rows = team_standings(results)
    assert [row[:3] for row in rows] == [(1, "X", 13), (1, "Y", 13), (3, "Z", 4)]
    assert [row.player for row in rows[0].others] == ["F"]
    prizes = {name: [row.player for row in leaders] for name, leaders in side_prizes(results)}
    assert prizes == {"Junior": ["D", "E"], "New": ["D"]}
