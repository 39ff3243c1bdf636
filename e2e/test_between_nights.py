"""A member's week: the invitation, a second browser, a game at home, and the big moments."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from e2e.organiser import Organiser
from league.services.events.lifecycle import finish_event
from league.services.lookup import the_club


def phone(room, path, **options):
    device = Organiser(room.open_page(phone=True, **options))
    device.page.goto(path)
    return device


def member(room, name):
    device = phone(room, f"/members/{room.club.ask(the_club).members_token}")
    device.press(name)
    device.page.wait_for_url("**/me")
    room.club.let_in(name)
    device.page.reload()
    return device


def test_from_the_invitation_to_the_room_with_a_second_browser(room):
    room.club.played(["Ana", "Ben", "Chloé"])
    staff = room.staff("/events/new")
    staff.page.get_by_text("Where it is, how many can come, and until when", exact=True).click()
    staff.page.locator("#venue").fill("The Anchor")
    staff.page.locator("#capacity").fill("1")
    staff.page.locator("#closes_at").fill(f"{datetime.now(UTC).date() + timedelta(days=3)}T12:00")
    staff.press("Create the event")
    staff.follow("Or let them sign up: the invitation")
    link = staff.page.locator("#invitation-link").input_value()
    ana, ben = phone(room, link), phone(room, link)
    ana.press("Ana")
    ana.sees("You have a place")
    ben.press("Ben")
    ben.sees("You are 1st on the waiting list")
    ana.press("I cannot come")
    ben.sees("You have a place")

    staff.page.reload()
    staff.press("Let all in")
    ben.page.goto("/me")
    ben.page.get_by_text("My devices", exact=True).click()
    ben.press("Add another device")
    code = ben.page.locator("#my-code").inner_text()
    staff.page.goto("/events/2/phones")
    scanner = phone(room, staff.page.locator("#room-link").inner_text())
    scanner.page.get_by_text("Is your name on another phone or browser?", exact=True).click()
    scanner.page.locator("#code").fill(code)
    scanner.press("Use the code")
    scanner.press("Check in")
    scanner.sees("You are checked in")
    ben.page.goto("/me")
    ben.sees("Another device now has your name")
    ben.follow("My table")
    ben.sees("You are checked in")


def test_friends_are_on_the_pad_in_two_taps_and_their_names(room):
    room.club.played(["Ana", "Ben", "Chloé"])
    ana, ben = member(room, "Ana"), member(room, "Ben")
    ana.follow("Play")
    for name in "Chloé", "Ben", "Chloé":  # the second tap takes it back
        ana.page.get_by_role("checkbox", name=name, exact=True).click()
    ana.page.locator("#names").fill("<Gus>")
    ana.press("Add")
    ana.page.locator("#names").fill("an")
    ana.page.keyboard.press("Enter")  # the one player that the search finds
    ana.press("Start the game")
    expect(ana.page.locator("#pad .name")).to_have_text(["Ben", "<Gus>", "Ana"])
    ana.type_keys("3w 3w")
    ana.press("Hand in")
    ana.sees("You sent this sheet")
    ben.page.reload()
    ben.follow("Confirm the result")
    ben.press("Confirm: that is what happened")
    ben.press("Play again")
    expect(ben.page.locator("#pad .name")).to_have_text(["<Gus>", "Ana", "Ben"])
    assert "<Gus>" in room.club.ratings()


def test_a_visitors_scorepad_outlasts_a_reload_and_stores_nothing(room):
    before = room.club.ask(the_club).revision
    visitor = phone(room, "/")
    visitor.follow("Play")
    visitor.start_game("skull", ["Ana", "Ben", "Chloé"])
    expect(visitor.page.locator("#pad")).to_be_visible()
    visitor.type_keys("2w 1w 2w")
    for _reload in range(2):
        expect(visitor.page.locator(".winner-name")).to_have_text("Ben")
        visitor.page.reload()
    expect(visitor.page.locator(".winner-name")).to_have_text("Ben")
    visitor.page.get_by_text("Play again", exact=True).click()
    visitor.press("Clear the score, and start again")
    expect(visitor.page.locator(".winner-name")).to_have_count(0)
    assert room.club.ask(the_club).revision == before


def test_sixty_standings_are_compact_with_my_row_in_view(room):
    names = [f"Player {number}" for number in range(10, 70)]
    night = room.club.night(names)
    night.seat()
    for table in night.round.tables:
        night.finish(table.names)
    room.night = night
    page = room.phone(night.standings()[-1][0]).page
    page.goto("/events/1")
    expect(page.locator("#standings [aria-current]")).to_be_in_viewport()
    assert page.locator("#standings").bounding_box()["height"] < 3000
    assert page.locator(".masthead").bounding_box()["height"] < 60
    page.evaluate("() => { document.documentElement.style.fontSize = '200%' }")
    assert page.locator(".masthead").evaluate("header => header.scrollWidth") == 360


def test_six_tied_champions_fit_the_projector_with_their_whole_names(room):
    names = [f"Marie-Christine Du{end}" for end in ("bois", "rand", "pont", "val", "mas", "four")]
    night = room.seat(names, table_size=6)
    night.hand_in([{"challenger": 1, "result": "lost"}], time_called=True)
    night.do(finish_event)
    page = room.open_page(reduced_motion="reduce")
    page.goto("/events/1/projector")
    expect(page.locator(".podium .who")).to_have_text(sorted(names))
    for each in page.locator(".podium :is(.who, .eyebrow, .step), .host").all():
        expect(each).to_be_in_viewport(ratio=0.95)
