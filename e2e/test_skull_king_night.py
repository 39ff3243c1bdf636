"""Two rounds of Skull King, typed on a laptop and on a phone."""

from playwright.sync_api import expect

from e2e.organiser import Organiser, standings
from tests.reckoning import expected_standings

PLAYERS = ["Ana", "Ben", "Chloé", "Dev", "Émile", "Fatou", "Gus", "Hana"]
KING = "Skull King Bidding for tricks with pirate cards"
KRAKEN = "Play with the advanced cards: sea monsters, Loot and wagers"
ORIGINAL = "13: the original box"

# Deals of 1, 3 and 10 cards: the bids across, then the tricks. The sums are done by hand.
KEYS = "1001 1000  2100 2+60↵010  3340 3430"
TOTALS = ["180", "−10", "−30", "120"]  # 20+100+60, 10-10-10, 10-30-10, -10+30+100
PLACES = [1, 3, 4, 2]


def totals(page, deal):
    return page.locator(f"[data-deal='{deal}'] .total")


def boxes(page, column):
    return [box.input_value() for box in page.locator(f"input[data-column={column}]:visible").all()]


def test_the_grid_goes_across_and_down_by_keyboard(organiser):
    page = organiser.page
    page.get_by_role("radio", name=KING, exact=True).check()
    page.get_by_label(ORIGINAL, exact=True).check()
    page.get_by_text("More options", exact=True).click()
    page.get_by_label("Cards in each deal", exact=True).fill("10, 10")
    organiser.create_event(PLAYERS[:3])
    organiser.seat("Seat round 1")
    organiser.follow("Type the sheets")
    organiser.type_keys("107⌫x 00x")
    assert (boxes(page, "bids")[:3], boxes(page, "tricks")[:3]) == (
        ["1", "0", "10"],
        ["0", "0", "10"],
    )
    page.locator("[name=bids-1-1]").click()
    for key in "4", "Backspace", "2", "ArrowDown", "3", "Tab", "5":
        page.keyboard.press(key)
    assert (boxes(page, "bids"), boxes(page, "tricks")[3]) == (["2", "0", "10", "3", "", ""], "5")


def test_a_skull_king_event(organiser, open_page):
    page = organiser.page
    page.get_by_role("radio", name=KING, exact=True).check()
    organiser.press("Create the event")
    organiser.sees("Say which cards you have. Your answer is remembered.")
    page.get_by_label(ORIGINAL, exact=True).check()
    page.get_by_text("More options", exact=True).click()
    expect(page.get_by_label(KRAKEN, exact=True)).to_be_hidden()
    page.get_by_label("Cards in each deal", exact=True).fill("1, 3, 10")
    organiser.create_event(PLAYERS, rounds=2, table_size=4)

    tables = organiser.seat("Seat round 1")
    organiser.follow("Type the sheets")
    expect(page.locator("[data-column=extra], .cannonball")).to_have_count(0)
    organiser.type_keys("1001")
    organiser.sees("Bids: 2 of 1")
    expect(page.locator("#verdict *, .at-fault")).to_have_count(0)  # the deal is yet to be played
    organiser.type_keys("1100")
    organiser.sees("The tricks in deal 1 add up to 2, but there were 1 to take.")
    page.locator("[name=tricks-1-2]").click()
    organiser.type_keys("000" + KEYS[9:])
    expect(totals(page, 3)).to_have_text(TOTALS)
    organiser.hand_in("", winner=tables[0][0], table=1)
    organiser.hand_in(KEYS, winner=tables[1][0], table=2)
    games = [dict(zip(names, PLACES, strict=True)) for names in tables]

    # On a phone, one deal at a time, until time is called with two players level.
    tables = organiser.seat("Seat round 2")
    organiser.follow("Type the sheets")
    phone = Organiser(open_page(phone=True))
    phone.page.goto(page.url)
    phone.sign_in()
    for number in "0010" + "000":
        phone.page.locator(f"[data-number='{number}']").tap()
    expect(phone.page.locator("#taps .running b")).to_have_text(["10", "10", "−10", "−10"])
    phone.page.get_by_label("Time was called", exact=True).tap()
    expect(phone.page.locator(".winner-name")).to_have_text(f"{tables[0][0]} and {tables[0][1]}")
    phone.press("Hand in")
    phone.sees("Table 1 is in")
    games.append(dict(zip(tables[0], [1, 1, 3, 3], strict=True)))

    # The last table kept only its final scores.
    phone.page.get_by_text("No sheet, a misplay, or illegible?", exact=True).tap()
    phone.press("Give scores or places only")
    for name, score in zip(tables[1], ["-20", "90", "0", "150"], strict=True):
        phone.page.get_by_label(f"{name}’s score", exact=True).fill(score)
    phone.press("Hand in")
    phone.press("Finish the event")
    games.append(dict(zip(tables[1], [4, 2, 3, 1], strict=True)))
    assert standings(phone.page) == expected_standings(games)

    page.goto("/tables/1")
    expect(page.locator(".chart polyline")).to_have_count(4)
    expect(page.locator(".pad-table tr:last-child b")).to_have_text(TOTALS)
    page.goto("/ratings/skull")
    organiser.sees("Nobody is rated yet")
    page.goto("/events/new")
    expect(page.get_by_label(ORIGINAL, exact=True)).to_be_checked()
