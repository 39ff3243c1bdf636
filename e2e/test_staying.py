"""With the Wi-Fi down, no link or form leads to the browser's error page."""

import pytest
from playwright.sync_api import expect

from e2e.organiser import Organiser


def stays(device, tap):
    """The Wi-Fi drops just before the tap, and then comes back."""
    page, address = device.page, device.page.url
    page.wait_for_load_state()
    page.route("**/*", lambda route: route.abort())
    while page.evaluate("() => fetch('/healthz').then(() => true, () => false)"):
        pass  # a route takes a moment to reach the page's own requests
    tap()
    expect(page.locator("#not-sent")).to_be_in_viewport(ratio=0.99)
    assert page.url == address
    page.unroute("**/*")


def test_a_phone_stays_on_its_pad_and_its_places(room):
    room.seat("ABC")
    phone = room.phone("A")
    phone.follow("Keep the score")
    phone.type_keys("12w")
    stays(phone, lambda: phone.follow("My table"))
    phone.page.locator("#hand-in").click(trial=True)  # the note does not cover it
    phone.type_keys("23w")
    assert room.challengers() == [1, 2]
    phone.page.goto(phone.page.url + "/places")
    stays(phone, lambda: phone.follow("Back to the scoresheet"))
    phone.follow("My table")
    phone.page.wait_for_url("**/me")


def test_staff_stay_on_the_pad_until_they_can_go_to_a_table(room):
    room.seat("ABC", "DEF")
    staff = room.staff()
    staff.page.get_by_label("Go to table", exact=True).fill("2")
    stays(staff, lambda: staff.page.keyboard.press("Enter"))
    stays(staff, lambda: staff.follow("Back to the desk"))
    staff.press("Go")
    staff.page.wait_for_url("**/tables/2/entry")


def test_the_scorepad_stays(room):
    phone = Organiser(room.open_page(phone=True, locale="fr-FR"))
    phone.page.goto("/scorekeeper")
    phone.page.locator("#names").fill("Ana, Ben, Chloé")
    play = phone.page.locator("#start")
    stays(phone, play.click)
    play.click()
    phone.type_keys("12g")
    stays(phone, lambda: phone.follow("English", phone.page.locator("body > footer")))


@pytest.mark.parametrize("wifi", ["hangs", "has a portal"])
def test_wifi_that_only_seems_to_be_up(room, wifi):
    room.seat("ABC")
    phone = room.phone("A", then="Keep the score")
    phone.type_keys("12w")
    page, address = phone.page, phone.page.url
    page.clock.install()
    page.route("**/*", lambda route: wifi == "hangs" or route.fulfill(body="Accept our terms"))
    page.get_by_role("link", name="My table", exact=True).click(no_wait_after=True)
    page.clock.fast_forward(10_000)
    expect(page.locator("#not-sent")).to_be_in_viewport()
    assert page.url == address


def test_a_live_page_that_has_lost_the_server_holds_its_links(room):
    room.seat("ABC")
    phone = room.phone("A")
    address = phone.page.url
    phone.page.route("**/*", lambda route: route.abort())
    phone.page.evaluate("dispatchEvent(new Event('online'))")  # its open stream had outlived that
    expect(phone.page.locator("#server-lost")).to_be_visible(timeout=15_000)
    phone.follow("Keep the score")
    expect(phone.page.locator("#not-sent")).to_be_in_viewport()
    assert phone.page.url == address
