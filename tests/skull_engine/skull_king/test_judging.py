import random
from itertools import product

import pytest

from skull_engine import IllegalMove, UnreadableSheet
from skull_engine.skull_king import Bid, Edition, Game, judge, read_sheet, write_sheet
from skull_engine.skull_king.bonuses import fit_the_deck
from skull_engine.skull_king.bots import play_out

NEW = {"edition": "2021"}
ADVANCED, RASCAL = NEW | {"advanced": True}, NEW | {"scoring": "rascal"}
OF_2018, EXPANSION = {"edition": "2018"}, NEW | {"expansion": True}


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
        (OF_2018, {"bonus": [50 + 20 + 10, 0, 0]}, [120, -10, 50]),
        (OF_2018 | {"advanced": True}, {"tricks": [2, 2, 0]}, [40, 40, 50]),
        (EXPANSION, {"tricks": [2, 0, 0], "bonus": [-5, 0, 20]}, [35, -20, 70]),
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
        (OF_2018, {"bonus": [120, 0, 0]}, "bonus_beyond_the_deck"),
        (OF_2018 | {"advanced": True}, {"tricks": [2, 1, 0]}, "tricks_do_not_add_up"),
        (EXPANSION, {"bonus": [-25, 0, 0]}, "bonus_beyond_the_deck"),
        (EXPANSION, {"bonus": [12, 0, 0]}, "bonus_beyond_the_deck"),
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
    "options",
    [
        {"advanced": True},
        OF_2018 | {"expansion": True},
        {"edition": "new"},
        {"schedule": []},
        {"schedule": [11]},
    ],
)
def test_options_that_make_no_game(options):
    with pytest.raises(UnreadableSheet):
        deal(options)


def test_eight_players_never_get_more_than_eight_cards():
    sheet = read_sheet({"options": NEW, "players": list("ABCDEFGH"), "lines": []})
    assert sheet.options.cards_by_deal(8) == (1, 2, 3, 4, 5, 6, 7, 8, 8, 8)
    assert sheet.options.cards_by_deal(7)[-1] == 10


@pytest.mark.parametrize(
    ("edition", "for_the_king", "mermaid"), [(Edition.OF_2021, 40, 20), (Edition.OF_2018, 50, 0)]
)
def test_the_bonus_test_equals_sharing_out_every_card(edition, for_the_king, mermaid):
    possible = set()
    for king in [(), (for_the_king,), (30,), (60,)]:
        items = [*king, 10, 10, 10, 20, mermaid] + [mermaid] * (king != (for_the_king,))
        for takers in product(range(4), repeat=len(items)):  # the fourth is nobody
            taken = list(zip(items, takers, strict=True))
            possible.add(tuple(sum(v for v, taker in taken if taker == at) for at in range(3)))
    claims = product(range(0, 170, 10), repeat=3)
    assert {claim for claim in claims if fit_the_deck(claim, 3, edition)} == possible


def two_players(options, *lines, cards=3):
    lines = [{"cards": cards, "bids": [1, 1], "tricks": [1, 1]} | line for line in lines]
    options = options | {"schedule": [cards]}
    return judge(read_sheet({"options": options, "players": ["Ana", "Ben"], "lines": lines}))


@pytest.mark.parametrize(
    ("options", "line", "code"),
    [
        ({}, {}, "tricks_do_not_add_up"),
        (OF_2018, {"tricks": [0, 0]}, None),
        (OF_2018, {"bonus": [60 + 50, 0]}, None),  # the King takes two pirates, and every 14
        (ADVANCED, {"extra": [20, 0]}, None),
        (ADVANCED, {"extra": [40, 0]}, "loot_for_two"),
    ],
)
def test_graybeard_joins_two_players_except_in_the_original(options, line, code):
    fault = two_players(options, line).fault
    assert (fault and fault.code) == code


def test_deciding_deals_go_on_only_while_first_place_is_shared():
    level, decisive = {}, {"tricks": [1, 0]}
    assert [two_players(NEW, *[level] * count).ending for count in (1, 2)] == ["all_deals"] * 2
    assert two_players(NEW, level, level, decisive).standings == ((1, 60), (2, 30))
    assert two_players(NEW, level, decisive, level).fault.line == 3
    assert two_players(NEW, level, {"cards": 4}).fault.code == "wrong_cards"


def test_the_expansion_seats_nine_for_ten_full_deals():
    sheets = [{"options": o, "players": list("ABCDEFGHI"), "lines": []} for o in (EXPANSION, NEW)]
    assert [judge(read_sheet(each)).valid for each in sheets] == [True, False]
    assert read_sheet(sheets[0]).options.cards_by_deal(9)[-1] == 10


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
