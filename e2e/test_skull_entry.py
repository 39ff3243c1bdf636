"""Typing a Skull sheet: by keys, by taps, with slips, and when things get in the way."""

import pytest
from playwright.sync_api import expect

from e2e.organiser import Organiser


@pytest.fixture
def names(room):
    """At the first of three tables of four."""
    room.seat("ABCD", "EFGH", "IJKL")
    return list("ABCD")


@pytest.fixture
def organiser(room, names):
    """With the first table's sheet open."""
    return room.staff()


def another_device(organiser, open_page, **options):
    other = Organiser(open_page(**options))
    other.page.goto(organiser.page.url)
    other.sign_in()
    other.sees("table 1")
    return other


def lines(page):
    page.wait_for_load_state()
    fields = [field.input_value() for field in page.locator("#lines :is(select, input)").all()]
    return [tuple(fields[at : at + 3]) for at in range(0, len(fields), 3)]


def test_a_whole_game_takes_at_most_four_keys_a_line(organiser, names):
    page = organiser.page
    page.evaluate(
        "() => addEventListener('keydown', () => window.keys = (window.keys ?? 0) + 1, true)"
    )
    game = ["12w", "23l1", "34-3", "45l↵", "2l4", "33+", "14w"]
    for count, line in enumerate(game, 1):
        before = page.evaluate("() => window.keys ?? 0")
        organiser.type_keys(line)
        expect(page.locator("#lines li")).to_have_count(count)
        assert page.evaluate("() => window.keys") - before <= 4
    assert page.evaluate("() => window.keys") == 24
    expect(page.locator(".winner-name")).to_have_text(names[0])

    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Round 1, table 2")
    organiser.type_keys("/1")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Round 1, table 1")
    assert lines(page) == [
        ("1", "2", "won"), ("2", "3", "lost-1"), ("3", "4", "lost-3"), ("4", "5", "lost"),
        ("2", "", "lost-4"), ("3", "3", "won"), ("1", "4", "won"),
    ]  # fmt: skip


def test_a_line_takes_at_most_three_taps_and_the_table_is_drawn(organiser, names, open_page):
    page = another_device(organiser, open_page, phone=True).page
    seats = page.locator(".pad-seat")
    for target in [seats.nth(2), page.get_by_role("button", name="Won", exact=True)]:
        target.tap()
    for _ in range(4):
        for target in [
            seats.nth(0),
            page.get_by_role("button", name="Lost", exact=True),
            seats.nth(1),
        ]:
            target.tap()
    assert lines(page) == [("3", "", "won"), *[("1", "", "lost-2")] * 4]
    expect(seats.nth(0).get_by_text("eliminated", exact=True)).to_be_visible()
    expect(seats.nth(1).get_by_text("starts", exact=True)).to_be_visible()
    expect(seats.nth(2).get_by_role("img")).to_have_accessible_name("Discs: 4. Challenges won: 1.")
    page.get_by_role("button", name="Undo", exact=True).tap()
    expect(seats.nth(0).get_by_role("img")).to_have_accessible_name("Discs: 1. Challenges won: 0.")


def test_a_slip_is_flagged_where_it_is_and_mended_with_a_click(organiser, names):
    page, (ana, ben, chloe, _) = organiser.page, names
    organiser.type_keys("1l3 1l3 1l3 11w 22l1 32w 32w")
    expect(page.locator("#lines li").nth(4)).to_contain_text(
        f"{ana} won in challenge 4 with a single disc, so it is a flower. "
        f"{ben} cannot have hit {ana}’s skull in challenge 5."
    )
    expect(page.locator("#lines .is-clue .line-number")).to_have_text("4")
    mend = page.locator(".mends button").first
    offered = mend.inner_text().removesuffix("\nTab key")
    mend.click()
    organiser.sees(f"This fix has been applied: “{offered}”")
    expect(page.locator(".winner-name")).to_have_text(chloe)
    organiser.press("Undo the fix")
    expect(page.locator("#lines .at-fault .line-number")).to_have_text("5")


def test_the_first_mend_is_one_tab_away_and_typing_goes_on_meanwhile(organiser, names):
    page = organiser.page

    def is_one_tab_away():
        expect(page.locator("#verdict")).to_be_focused()
        page.keyboard.press("Tab")
        expect(page.locator(".mends button").first).to_be_focused()

    organiser.type_keys("1l3 1l3 1l3 11w 22l1")
    expect(page.locator("#verdict")).to_be_focused()
    organiser.type_keys("32w 32w")
    is_one_tab_away()
    page.reload()
    is_one_tab_away()
    page.locator("#lines [name=bid]").last.press("Escape")
    is_one_tab_away()
    page.keyboard.press("Enter")
    expect(page.locator(".winner-name")).to_have_text(names[2])


def test_lines_can_be_inserted_and_removed(organiser, names):
    page, rows = organiser.page, organiser.page.locator("#lines li")
    organiser.type_keys("1w 2w 3w")
    organiser.press("Remove this challenge", rows.nth(1))
    organiser.press("Insert a challenge above", rows.nth(0))
    organiser.sees("Challenge 1 does not say who challenged.")
    rows.first.get_by_label("Challenger", exact=True).select_option("3")
    rows.first.get_by_label("Outcome", exact=True).select_option("won")
    expect(page.locator(".winner-name")).to_have_text(names[2])
    assert lines(page) == [("3", "", "won"), ("1", "", "won"), ("3", "", "won")]


def test_a_half_typed_sheet_survives_a_reload_even_if_it_never_reached_the_server(organiser, names):
    page = organiser.page
    organiser.type_keys("12w")
    page.route(
        "**/entry", lambda route: route.abort() if route.request.post_data else route.fallback()
    )
    page.keyboard.type("23l1")
    expect(page.locator("#unsent")).to_be_visible()
    page.reload()
    page.unroute("**/entry")
    expect(page.locator("#lines li")).to_have_count(2)
    assert lines(page) == [("1", "2", "won"), ("2", "3", "lost-1")]


def test_an_illegible_sheet_is_parked_and_then_given_a_winner(organiser, names):
    page = organiser.page
    organiser.type_keys("12w")
    page.get_by_text("No sheet, a misplay, or illegible?", exact=True).click()
    page.get_by_label("Or park the sheet, with a note for the desk", exact=True).fill(
        "Beer in challenge 2"
    )
    page.keyboard.press("Enter")
    organiser.sees("table 2")
    organiser.follow("Back to the desk")
    organiser.sees("Table 1 · Parked by Olive: “Beer in challenge 2”")

    organiser.follow("Type the sheet", organiser.card(1))
    page.get_by_text("No sheet, a misplay, or illegible?", exact=True).click()
    organiser.press("Give places or the winner only")
    page.get_by_label(f"{names[3]}’s place", exact=True).select_option("1")
    organiser.press("Hand in")
    organiser.follow("Back to the desk")
    organiser.follow("Table 1")
    organiser.sees("Final result only")
    organiser.sees(f"{names[0]} won a bid of 2.")
    expect(page.locator("#result .rank")).to_have_text(["1", "2", "2", "2"])


def test_a_sheet_overtaken_by_a_colleague_shows_theirs_and_keeps_mine(organiser, names, open_page):
    colleague = another_device(organiser, open_page)
    organiser.page.context.set_offline(True)
    organiser.page.keyboard.type("1w2w2w")
    colleague.hand_in("1w 1w", winner=names[0], table=1)
    organiser.press("Hand in")
    organiser.page.context.set_offline(False)
    organiser.sees(f"1st {names[0]}")
    organiser.press("Use mine instead")
    organiser.sees("Reason for the correction")
    expect(organiser.page.locator("#lines li")).to_have_count(3)


def test_the_sheet_works_without_scripts(organiser, names, open_page):
    plain = another_device(organiser, open_page, java_script_enabled=False)
    for row in 0, 1:
        plain.page.locator("[name=who]").nth(row).select_option("2")
        plain.page.locator("[name=outcome]").nth(row).select_option("won")
    plain.press("Check")
    expect(plain.page.locator(".winner-name")).to_have_text(names[1])
    plain.press("Hand in")
    plain.sees("Table 1 is in")
