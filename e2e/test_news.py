"""Live pages in real browsers: quiet while nothing changes, and right after whatever happens."""

import pytest
from playwright.sync_api import expect

from e2e.server import serving
from league.services.devices.names import release
from league.services.events.lifecycle import finish_event
from league.services.lists.roster import rename_player
from league.services.room.calls import post_notice
from tests.club import won


@pytest.fixture
def night(room):
    return room.seat("ABC", "DEF", rounds=2)


def listening(device, night, notice="Welcome"):
    """Once it has been told something. Answers with the requests that it makes from then on."""
    night.do(post_notice, notice)
    device.sees(notice)
    asked = []
    device.page.on("request", lambda request: asked.append(request))
    return asked


def test_a_phone_follows_a_whole_round_without_one_request(room, night):
    night.finish("ABC")
    phone = room.phone("D")
    asked = listening(phone, night)
    night.type([won(2)], table=2)
    phone.sees("1. E won a challenge.")
    night.do(post_notice, "Pizza is here")
    phone.sees("Pizza is here")
    assert asked == []
    night.finish("EDF")
    expect(phone.page.locator("#my-rank")).to_have_text("3rd of 6 · points: 30")
    asked = listening(phone, night, "Round 2 is coming")
    night.seat("BED", "ACF")
    phone.sees("Seat 3")
    assert [each.url for each in asked if each.url.endswith("/me")] == []
    phone.press("Call staff")  # a button that was drawn for everyone
    phone.sees("Staff have been called to table 1.")


def test_a_page_is_right_after_a_cut_and_says_so_meanwhile(room, night):
    phone, lost = room.phone("A"), "#server-lost"
    listening(phone, night)
    phone.page.context.set_offline(True)
    expect(phone.page.locator(lost)).to_be_visible()
    night.type([won(2)])
    phone.page.context.set_offline(False)
    phone.sees("1. B won a challenge.")
    expect(phone.page.locator(lost)).to_be_hidden()


def test_a_part_that_was_sent_never_covers_a_newer_page(room, night):
    desk, badge = room.staff("/events/1/desk"), "#status-1"
    night.type([won(2)])
    expect(desk.page.locator(badge)).to_have_text("Being typed")
    desk.press("Project it")
    projector = room.staff("/events/1/projector")
    night.type([won(2), won(1)])
    expect(projector.page.locator("#on-show")).to_contain_text("2. A won")
    room.club.do(rename_player, night.id_of("A"), "Zoe")
    expect(projector.page.locator("#on-show")).to_contain_text("2. Zoe won")

    night.type([won(2), won(1), won(3)])
    expect(desk.page.locator("#progress-1")).to_contain_text("3")
    desk.page.context.set_offline(True)
    expect(desk.page.locator("#server-lost")).to_be_visible()
    night.hand_in([won(2), won(2)])
    desk.page.context.set_offline(False)
    expect(desk.page.locator(badge)).to_have_text("Done")


def test_the_top_of_a_page_and_its_language_follow_too(room, club, open_page):
    night, page = club.night("ABC"), open_page()
    page.goto("/events/1")
    tab = page.locator("#event-top [aria-current]")
    expect(tab).to_have_text("Invitation")
    night.play()
    expect(tab).to_have_text("Standings")
    page.context.new_page().goto("/language/fr")
    page.bring_to_front()
    night.do(finish_event)
    expect(page.locator("body > footer")).to_contain_text("English")


def test_a_page_is_right_after_a_restart_and_keeps_what_was_typed(room, night, server, tmp_path):
    desk = room.staff("/events/1/desk")
    box = desk.page.get_by_label("Go to table", exact=True)
    box.fill("9")
    box.blur()
    server.process.terminate()
    server.process.wait()
    expect(desk.page.locator("#server-lost")).to_be_visible()
    night.finish("ABC")
    with serving("serve", tmp_path, server.port):
        expect(desk.card(1)).to_contain_text("Correct the result")
        expect(box).to_have_value("9")


@pytest.mark.parametrize("server_does", ["answer once", "hold the stream back"])
def test_a_page_with_no_stream_asks(room, night, server_does):
    phone, held = room.phone("A"), []

    def without_streams(route):
        if server_does == "answer once" or "json" in route.request.headers["accept"]:
            route.continue_(headers=route.request.headers | {"accept": "application/json"})
        else:
            held.append(route)

    phone.page.route("**/news", without_streams)
    phone.page.reload()
    night.type([won(2)])
    phone.sees("1. B won a challenge.")
    expect(phone.page.locator("#server-lost")).to_be_hidden()
    assert bool(held) == (server_does == "hold the stream back")


def test_nine_tabs_of_the_desk_load_and_follow(room, night):
    first = room.staff("/events/1/desk").page
    tabs = [first, *(first.context.new_page() for _each in range(8))]
    for tab in tabs[1:]:
        tab.goto("/events/1/desk")
    night.type([won(1)])
    for tab in tabs:
        expect(tab.locator("#progress-1")).to_have_text("1 challenge · Olive")


def test_a_page_leaves_when_its_name_or_its_session_goes(club, room, night):
    phone, desk = room.phone("A"), room.staff("/events/1/desk")
    club.do(release, night.id_of("A"))
    expect(phone.page.locator(".my-table")).to_have_count(0)
    other_tab = desk.page.context.new_page()
    other_tab.goto("/account")
    other_tab.get_by_role("button", name="Sign out", exact=True).click()
    desk.page.wait_for_url("**/sign-in?next=/events/1/desk")
