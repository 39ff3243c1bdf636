import random
from dataclasses import replace

import pytest

from skull_engine.skull import Challenge, Departure, Slip, judge, mends
from tests.skull_games import miscopied, random_game, sheet


@pytest.mark.parametrize(
    ("written", "slip", "meant"),
    [
        ("A2+ B3-A B3-A B3-A B3-A B3-A A2+", Slip.DOUBLED, "A2+ B3-A B3-A B3-A B3-A A2+"),
        ("A2+ B13+ A3+", Slip.BID, "A2+ B12+ A3+"),
        ("A2+ B2+A A3+", Slip.RESULT, "A2+ B2- A3+"),
    ],
)
def test_the_likeliest_mend_comes_first(written, slip, meant):
    first = mends(sheet(written))[0]
    assert (first.slip, first.sheet) == (slip, sheet(meant))


def test_a_missing_line_is_offered():
    # Ana's last disc keeps the piles too low for a bid of 9, unless she had lost that one too.
    offered = [mend.sheet for mend in mends(sheet("A- A- A- B9+ B9+"), most=20)]
    assert sheet("A- A- A- A- B9+ B9+") in offered


def test_a_valid_sheet_and_a_wrong_table_get_none():
    assert mends(sheet("A+")) == mends(sheet("A+", players=2)) == []


def test_time_called_after_the_end_is_mended_by_a_game_that_goes_on():
    offered = mends(sheet("A+ A+", time_called=True))
    assert offered[0].sheet == sheet("A+", time_called=True)


def one_line_away(written):
    others = [Departure(player) for player in written.players] + [
        Challenge(player, won, bid, skull)
        for player in written.players
        for won, skull in [(True, None), *[(False, owner) for owner in written.players]]
        for bid in (1, 2, 5)
    ]
    for at in range(len(written.lines)):
        for new in [(), *zip(others)]:
            yield replace(written, lines=written.lines[:at] + new + written.lines[at + 1 :])


def impossible_sheets(slips, count):
    chance = random.Random(slips)
    while count:
        written = random_game(chance, departures=0.02).sheet
        for _ in range(slips):
            written = miscopied(written, chance) if len(written.lines) > 3 else written
        if not judge(written).valid:
            count -= 1
            yield written


def test_one_slip_always_gets_valid_and_distinct_mends(exhaustive):
    for written in impossible_sheets(slips=1, count=150 if exhaustive else 40):
        offered = [mend.sheet for mend in mends(written)]
        assert 1 <= len(set(offered)) == len(offered) <= 5
        assert all(judge(mended).valid for mended in offered)


def test_no_mend_is_offered_only_when_no_single_line_would_do():
    hopeless = [written for written in impossible_sheets(slips=4, count=25) if not mends(written)]
    assert hopeless
    for written in hopeless[:3]:
        assert not any(judge(near).valid for near in one_line_away(written))
