import pytest

from league.exchange.refusal import FileRefused
from league.exchange.sheets.files import sheets_in
from league.exchange.sheets.seated import sheet_for_table
from league.exchange.sheets.templates import sheet_template
from league.exchange.writing import FileFormat, write
from league.games import GAMES

SKULL = """Joueurs;Ana;Ben;Chloé
Dernière chance;oui
Challenger;Mise;Résultat;Crâne
chloe;2,0;Gagné;
2;;perdu;ANA
Ben;;parti;
Temps écoulé;oui
"""
DEALS = [
    {"cards": 1, "bids": [1, 0], "tricks": [1, 0], "bonus": [30, None]},
    {"cards": 2, "bids": [0, 2], "tricks": [None, 2]},
]


def read(text):
    return list(sheets_in(text.encode()))


def test_a_skull_sheet_takes_names_or_seats():
    assert read(SKULL) == [
        {
            "game": "skull",
            "options": {"last_chance": True},
            "players": ["Ana", "Ben", "Chloé"],
            "lines": [
                {"challenger": "Chloé", "bid": 2, "result": "won"},
                {"challenger": "Ben", "result": "lost", "skull": "Ana"},
                {"left": "Ben"},
            ],
            "time_called": True,
        }
    ]


def test_a_file_may_hold_one_sheet_under_another():
    one = "Players,{}\nChallenger,Result\nA,won\n\n"
    sheets = read(one.format("A,B,C") + one.format("A,D,E"))
    assert [(sheet["players"][1], len(sheet["lines"])) for sheet in sheets] == [("B", 1), ("D", 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Deal,Player,Bid,Tricks,Bonus\n1,Ana,1,1,30\n,Ben,0,0\n2,Ben,2,2\n2,ana,0,\n3,Ana\n3,Ben",
        "Round,Player,Bid,Won,Bonus points\n1,Ana,1,1,30\n1,Ben,0,0\n2,Ana,0\n2,Ben,2,2",
        ",Ana,,,Ben\nRound,Bid,Tricks,Bonus,Bid,Tricks\n1,1,1,30,0,0\n2,0,,,2,2",
        "Round,Ana bid,Ana tricks,Ana bonus,Bid Ben,Tricks Ben\n1,1,1,30,0,0\n2,0,,,2,2\n3",
    ],
)
def test_a_pad_is_read_down_or_across_and_an_empty_box_is_not_a_zero(text):
    (sheet,) = read(text)
    assert (sheet["players"], sheet["lines"]) == (["Ana", "Ben"], DEALS)


def test_skull_needs_its_players_since_a_silent_one_changes_what_is_possible():
    with pytest.raises(FileRefused, match="starts with “Players”"):
        read("Challenger,Result\nAna,won")


@pytest.mark.parametrize("format_", [FileFormat.CSV, FileFormat.XLSX])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("skull", {"last_chance": True}),
        (
            "skull_king",
            {"edition": "2021", "advanced": True, "scoring": "rascal", "schedule": [2, 4]},
        ),
    ],
)
def test_a_template_reads_back_as_a_blank_sheet(game, options, format_):
    names = ["=Ana", "Ben", "Chloé"]
    (sheet,) = sheets_in(write(sheet_template(game, options, names), format_, french=True))
    assert sheet == GAMES[game].sheet(options, 3, [], False) | {"players": names}


def test_a_sheet_for_a_table_follows_its_seats():
    pad = b"Deal,Player,Bid,Tricks\n1,Ana,1,1\n1,Ben,0,0"
    assert sheet_for_table(pad, "skull_king", ["Ben", "Ana"]) == (
        [{"cards": 1, "bids": [0, 1], "tricks": [0, 1]}],
        False,
    )
    lines, _ = sheet_for_table(SKULL.encode(), "skull", ["Chloé", "Ana", "Ben"])
    assert lines[1] == {"challenger": 3, "result": "lost", "skull": 2}
    with pytest.raises(FileRefused, match="for Ana and Dev, and it holds 0"):
        sheet_for_table(pad, "skull_king", ["Ana", "Dev"])
