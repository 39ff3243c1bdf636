"""Headings and habits from the logs of clubs that play other games."""

from datetime import date

import pytest

from league.exchange.choices import Choices
from league.exchange.lists.players import read_players
from league.exchange.refusal import FileRefused
from tests.exchange.test_results import places, read

ORDER = {"Ana": 1, "Ben": 2, "Cy": 3}
DEALS = [(20, -10, 10), (20, 40, -20), (30, 20, -10), (40, -10, 20), (50, 20, -10)]


def dated(headings, *rows):
    return "\n".join([headings, *(f"2026-02-13,{row}" for row in rows)])


def pad(headings, deals=DEALS):
    return "\n".join([headings, *(f"{n},{a},{b},{c}" for n, (a, b, c) in enumerate(deals, 1))])


@pytest.mark.parametrize(
    "file",
    [
        dated("playDate,gameNum,player,VP", "1,Cy,5", "1,Ana,10", "1,Ben,8"),
        dated("Date,East,East Score,South,South Score,West,West Score", "Cy,2,Ana,40,Ben,30"),
        dated("Date,Player,Score,Player,Score,Player,Score", "Cy,2,Ana,40,Ben,30"),
        dated("Date,Player A,Player B,Player C,Score A,Score B,Score C", "Cy,Ana,Ben,2,40,30"),
        dated("Date,Player,Points,Bonus,Total", "Cy,90,0,90", "Ana,80,50,130", "Ben,70,30,100"),
        dated("Date,Player,Points,Total", "Cy,10,900", "Ana,80,130", "Ben,70,100"),
        dated("Date,Ana,Ben,Cy,Summe", "90,50,10,150"),
        dated("Date,Ana,Ben,Cy,Pot,Winning score", "90,50,10,200,90") + "\nWins,1,0,0",
        dated("Date,Ana_pts,Ana_rank,Ben_pts,Ben_rank,Cy_pts,Cy_rank", "9,1,5,2,4,3"),
        dated("Date,1st,2nd,3rd,4th", "Ana,Ben,Cy,N/A"),
        dated("Date,Player,Score", "Cy,−120", "Ana,9", "Ben,5"),
        dated("Date,Who won?,Who came second?,Who came third?", "Ana,Ben,Cy"),
    ],
)
def test_the_game_is_read_in_its_true_order(file):
    (night,) = read(file).nights
    assert places(night) == [ORDER]


def test_groups_are_tables():
    rows = (f"{g},{name},{place}" for g in "AB" for name, place in ORDER.items())
    (night,) = read(dated("Date,Poule,Player,Place", *rows)).nights
    assert places(night) == [ORDER, ORDER]


@pytest.mark.parametrize(
    "file",
    [pad(",Ana,Ben,Cy"), "\n".join(["Round,Ana,Ben,Cy", *pad("").split()[::-1]])],
)
def test_a_pad_with_an_empty_corner_or_its_last_deal_first_is_one_game(file):
    (night,) = read(file, game="skull_king", choices=Choices(day=date(2026, 2, 13))).nights
    assert [[outcome.score for outcome in game.outcomes] for game in night.games] == [
        [160, 60, -10]
    ]


@pytest.mark.parametrize(
    ("file", "game", "cause"),
    [
        (pad("Round,Ana,Ben,Cy"), "skull", "one game of Skull King"),
        (pad("Round,Ana,Ben,Cy") + "\nTotal,160,260,-10", "skull_king", "row of totals"),
        (dated("Date,Player,Penalty Points", "Cy,9", "Ana,2", "Ben,3"), "skull", "no column gives"),
        (
            dated("Date,1st,1st score,2nd,2nd score,3rd,3rd score", "Cy,1,Ana,9,Ben,5"),
            "skull",
            "disagree",
        ),
    ],
)
def test_what_could_crown_the_wrong_player_is_put_to_the_person(file, game, cause):
    with pytest.raises(FileRefused, match=cause):
        read(file, game=game, choices=Choices(day=date(2026, 2, 13)))


@pytest.mark.parametrize(
    "file",
    [
        "Name,Payment status\nAna Lopez,Paid\nBen Roy,Waiting",
        "Vorname;Nachname\nAna;Lopez\nBen;Roy",
        "Ana Lopez\nBen Roy\nWaiting list\nCy",
        "Name,Will you attend?\nAna Lopez,Yes\nBen Roy,Yes!\nCy,Sorry I can’t",
        "Date,Item,First Name,Last Name\n2026-02-13,Seat,Ana,Lopez\n2026-02-13,Seat,Ben,Roy\n"
        "2026-02-13,Seat,,",
        "Our poll\n,13/02/2026\n,Soir\nAna Lopez,Oui\nBen Roy,Oui\nCy,Non",
    ],
)
def test_a_list_gives_those_who_are_coming(file):
    assert read_players(file.encode()).players == ["Ana Lopez", "Ben Roy"]


@pytest.mark.parametrize("name", ["Ana🎲", "Ana ✓✓✓", "“Ana”", "Ana ½", "Łukasz"])
def test_utf_8_is_never_taken_for_anything_else(name):
    assert read_players(f"{name}\nBen".encode()).players == [name, "Ben"]
