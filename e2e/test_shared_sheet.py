"""One table's sheet on several screens: old tabs, Back, no Wi-Fi, and a server that says no."""

from time import monotonic

import pytest
from playwright.sync_api import expect

from e2e.server import HOST
from league.services.club import accounts
from league.services.seating import by_hand, rounds
from tests.club import SCOREKEEPER


@pytest.fixture
def night(room):
    return room.seat("ABCD", "EFGH")


def lines(device):
    return device.page.locator("#lines li")


def lose_answers(page, times=None):
    """The form arrives, and nothing comes back."""

    def lose(route):
        address = route.request.url.replace(HOST, "127.0.0.1")
        route.fetch(url=address, headers=route.request.all_headers())
        route.abort()

    page.route("**/entry", lose, times=times)


def test_an_old_tab_catches_up_and_one_that_could_not_is_asked(room, night):
    phone = room.phone("A", "Keep the score")
    old = room.phone("B", "Keep the score")
    old.page.route("**/news", lambda route: route.abort())
    old.page.reload()
    phone.type_keys("1w 2l1 3l1")
    old.type_keys("4l1")
    old.sees("The sheet was changed on another screen")
    assert room.challengers() == [1, 2, 3]
    old.press("Keep both: add mine after the table’s")
    expect(lines(phone)).to_have_count(4)

    phone.follow("My table")
    old.type_keys("2l3")
    phone.page.go_back()
    expect(lines(phone)).to_have_count(5)
    phone.type_keys("3l2")
    assert room.challengers() == [1, 2, 3, 4, 2, 3]


@pytest.mark.parametrize(
    ("choice", "kept"), [("Use mine instead", [4]), ("Keep the table’s sheet", [1, 2])]
)
def test_a_clash_outlasts_reloads_until_someone_chooses(room, night, choice, kept):
    phone, old = (room.phone(name, "Keep the score") for name in "AB")
    old.page.route("**/news", lambda route: route.abort())
    old.page.reload()
    phone.type_keys("1w 2l1")
    old.type_keys("4l1")
    for _reload in range(2):
        old.page.reload()
        old.sees("The sheet was changed on another screen")
    assert room.challengers() == [1, 2]
    old.press(choice)
    expect(old.page.locator(".clash")).to_have_count(0)
    old.page.reload()
    old.type_keys("")
    assert (old.page.locator(".clash").count(), lines(old).count()) == (0, len(kept))
    assert room.challengers() == kept


def test_what_each_closed_tab_left_is_asked_about_in_turn(room, night):
    desk = room.staff()
    tabs = [desk.page.context.new_page() for _tab in range(2)]
    for tab in tabs:
        tab.goto("/tables/1/entry")
        expect(tab.locator("#sheet.scripted")).to_be_visible()
    desk.page.context.set_offline(True)
    for tab, keys in zip(tabs, ("2w", "3w"), strict=True):
        tab.keyboard.type(keys)
        tab.close()
    night.type([{"challenger": 1, "result": "won"}])
    desk.page.context.set_offline(False)
    desk.page.reload()
    for name in "BC":
        expect(desk.page.locator(".clash .card").last).to_contain_text(f"1. {name} won")
        desk.press("Keep both: add mine after the table’s")
    expect(lines(desk)).to_have_count(3)
    assert room.challengers() == [1, 2, 3]


def test_a_game_typed_offline_outlasts_a_seat_freed_meanwhile(room, night):
    phone = room.phone("C", "Keep the score")
    expect(phone.page.locator("#sheet.scripted")).to_be_attached()
    phone.page.context.set_offline(True)
    phone.page.keyboard.type("4l13w3w")
    phone.press("Hand in")
    night.attend("B", "left")
    night.settle("B", played=False)
    phone.page.context.set_offline(False)
    phone.sees("Seat 3 wins")
    desk = room.staff("/events/1/desk")
    desk.sees("Table 1 calls staff")
    desk.press("Undo")
    expect(phone.page.locator("#sheet > [name=seated]")).to_have_count(4)
    phone.page.wait_for_load_state()
    phone.page.get_by_text("Earlier versions", exact=True).click()
    phone.press("Bring these back")
    expect(phone.page.locator("#outcome")).to_contain_text("C wins")
    assert room.challengers() == [4, 3, 3]


def test_a_hand_in_waits_out_the_wifi_and_a_reload(room, night):
    phone = room.phone("A", "Keep the score")
    page = phone.page
    phone.type_keys("1w")
    page.context.set_offline(True)
    page.keyboard.type("1w")
    expect(page.locator("#unsent")).to_be_in_viewport(ratio=1)
    phone.press("Hand in")
    expect(page.locator("#waiting")).to_be_in_viewport(ratio=1)
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto("/events/1/me")
    phone.follow("Open the sheet")
    phone.sees("You sent this sheet")
    assert len(night.table().open_submissions) == 1


def test_a_hand_in_whose_answer_is_lost_counts_once_and_shows_no_error_page(room, night):
    desk = room.staff()
    desk.type_keys("1w 1w")

    lose_answers(desk.page, times=1)
    desk.press("Hand in")
    desk.sees("Table 1 is in")
    assert len(night.table().sheets) == 1


def test_a_refusal_says_why_and_is_not_tried_for_ever(room, club, night):
    desk, phone = room.staff(name="Sam"), room.phone("A", "Keep the score")
    elsewhere = room.staff("/tables/2/entry")
    for device in desk, phone, elsewhere:
        device.page.route("**/news", lambda route: route.abort())
        device.page.clock.install()
        device.page.reload()

    def refused(device, words):
        device.page.keyboard.type("1w")
        expect(device.page.locator("[data-stopped]:visible")).to_contain_text(words)
        asked = []
        device.page.on("request", lambda request: asked.append(request.method))
        device.page.keyboard.type("2w")
        device.page.clock.run_for(60_000)
        assert ("POST" in asked, lines(device).count()) == (False, 2)

    night.edit(by_hand.swap_players, "AE")
    refused(phone, "no longer at this table")
    club.do(accounts.set_password, SCOREKEEPER, "another password")
    refused(desk, "You were signed out")
    desk.follow("Sign in again")
    desk.sign_in(name="Sam", password="another password")
    expect(lines(desk)).to_have_count(2)
    desk.page.get_by_text("No sheet, a misplay, or illegible?", exact=True).click()
    desk.press("Throw away what was typed")
    desk.sees("The score is thrown away")
    club.do(rounds.take_back_round, night.round.id)
    club.do(rounds.draw_again, night.round.id, seed=2)
    refused(elsewhere, "no longer exists")


def test_tablemates_the_desk_and_the_projector_watch_and_other_tables_fetch_nothing(room, night):
    scorer, mate, elsewhere = room.phone("A", "Keep the score"), room.phone("B"), room.phone("E")
    desk = room.staff("/events/1/desk")
    desk.page.get_by_label("Minutes", exact=True).fill("25")
    started = monotonic()
    desk.press("Start the clock")
    desk.press("Project it", desk.card(1))
    expect(desk.page.get_by_role("button", name="Stop projecting", exact=True)).to_be_visible()
    projector = room.staff("/events/1/projector")
    scorer.sees_countdown(25, since=started)
    elsewhere.page.reload()
    asked = []
    elsewhere.page.on("request", lambda request: asked.append(request.url))

    scorer.type_keys("23l1")
    for screen in mate, projector:
        screen.sees("1. B bid 3 and hit A’s skull.")
        expect(screen.page.locator(".pieces").nth(1)).to_have_attribute("data-discs", "3")
    expect(desk.card(1)).to_contain_text("1 challenge · A")
    assert [each for each in asked if "/static/" not in each and not each.endswith("/news")] == []

    scorer.page.close()
    mate.follow("Take over the typing")
    mate.type_keys("3w")
    assert room.challengers() == [2, 3]


def test_staff_give_a_winner_in_two_taps_and_take_it_back_in_one(room, night):
    desk = room.staff("/events/1/desk")
    desk.follow("No sheet", desk.card(2))
    desk.press("G")
    desk.sees("Table 2 is in. First: G.")
    assert night.points()["G"] == 100
    desk.press("Withdraw", desk.card(2))
    desk.sees("The result is withdrawn")
    assert night.points()["G"] == 0


def test_a_line_undone_while_its_answer_was_lost_stays_undone(room, night):
    desk = room.staff()
    desk.type_keys("1w")
    lose_answers(desk.page)
    desk.page.keyboard.type("23w")
    expect(desk.page.locator("#unsent")).to_be_visible()
    desk.page.keyboard.press("Backspace")
    desk.page.goto("about:blank")
    assert room.challengers() == [1, 2]
    desk.page.unroute_all(behavior="ignoreErrors")
    desk.page.goto("/tables/1/entry")
    expect(lines(desk)).to_have_count(1)


def test_a_winner_reported_with_no_wifi_is_sent_when_it_is_back(room, night):
    phone = room.phone("A", "No sheet? Report the result")
    phone.page.context.set_offline(True)
    phone.press("B")
    expect(phone.page.locator("#no-connection")).to_be_in_viewport()
    phone.page.context.set_offline(False)
    phone.sees("You reported this result")
