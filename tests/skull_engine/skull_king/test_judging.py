import random
from itertools import product

import pytest

from skull_engine import IllegalMove, UnreadableSheet
from skull_engine.skull_king import Bid, Game, judge, read_sheet, write_sheet
from skull_engine.skull_king.bonuses import fit_the_deck
from skull_engine.skull_king.bots import play_out

NEW = {"edition": "2021"}
ADVANCED, RASCAL = NEW | {"advanced": True}, NEW | {"scoring": "rascal"}


def deal(options=None, **line):
    """One deal of five cards, in which Ana is exact, Ben one off and Chloé has made a zero."""
    line = {"cards": 5, "bids": [2, 2, 0], "tricks": [2, 3, 0]} | line
    options = {"schedule": [5]} | (options or {})
    return judge(
        read_sheet({"options": options, "players": ["Ana", "Ben", "Chloé"], "lines": [line]})
    )


@pytest.mark.parametrize(
    ("options", "line", "scores"),
    [
        ({}, {}, [40, -10, 50]),
        ({}, {"bonus": [60, 0, 0]}, [100, -10, 50]),
        ({}, {"bonus": [0, 50, 0]}, [40, -10, 50]),
        ({}, {"bids": [5, 0, 1]}, [-30, -50, -10]),
        (NEW | {"bonus_on_miss": True}, {"bonus": [10, 40, 0]}, [50, 30, 50]),
        (ADVANCED, {"tricks": [2, 1, 0], "extra": [20, -10, 20]}, [60, -20, 70]),
        (RASCAL, {"bonus": [20, 30, 0]}, [70, 40, 50]),
        (RASCAL, {"bids": [2, 1, 0], "bonus": [0, 30, 0]}, [50, 0, 50]),
        (RASCAL, {"bonus": [20, 30, 0], "cannonball": [True, True, False]}, [95, 0, 50]),
    ],
)
def test_scores(options, line, scores):
    verdict = deal(options, **line)
    assert ([standing.score for standing in verdict.standings], verdict.ending) == (
        scores,
        "all_deals",
    )


def test_tied_totals_share_a_place():
    assert [standing.place for standing in deal(RASCAL).standings] == [1, 3, 1]


@pytest.mark.parametrize(
    ("options", "line", "code"),
    [
        ({}, {"cards": 4}, "wrong_cards"),
        ({}, {"cards": None}, "no_cards"),
        ({}, {"bids": [2, 2]}, "wrong_length"),
        ({}, {"bids": [2, None, 0]}, "no_bid"),
        ({}, {"tricks": None}, "no_tricks"),
        ({}, {"bonus": ["x", 0, 0]}, "not_a_number"),
        ({}, {"bids": [6, 0, 0]}, "bid_out_of_range"),
        ({}, {"tricks": [6, -1, 0]}, "tricks_out_of_range"),
        ({}, {"tricks": [2, 2, 0]}, "tricks_do_not_add_up"),
        (ADVANCED, {"tricks": [1, 1, 0]}, "tricks_do_not_add_up"),
        (ADVANCED, {"tricks": [3, 3, 0]}, "tricks_do_not_add_up"),
        ({}, {"bonus": [0, 0, 30]}, "bonus_without_a_trick"),
        ({}, {"bonus": [90, 0, 0]}, "no_such_bonus"),
        ({}, {"bonus": [30, 50, 0]}, "several_bonuses"),
        (NEW, {"bonus": [15, 0, 0]}, "bonus_beyond_the_deck"),
        (NEW, {"bonus": [100, 100, 0]}, "bonuses_beyond_the_deck"),
        (NEW, {"extra": [20, 0, 20]}, "extra_without_advanced"),
        (ADVANCED, {"extra": [0, 20, 0]}, "extra_on_a_miss"),
        (ADVANCED, {"extra": [-10, 0, 0]}, "extra_lost_when_exact"),
        (ADVANCED, {"extra": [200, 0, 0]}, "no_such_extra"),
        (ADVANCED, {"extra": [2, 0, 0]}, "no_such_extra"),
        (ADVANCED, {"extra": [0, -30, 0]}, "no_such_extra"),
        (ADVANCED, {"extra": [10**12, 0, 0]}, "extra_too_large"),
        (NEW, {"cannonball": [True, False, False]}, "cannonball_without_rascal"),
        (RASCAL, {"cannonball": ["yes", False, False]}, "not_yes_or_no"),
    ],
)
def test_faults(options, line, code):
    fault = deal(options, **line).fault
    assert (fault.code, fault.line) == (code, 1)


@pytest.mark.parametrize(
    "options", [{"advanced": True}, {"edition": "new"}, {"schedule": []}, {"schedule": [11]}]
)
def test_options_that_make_no_game(options):
    with pytest.raises(UnreadableSheet):
        deal(options)


def test_eight_players_never_get_more_than_eight_cards():
    sheet = read_sheet({"options": NEW, "players": list("ABCDEFGH"), "lines": []})
    assert sheet.options.cards_by_deal(8) == (1, 2, 3, 4, 5, 6, 7, 8, 8, 8)
    assert sheet.options.cards_by_deal(7)[-1] == 10


def test_the_2021_bonus_test_equals_sharing_out_every_card():
    possible = set()
    for king in [(), (40,), (30,), (60,)]:
        items = [*king, 10, 10, 10, 20, 20] + [20] * (king != (40,))
        for takers in product(range(4), repeat=len(items)):  # the fourth is nobody
            taken = list(zip(items, takers, strict=True))
            possible.add(tuple(sum(v for v, taker in taken if taker == at) for at in range(3)))
    claims = product(range(0, 170, 10), repeat=3)
    assert {claim for claim in claims if fit_the_deck(claim, 3, Edition.OF_2021)} == possible


def test_every_game_played_is_accepted():
    chance, bonuses = random.Random(3), set()
    for seed in range(40):
        game = play_out(Game.start("ABCDEF"[: 2 + seed % 5], seed=seed), chance, {"A": 1})
        assert judge(game.sheet).ending == "all_deals"
        assert read_sheet(write_sheet(game.sheet)) == game.sheet
        bonuses |= {hand.bonus for line in game.lines for hand in line.hands}
    assert bonuses >= {0, 30, 50, 60}


def test_stopping_early_and_going_on_too_long():
    played = write_sheet(play_out(Game.start("ABC", schedule=[1, 2]), random.Random(1), {}).sheet)
    first, second = played["lines"]

    def verdict(lines, time_called):
        return judge(read_sheet(played | {"lines": lines, "time_called": time_called}))

    assert verdict([first], time_called=False).ending is None
    assert verdict([first], time_called=True).ending == "time_called"
    assert verdict([first, second], time_called=True).fault.code == "time_after_the_last_deal"
    assert verdict([first, second, second], time_called=False).fault.line == 3


def test_a_game_follows_its_seed_and_refuses_illegal_moves():
    game = Game.start("ABC", seed=5)
    assert game.cards == Game.start("ABC", seed=5).cards != Game.start("ABC", seed=6).cards
    with pytest.raises(IllegalMove):
        game.play(Bid(2))
