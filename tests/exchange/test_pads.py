"""A pad is one game, however it is laid out."""

import random

import pytest

from league.exchange.choices import Choices, Shape, Trust
from league.exchange.refusal import FileRefused
from league.games import GAMES
from tests.exchange.test_results import PI_DAY, read

NAMES = "Ana", "Ben", "Dev"
# Each hand's bid, tricks and score. Ben's last has 30 for a pirate.
DEALS = [
    [(1, 1, 20), (0, 0, 10), (1, 0, -10)],
    [(1, 0, -10), (2, 2, 40), (0, 0, 20)],
    [(2, 1, -10), (2, 2, 70), (0, 0, 30)],
]
FINAL = (("Ana", 3, 0), ("Ben", 1, 120), ("Dev", 2, 40))
HANDS = [
    (deal, name, *hand)
    for deal, hands in enumerate(DEALS, 1)
    for name, hand in zip(NAMES, hands, strict=True)
]


def by_hand(headings, row, hands=HANDS):
    cells = (row.format(d=d, n=n, b=b, t=t, s=s, x=30 * (s == 70)) for d, n, b, t, s in hands)
    return "\n".join([headings, *cells])


def games(file, game="skull_king", **choices):
    (night,) = read(file, game=game, choices=Choices(day=PI_DAY, **choices)).nights
    return night.games


WITH_LINES = {
    "a row a hand": by_hand(
        "gameId,round,player,bid,tricks,bonus,score", "k7,{d},{n},{b},{t},{x},{s}"
    ),
    "no scores": by_hand("Manche;Joueur;Pari;Plis;Prime", "{d};{n};{b};{t};{x}"),
    "no bonuses": by_hand("deal,player,bid,won,points", "{d},{n},{b},{t},{s}"),
    "by player": by_hand(
        "deal,player,bid,tricks,bonus", "{d},{n},{b},{t},{x}", sorted(HANDS, key=lambda h: h[1])
    ),
    "a row a deal": ",Ana,,,Ben,,,Dev\nRound,Bid,Tricks,Total,Bid,Tricks,Total,Bid,Tricks,Total\n"
    "1,1,1,20,0,0,10,1,0,-10\n2,1,0,10,2,2,50,0,0,10\n3,2,1,0,2,2,120,0,0,40",
}


@pytest.mark.parametrize("kind", WITH_LINES)
def test_bids_and_tricks_go_through_the_engine(kind):
    (game,) = games(WITH_LINES[kind], game="skull")  # only Skull King has tricks
    assert (game.round, game.outcomes, game.sheet["time_called"]) == (None, FINAL, True)
    assert [line["bids"] for line in game.sheet["lines"]] == [[1, 0, 1], [1, 2, 0], [2, 2, 0]]


@pytest.mark.parametrize(
    "file",
    [
        by_hand("round,player,score", "{d},{n},{s}"),
        "Deal,Ana,Ben,Dev\n1,20,10,-10\n2,-10,40,20\n3,-10,70,30\nTotal,0,120,40",
        "Round,Ana,Ben,Dev\n1,20,10,-10\n2,10,50,10\n3,0,120,40",
    ],
)
def test_scores_alone_are_one_game_too(file):
    assert [(game.outcomes, game.sheet) for game in games(file)] == [(FINAL, None)]


def test_rounds_of_whole_games_are_not_a_pad():
    assert len(games("Round,Ana,Ben,Dev\n1,220,110,-40\n2,130,340,20")) == 2


def test_pads_one_under_another_are_a_game_each():
    rows = WITH_LINES["no scores"].split("\n")
    assert [game.outcomes for game in games("\n".join(rows + rows[1:]))] == [FINAL, FINAL]


def test_figures_that_could_be_either_are_asked_about():
    file = "Deal,Ana,Ben,Dev\n1,21,3,4\n2,30,7,9"
    with pytest.raises(FileRefused, match="each deal’s points or running totals"):
        games(file)
    shapes = Shape.DEALS, Shape.RUNNING_TOTALS
    assert [games(file, shape=shape)[0].outcomes[0].score for shape in shapes] == [51, 30]


def test_scores_that_overturn_the_lines_are_put_to_the_person():
    file = WITH_LINES["a row a hand"].replace("3,Dev,0,0,0,30", "3,Dev,0,0,0,130")
    with pytest.raises(FileRefused, match="other places than its bids and tricks"):
        games(file, shape=Shape.DEALS)
    assert games(file, shape=Shape.DEALS, trust=Trust.PLACES)[0].outcomes == FINAL


def test_an_impossible_pad_without_scores_is_refused_with_its_line():
    with pytest.raises(FileRefused, match="2"):
        games(WITH_LINES["no scores"].replace("2;Ana;1;0", "2;Ana;1;1"))


@pytest.mark.parametrize("running", [False, True])
def test_the_scores_of_played_games_are_read_the_right_way(running):
    chance, king = random.Random(1), GAMES["skull_king"]
    for _ in range(40):
        seats = chance.randint(2, 6)
        sheet = king.sample_sheet(
            king.default_options, [chance.random() for _ in range(seats)], chance
        )
        totals = [[seat.score for seat in each] for each in king.judge(sheet).history[-10:]]
        own = [
            [a - b for a, b in zip(now, then, strict=True)]
            for then, now in zip([[0] * seats, *totals], totals, strict=False)
        ]
        rows = (
            f"{n},{','.join(map(str, row))}" for n, row in enumerate(totals if running else own, 1)
        )
        (game,) = games("\n".join([f"Round,{','.join('ABCDEF'[:seats])}", *rows]))
        assert [outcome.score for outcome in game.outcomes] == totals[-1]


def test_the_options_that_a_file_states_are_used():
    (game,) = games("Edition,2021\nScoring,Rascal\n" + WITH_LINES["no scores"].replace(";", ","))
    # Exact is 10 a card, and one off half of that.
    assert [score for *_who, score in game.outcomes] == [10 + 10 + 15, 10 + 20 + 60, 5 + 20 + 30]


def test_an_eleventh_deal_is_a_deciding_one_of_ten_cards():
    level = [
        f"{d},{name},0,{d * (name == 'Cy')}" for d in range(1, 11) for name in ("Ana", "Ben", "Cy")
    ]
    rows = ["deal,player,bid,tricks", *level, "11,Ana,0,0", "11,Ben,0,1", "11,Cy,0,9"]
    (game,) = games("\n".join(rows))
    assert game.outcomes == (("Ana", 1, 650), ("Ben", 2, 450), ("Cy", 3, -650))
