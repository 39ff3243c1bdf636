"""Typing fast, on a small laptop, and on a French keyboard."""

from playwright.sync_api import expect

AZERTY = dict(zip("&é\"'(-è_çà", "1234567890", strict=True))


def type_on_azerty(device, keys):
    """As the browser hears them, with no Shift."""
    expect(device.page.locator("#sheet.scripted")).to_be_visible()
    protocol = device.page.context.new_cdp_session(device.page)
    for key in keys.replace(" ", ""):
        code = f"Digit{AZERTY[key]}" if key in AZERTY else f"Numpad{key}" if key.isdigit() else ""
        protocol.send(
            "Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code, "text": key}
        )
    expect(device.page.locator("#sheet[aria-busy]")).to_have_count(0)


def test_azertys_minus_is_lost_where_it_can_be_and_else_a_six(room):
    night = room.seat("ABCDEF", "GHIJ")
    desk = room.staff()
    type_on_azerty(desk, "1 2 + 2 1 - 2 3 2 +  - é - &")
    assert night.table().typed["lines"] == [
        {"challenger": 1, "bid": 2, "result": "won"},
        {"challenger": 2, "bid": 1, "result": "lost", "skull": 2},
        {"challenger": 3, "bid": 2, "result": "won"},
        {"challenger": 6, "bid": 2, "result": "lost", "skull": 1},
    ]
    type_on_azerty(desk, "/é")
    desk.page.keyboard.press("Enter")
    desk.sees("Round 1, table 2")


def test_enter_is_never_dropped_and_the_winner_is_on_a_small_screen(room):
    night = room.seat("ABCDEF", "GHIJ")
    desk = room.staff(size=(1366, 650))
    page = desk.page
    desk.type_keys("1w 2l1 1w")
    expect(page.locator(".winner-name")).to_be_in_viewport(ratio=1)
    desk.type_keys("3")
    page.keyboard.press("Enter")
    desk.sees("Challenge 4 is half typed")
    assert night.table().accepted is None
    desk.type_keys("⌫↵")
    desk.sees("Round 1, table 2")

    desk.type_keys("t 1w 2l")  # whose skull it was is left out
    desk.press("Hand in")
    desk.sees("Table 2 is in")
    assert len(night.table(2).accepted.content["lines"]) == 2

    night.seat("ABCDEF", "GHIJ")
    page.goto(f"/tables/{night.table().id}/entry")
    desk.type_keys("2w")
    held = []
    page.route("**/entry", lambda route: held.append(route), times=1)
    with page.expect_request("**/entry"):
        page.keyboard.type("2w\n")
    page.evaluate("() => 0")  # lets the route be handled
    held[0].continue_()
    desk.sees("Table 1 is in. First: B.")


def test_skull_kings_grid_takes_azerty_marks_the_box_and_stops_on_time(room):
    night = room.seat("ABCDE", game="skull_king")
    desk = room.staff(size=(860, 700))
    page = desk.page
    type_on_azerty(desk, '&àààà &àààà  éàààà é+"(')
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    page.keyboard.press("Enter")
    desk.type_keys("0000")
    expect(page.locator("[aria-invalid]")).to_have_attribute("name", "bonus-2-1")
    page.locator("[name=bonus-2-1]").fill("30")
    page.keyboard.press("t")
    expect(page.locator(".winner-name")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Enter")
    desk.sees("Table 1 is in")
    assert [placing.score for placing in night.table().accepted.placings] == [90, 30, 30, 30, 30]

    night.seat()
    page.set_viewport_size({"width": 500, "height": 700})
    page.goto("/tables/2/entry")
    desk.type_keys("10010 00010")
    assert night.table().typed["lines"] == [
        {"cards": 1, "bids": [1, 0, 0, 1, 0], "tricks": [0, 0, 0, 1, 0]}
    ]
