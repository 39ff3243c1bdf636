import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.games import GAMES
from league.games.merging import holds_all_of, merged, one_after_the_other


def skull(seats, time_called=False):
    """A digit a line: that seat loses a challenge."""
    lines = [{"challenger": int(seat), "result": "lost"} for seat in seats]
    return GAMES["skull"].sheet({}, 6, lines, time_called)


def pad(*deals):
    lines = [{"cards": cards, **boxes} for cards, boxes in enumerate(deals, 1)]
    return GAMES["skull_king"].sheet({}, 2, lines, time_called=False)


@pytest.mark.parametrize(
    ("seen", "mine", "theirs", "together"),
    [
        ("12", "123", "12", "123"),
        ("12", "12", "123", "123"),
        ("12", "123", "1234", "1234"),  # one challenge, typed on two screens
        ("12", "52", "123", "523"),
        ("123", "12", "523", "52"),
        ("", "4", "123", None),  # an old tab
        ("12", "52", "62", None),
        ("12", "1", "123", None),
        ("12", "123", "", None),
        ("12", "512", "122", None),  # by position, their last line would pass for mine
        ("123", "12", "126", None),
    ],
)
def test_skull_lines_merge_only_when_nothing_is_in_doubt(seen, mine, theirs, together):
    expected = together and skull(together)
    assert merged(skull(seen), skull(mine), skull(theirs)) == expected
    assert merged(skull(seen), skull(theirs), skull(mine)) == expected


def test_time_called_on_one_screen_meets_a_line_from_another():
    assert merged(skull("1"), skull("1", True), skull("12")) == skull("12", True)


def test_two_phones_can_fill_in_one_deal():
    mine = pad({"bids": [1, None], "bonus": [30, 0]})
    assert merged(pad(), mine, pad({"bids": [None, 0]})) == pad({"bids": [1, 0], "bonus": [30, 0]})
    assert merged(pad(), mine, pad({"bids": [0, None]})) is None


def test_both_can_be_kept_only_if_each_added_lines_that_fit():
    assert one_after_the_other(skull("1"), skull("14"), skull("123")) == skull("1234")
    assert one_after_the_other(skull("1"), skull("54"), skull("123")) is None
    assert one_after_the_other(skull(""), skull("11"), skull("2111")) is None


@given(*[st.text("123", max_size=4)] * 3)
def test_a_merge_keeps_every_line_that_either_side_typed(seen, mine, theirs):
    if together := merged(skull(seen), skull(mine), skull(theirs)):
        kept = "".join(str(line.get("challenger", "?")) for line in together["lines"])
        for side in mine, theirs:
            new = {at: seat for at, seat in enumerate(side) if seen[at : at + 1] != seat}
            assert {at: kept[at : at + 1] for at in new} == new


def test_a_zero_bid_is_something_to_lose_and_an_empty_bonus_is_not():
    assert not holds_all_of(pad({"bids": [None, 1]}), pad({"bids": [0, 1]}))
    assert holds_all_of(pad({"bonus": [30, 20]}), pad({"bonus": [30, 0]}))
