"""A visitor's game lives on their device, whatever the club and their other tabs do."""

import pytest
from playwright.sync_api import expect

from e2e.organiser import Organiser

TWO_DEALS = "100 100  110 110"
TOTALS = ["40", "30", "30"]  # 20 for a bid of one, and 10 a card for a bid of none


def opened(page, game="skull_king"):
    visitor = Organiser(page)
    page.goto("/scorekeeper")
    visitor.start_game(game, ["Ana", "Ben", "Chloé"], "13" if game == "skull_king" else None)
    visitor.type_keys("")
    return visitor


def totals(visitor):
    return visitor.page.locator("#grid .running b")


def wipe(visitor):
    visitor.page.get_by_text("Play again", exact=True).click()
    visitor.press("Clear the score, and start again")
    visitor.type_keys("")


def test_a_game_keeps_its_options_when_the_club_changes_its_own(room):
    visitor = opened(room.open_page())
    visitor.type_keys(TWO_DEALS)
    short = {"edition": "2021", "scoring": "rascal", "schedule": [5]}
    room.seat("ABC", game="skull_king", options=short)
    visitor.page.reload()
    expect(totals(visitor)).to_have_text(TOTALS)
    visitor.page.goto("/scorekeeper/skull_king?names=Ana,Ben,Chloé")
    expect(totals(visitor)).to_have_text(TOTALS)
    expect(visitor.page.locator("[data-deal]:visible")).to_have_count(10)


def test_the_box_is_asked_once_and_can_be_changed_without_losing_the_score(room):
    visitor = Organiser(room.open_page())
    page = visitor.page
    page.goto("/scorekeeper/skull_king?names=Ana,Ben,Chloé")
    visitor.sees("Say which cards you have.")
    visitor.start_game("skull_king", [], "13")
    visitor.type_keys("100 1+10↵00")
    visitor.sees("Ana cannot have a bonus of 10 in deal 1.")
    visitor.follow("Change the players or the box")
    visitor.start_game("skull_king", [], "14, and there is a White Whale")
    expect(page.get_by_role("heading", level=1)).to_have_text("Skull King, 2021 box")
    expect(totals(visitor)).to_have_text(["30", "10", "10"])
    expect(page.locator(".at-fault")).to_have_count(0)

    page.goto("/scorekeeper")
    expect(page.locator("[name$=edition]:checked")).to_have_value("2021")
    expect(page.locator("#offered label")).to_have_text(["Ana", "Ben", "Chloé"])
    page.goto("/")
    visitor.follow("Continue")
    expect(totals(visitor)).to_have_text(["30", "10", "10"])


def test_a_box_that_is_refused_leaves_the_game_as_it_was(room):
    visitor = Organiser(room.open_page())
    visitor.page.goto("/scorekeeper")
    visitor.start_game("skull_king", "ABCDEFG", "14, and there is a White Whale")
    visitor.type_keys("1000000 1000000")
    visitor.follow("Change the players or the box")
    visitor.page.get_by_label("13: the original box", exact=True).check()
    visitor.press("Start the game")
    visitor.sees("takes 2 to 6 players, not 7")
    visitor.follow("Continue")
    expect(totals(visitor)).to_have_text(["20", *["10"] * 6])


def test_a_misspelt_name_is_corrected_and_a_new_game_is_asked_about(room):
    visitor = opened(room.open_page())
    page = visitor.page
    visitor.type_keys(TWO_DEALS)
    visitor.follow("Change the players or the box")
    page.locator("#seated input.name").nth(1).fill("Benoît")
    visitor.start_game("skull_king", [])
    expect(totals(visitor)).to_have_text(TOTALS)

    page.goto("/scorekeeper")
    expect(page.locator("#unfinished p")).to_have_text(["Skull King · Ana, Benoît, Chloé"])
    page.locator("#names").fill("Ana, Benoît, ana, Chloé")
    visitor.press("Start the game")
    assert "already has a seat" in page.locator("#names").evaluate("box => box.validationMessage")
    page.locator("#names").fill("")
    visitor.press("Start the game")
    visitor.press("Clear the score, and start again")
    expect(totals(visitor)).to_have_text(["0", "0", "0"])


def test_a_finished_game_makes_way_for_the_next(room):
    visitor = opened(room.open_page(), "skull")
    visitor.type_keys("1w 1w")
    expect(visitor.page.locator(".winner-name")).to_have_text("Ana")
    opened(visitor.page, "skull")
    expect(visitor.page.locator("#lines li")).to_have_count(0)
    visitor.page.goto("/scorekeeper")
    expect(visitor.page.locator("#unfinished a")).to_have_count(0)


def test_two_tabs_keep_one_game(room):
    one = opened(room.open_page())
    one.type_keys("100 100")
    other = Organiser(one.page.context.new_page())
    other.page.goto("/scorekeeper")
    other.follow("Continue")
    one.type_keys("110 110")
    expect(totals(other)).to_have_text(TOTALS)
    other.type_keys("")
    other.type_keys("300 300")
    for tab in one, other:
        tab.page.reload()
        expect(totals(tab)).to_have_text(["100", "60", "60"])
    wipe(other)
    expect(totals(one)).to_have_text(["0", "0", "0"])


@pytest.mark.parametrize("asleep", [False, True])
def test_a_tab_that_is_behind_cannot_type_over_the_game(room, asleep):
    one = opened(room.open_page(), "skull")
    page = one.page.context.new_page()
    if asleep:
        page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    other = opened(page, "skull")
    page.context.set_offline(True)
    one.page.keyboard.type("1w2l1")
    page.keyboard.type("3w")
    expect(page.locator("#lines li").nth(1)).to_be_visible()
    page.context.set_offline(False)
    for tab in one, other:  # the third line is there if it was typed once that tab had caught up
        expect(tab.page.locator("#sheet[aria-busy]")).to_have_count(0)
        challengers = tab.page.locator("#lines [name=who]")
        assert challengers.evaluate_all("all => all.map(each => each.value)")[:2] == ["1", "2"]


def test_a_game_left_by_an_earlier_release_opens_with_its_options(room):
    page = room.open_page()
    page.goto("/scorekeeper")
    key = 'scorepad skull_king ["Ana", "Ben", "Chlo\\u00e9"] 1790000000000 0.5 2'
    boxes = [f"{box}-1-{n}={5 * (n == 1)}" for box in ("bids", "tricks") for n in (1, 2, 3)]
    seen = 'seen={"options": {"schedule": [5], "edition": "original"}}'
    page.evaluate(
        "([key, form]) => localStorage.setItem(key, form)", [key, "&".join([seen, *boxes])]
    )
    expect(totals(opened(page))).to_have_text(["100", "50", "50"])
