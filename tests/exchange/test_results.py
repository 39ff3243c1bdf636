import json
from datetime import date, datetime, time
from fractions import Fraction

import pytest

from league.exchange.cells import values
from league.exchange.cells.dates import AmbiguousDates, DateOrder
from league.exchange.refusal import FileRefused
from league.exchange.results import read_results
from tests.workbooks import xlsx

PI_DAY = date(2026, 3, 14)
TWO_GAMES = [{"Ana": 1, "Ben": 2, "Dev": 2}, {"Dev": 1, "Ana": 2, "Ben": 3}]
SEATS = [
    (table, name, place) for table, game in enumerate(TWO_GAMES, 1) for name, place in game.items()
]


def long(headings, row):
    return headings + "".join("\n" + row.format(t=t, n=n, p=p, s=100 - 60 * p) for t, n, p in SEATS)


FILES = {
    "a row a player": long("date,table,player,place", "2026-03-14,{t},{n},{p}"),
    "French": long(
        "Soirée du club\n\nRang;Joueur;N° de table;Date", "{p}e; {n} ;Table {t};14/03/26"
    ),
    "scores": long("Date\tGame #\tName\tPoints", "Mar 14, 2026\t{t}\t{n}\t{s}"),
    "rounds": long("date,round,player,position", "2026-03-14,R{t},{n},{p}.0"),
    "times": long("date,player,place", "2026-03-14 2{t}:00,{n},{p}"),
    "the date in the title": long("Club night 14 March 2026\ntable,player,place", "{t},{n},{p}"),
    "merged cells": "date,table,player,place\n14.3.2026,A,Ana,1st\n,,Ben,=2\n,,Dev,2nd\n"
    ",B,Dev,1er\n,,Ana,2ème\n,,Ben,third\nTotal,,,",
    "a row a game": "Date,Winner,2nd,3rd\n2026-03-14,Ana,Ben & Dev,\n,Dev,Ana,Ben",
    "numbered seats": "date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Player 4,Score 4\n"
    "2026-03-14,Ana,20+16,Ben,-10,Dev,-10,,\n2026-03-14,Dev,9,Ana,8,Ben,0,,",
    "names across": "Date,Ana,Ben,Dev,Gus,Notes\n2026-03-14,1,2,2,,2 boxes\n2026-03-14,2,3,1,-,",
    "scores across": "Date,Ana,Ben,Dev\n2026-03-14,90,1,1\n2026-03-14,20,-30,40",
    "xlsx": xlsx(
        Games=[["Date", "Table", "Player", "Place"], *([PI_DAY, *seat] for seat in SEATS)]
    ),
    "no tables": long("Day,Date,Player #,Name,Place", "Saturday,2026-03-14,7,{n},{p}"),
    "manches": long("Horodateur;Manche;Table;Joueur;Résultat", "14/03/2026;{t}e tour;1;{n};{s}"),
    "totals": long("date,table,player,total", "2026-03-14,{t},{n},{s}"),
    "unnumbered scores": "date,Player 1,Score,Player 2,Score,Player 3,Score,Winner\n"
    "2026-03-14,Ana,9,Ben,5,Dev,5,Ana\n2026-03-14,Ben,1,Ana,5,Dev,5,Dev",
    "the last": "date,winner,others,last\n2026-03-14,Ana,Ben / Dev,\n2026-03-14,Dev,Ana,Ben",
    "scores beside names": "date,time,1st,2nd,3rd\n2026-03-14,00:30,Dev (9),Ana (5),Ben (-1)\n"
    "2026-03-14,20:00,Ana,Ben & Dev",
    "a winner across": "Date;Ana;Ben;Dev;Nb joueurs;Semaine;Gagnant\n14/03/2026;7;7;7;3;11;Ana\n"
    "14/03/2026;9;2;9;3;11;Dev",
    "a second tab": xlsx(
        Standings=[["Player", "Points"], ["Ana", 9]],
        Games=[["Date", "Game", "Table", "Player", "Place"], [PI_DAY, "Catan", 9, "Gus", 1]]
        + [[PI_DAY, "Skull", *seat] for seat in SEATS],
    ),
    "JSON": json.dumps(
        [{"date": "2026-03-14", "table": t, "player": n, "place": p} for t, n, p in SEATS]
    ),
}


def read(file, **options):
    return read_results(file if isinstance(file, bytes) else file.encode(), **options)


def places(night):
    return [{outcome.name: outcome.place for outcome in game.outcomes} for game in night.games]


def problems(file):
    with pytest.raises(FileRefused) as refusal:
        read(file)
    return refusal.value.problems


def on(*days):
    return "date,1st,2nd,3rd\n" + "".join(f'"{day}",A,B,C\n' for day in days)


@pytest.mark.parametrize("kind", FILES)
def test_every_layout_gives_the_same_games(kind):
    (night,) = read(FILES[kind]).nights
    assert (night.day, places(night)) == (PI_DAY, TWO_GAMES)


@pytest.mark.parametrize(
    "file",
    [
        'date,players,winner\n2026-03-14,"Ana, Ben, Dev",ana',
        "date,Winner,Player 2,Player 3\n2026-03-14,Ana,Ben,Dev",
        "date,Ana,Ben,Dev\n2026-03-14,W,L,L",
        "date,P1,P2,P3,Winner\n2026-03-14,Ana,Ben,Dev,Ana",
        "date,player,winner\n2026-03-14,Ana,x\n2026-03-14,Ben,\n2026-03-14,Dev,no",
        "date,player,result\n2026-03-14,Ana,won\n2026-03-14,Ben,lost\n2026-03-14,Dev,lost",
    ],
)
def test_with_only_a_winner_the_rest_tie(file):
    assert places(read(file).nights[0]) == TWO_GAMES[:1]


@pytest.mark.parametrize(
    "written",
    ["2026/3/14", "20260314", "3/14/2026", "14-03-26", "Saturday 14th of March 2026", "14-Mar-26",
     "sam. 14 mars 2026", "March 14, 2026 7:30 PM", "2026-03-14T19:30:00+01:00", "46095",
     "14/03/2026 à 19h30"],
)  # fmt: skip
def test_the_usual_spellings_of_a_date(written):
    (night,) = read(on(written)).nights
    assert (night.day, night.starts) == (PI_DAY, time(19, 30) if "30" in written else None)


def test_an_ambiguous_date_is_settled_by_another_by_french_or_by_the_person():
    with pytest.raises(AmbiguousDates, match="03/04/2026"):
        read(on("01/01/2026", "03/04/2026"))
    assert read(on("03/04/2026", "03/25/2026")).nights[0].day == date(2026, 3, 4)
    assert read("Jour;1er;2e;3e\n03/04/2026;A;B;C").nights[0].day == date(2026, 4, 3)
    assert read(on("03/04/2026"), order=DateOrder.MONTH_FIRST).nights[0].day == date(2026, 3, 4)
    assert "both ways round" in problems(on("13/04/2026", "04/13/2026"))[0]


@pytest.mark.parametrize(
    ("text", "value"),
    [("−30", -30), ("(30)", -30), ("30-", -30), ("1,040", 1040), ("1 040", 1040), ("3,0", 3),
     ("1.2E+02", 120), ("１２", 12), ("20+16", 36), ("20 - 50", -30)],
)  # fmt: skip
def test_scores(text, value):
    assert values.score(text) == value


def test_tied_places_in_seat_order_are_one_game():
    rows = "".join(
        f"\n{PI_DAY},1,{name},{place}" for name, place in zip("ABCDE", "13315", strict=True)
    )
    assert len(read("date,table,player,place" + rows).nights[0].games) == 1


def test_the_same_result_twice_is_two_games():
    assert len(read(on(PI_DAY, PI_DAY)).nights[0].games) == 2


def test_lettered_tables_are_apart_and_a_tab_may_name_the_game():
    rows = [["date", "round", "table", "1st", "2nd"], [PI_DAY, "Premier tour", "A1", "A", "B"]]
    (night,) = read(xlsx(**{"Skull King": [*rows, [PI_DAY, 1, "B1", "C", "D"]]})).nights
    assert (night.game, [game[:3] for game in night.games]) == (
        "skull_king",
        [(1, 1, "regular"), (1, 2, "regular")],
    )


def test_columns_that_are_not_read_are_pointed_out():
    assert read("date,1st,2nd,3rd,Also there\n2026-03-14,A,B,C,D").notes == [
        "Columns that are not read: Also there."
    ]


@pytest.mark.parametrize(
    ("top", "years"),
    [("League 2026\nName,20 Mar,13 Mar", [2026, 2026]), ("2025-26\nNom;09/01;13/09", [2026, 2025]),
     ("From 2025\nName,20 Dec,9 Jan", [2025, 2026])],
)  # fmt: skip
def test_a_grids_dates_take_their_year_from_its_title(top, years):
    rows = "\nAna,1,2\nNumber of players,1,1".replace(",", ";" if ";" in top else ",")
    nights = read(top + rows).nights
    assert [(night.day.year, list(night.points)) for night in nights] == [
        (year, ["Ana"]) for year in years
    ]


def test_a_file_may_name_its_games_events_and_finals():
    first, second = read(
        "game,date,event,round,rated,1st,2nd,3rd\nSkull & Roses,2026-03-14,Cup,Final,no,A,B,C\n"
        "skull,2026-03-14,cup,2,no,A,B,C\nSkull King,2026-03-14,Cup,1,,A,B,"
    ).nights
    assert [(game.round, game.stage) for game in first.games] == [(3, "final"), (2, "regular")]
    assert [(n.game, n.name, n.rated) for n in (first, second)] == [
        ("skull", "Cup", False), ("skull_king", "Cup", True),
    ]  # fmt: skip


def test_every_problem_is_named_once_with_its_row():
    rows = "1,A,1 1,B,soon 1,C,3 2,A,1 2,B,2 3,A,2 3,B,2 3,C,3 4,A,1 4,a,2 4,C,3 5,A,1 5,B,2 5,C,4"
    file = "date,table,player,place\n" + "".join(f"{PI_DAY},{row}\n" for row in rows.split())
    file += f"{PI_DAY},6,A,1\n{PI_DAY},6,B,2\n{PI_DAY},6,C,3\n2026-02-30,7,A,1\n{PI_DAY},7,B,2"
    assert problems(file) == [
        "Row 3: “soon” is not a place, such as 1, 2 or 3rd.",
        "Row 19: “2026-02-30” is not a date, such as 2026-03-14.",
        "Row 5: Skull takes 3 to 6 players, and this game has 2.",
        "Row 7: Nobody has first place in this game.",
        "Row 10: a is in this game twice. Two games need different tables or rounds.",
        "Row 13: This game has a place 4, but only 3 players with a place.",
    ]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("date,player\n2026-03-14,Ana", "Row 1: results need headings"),
        ("date,P1,P2,P3\n2026-03-14,A,B,C", "results need headings"),
        ("table,player,place\n1,A,1", "a column headed “date”"),
        ("date,table,player,place", "no results under them"),
        ("date,game,1st,2nd,3rd\n2026-03-14,Chess,A,B,C", "Row 2: “Chess” is not a game"),
        ("date,round,1st,2nd,3rd\n2026-03-14,1,A,B,C\n2026-03-14,1,A,D,E", "A is at two tables"),
        ("date,player,won\n2026-03-14,A,2\n2026-03-14,B,1", "Row 2: “2” should be yes or no"),
        (
            "date,table,name,place\n2026-03-14,1,A,1\n,,B,2\n,,C,3\n,,D,1\n,,E,2\n,,F,3",
            "start again",
        ),
        ("Name,14/03,21/03\nAna,1,2", "“14/03” has no year"),
        ("Name,2026-03-14\nAna,(12)", "Row 2: “(12)” is not a number of points"),
        ('{"plays": [{}], "games": [], "players": []}', "“plays/0/gameRefId” is missing"),
    ],
)
def test_a_refusal_names_its_cause(file, cause):
    assert cause in problems(file)[0]


@pytest.mark.parametrize(
    "file",
    [
        "Saison 2025-2026\nRang;Joueur;20/12;14/03;Total\n"
        "1;Ana;12,5;0;12,5\n2;Ben;abs;-3;-3\n;Total;;;",
        ",2025-12-20,2026-03-14\nAna,12.5,0\nBen,,-3",
        xlsx(Grid=[["Name", datetime(2025, 12, 20), PI_DAY], ["Ana", 12.5, 0], ["Ben", None, -3]]),  # noqa: DTZ001
    ],
)
def test_a_grid_gives_each_nights_points(file):
    assert [(night.day, night.points, night.games) for night in read(file).nights] == [
        (date(2025, 12, 20), {"Ana": Fraction(25, 2)}, []),
        (PI_DAY, {"Ana": 0, "Ben": -3}, []),
    ]


def test_a_grids_night_may_have_a_name_and_a_column_without_a_date_is_pointed_out():
    contents = read(
        "Rank,Name,Points,Cup 14/03/2026,2026-03-14 - Late night,Bonus round\n1,Ana,9,4,3,2"
    )
    assert [(night.name, night.points["Ana"]) for night in contents.nights] == [
        ("Cup", 4),
        ("Late night", 3),
    ]
    assert contents.notes == ["Columns that are not read: Bonus round."]


def play(hour, game, *scores, **more):
    keys = "score", "rank", "winner"
    seats = [dict(zip(keys, each, strict=True), playerRefId=n) for n, each in enumerate(scores, 1)]
    return {
        "playDate": f"2026-03-14 {hour}:00:00",
        "gameRefId": game,
        "playerScores": seats,
        **more,
    }


def test_a_bg_stats_export():
    blank, winner = (None, 0, False), ("", 0, True)
    export = {
        "games": [
            {"id": 7, "bggId": 92415},
            {"id": 8, "bggId": 150145},
            {"id": 9, "name": "Skull"},
        ],
        "players": [{"id": n, "name": name} for n, name in enumerate(["Ana", "Ben", "ana"], 1)],
        "plays": [
            play(21, 7, ("", 2, False), ("", 1, True), ("", 3, False)),
            play(20, 7, blank, blank, winner),
            play(19, 8, ("20+16", 0, False), ("-10", 0, False), (30, 0, False)),
            play(18, 7, blank, blank, blank),
            play(17, 7, winner, blank, blank, ignored=True),
            play(16, 9, winner, blank, blank),
            play(15, 7, winner, blank),
        ],
    }
    contents = read(json.dumps(export))
    king, skull = contents.nights
    assert king.games[0].outcomes == (("Ana", 1, 36), ("Ben", 3, -10), ("ana (2)", 2, 30))
    assert [list(game.values()) for game in places(skull)] == [[2, 2, 1], [2, 1, 3]]
    assert [note[:14] for note in contents.notes] == [
        "1 play of anot", "1 ignored play", "1 play with no", "1 play with an",
    ]  # fmt: skip
