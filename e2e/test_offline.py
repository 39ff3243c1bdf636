"""The app on a phone with no network: its server is really stopped, and its browser restarted."""

from contextlib import ExitStack, closing, contextmanager

import pytest
from playwright.sync_api import expect

from e2e.conftest import PATIENCE_MS, PHONE
from e2e.organiser import Organiser
from e2e.ports import free_port
from e2e.server import serving
from league.db import Database
from league.services.club.settings import change_club
from tests.club import Club

INSTALLED = "() => navigator.serviceWorker.controller?.state === 'activated'"
KEPT = "async () => (await (await caches.open('pads')).keys()).length"


class Outing:
    def __init__(self, browser, folder, stack):
        self.folder, self.port, self.server = folder, free_port(), stack.enter_context(ExitStack())
        self.connect()
        self.club = Club(
            stack.enter_context(closing(Database(f"sqlite:///{folder}/league.sqlite3")))
        )
        Club.found(self.club.database)
        context = browser.new_context(base_url=f"http://localhost:{self.port}", **PHONE)
        self.context, self.errors = stack.enter_context(context), []
        context.set_default_timeout(PATIENCE_MS)
        self.phone = self.restart("/")
        until(self.phone.page, INSTALLED)

    def connect(self):
        self.server.enter_context(serving("serve", self.folder, self.port))

    @contextmanager
    def offline(self):
        self.server.close()
        yield
        self.connect()

    def restart(self, path):
        """With its worker stopped and its HTTP cache gone, as after a reboot."""
        for page in self.context.pages:
            page.close()
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        tools = self.context.new_cdp_session(page)
        for order in (
            "ServiceWorker.enable",
            "ServiceWorker.stopAllWorkers",
            "Network.clearBrowserCache",
        ):
            tools.send(order)
        page.goto(path)
        return Organiser(page)


def until(page, condition):
    for _each in range(PATIENCE_MS // 100):
        if page.evaluate(condition):
            return
        page.wait_for_timeout(100)
    raise AssertionError(condition)


@pytest.fixture
def outing(browser, tmp_path):
    with ExitStack() as stack:
        yield (outing := Outing(browser, tmp_path, stack))
    assert outing.errors == []


def unchecked(phone):
    return phone.page.locator(".not-checked:visible")


def begin(phone, game, box=None):
    phone.page.goto("/scorekeeper")
    phone.start_game(game, ["Ana", "<b>Ben", "Chloé d’O'Hara"], box)


def test_games_are_begun_and_carried_on_with_no_network(outing):
    with outing.offline():
        phone = outing.restart("/ratings/skull")
        phone.sees("You are offline")
        phone.page.goto("/rules/skull_king")
        phone.sees("Skull King rules")

        begin(phone, "skull_king", "14, with no White Whale")
        for digit in "100100":
            phone.page.keyboard.type(digit)
        phone = outing.restart("/")
        phone.follow("Continue")
        phone.sees("Skull King, 2018 box")
        expect(phone.page.locator("#taps .running b")).to_have_text(["20", "10", "10"])
        expect(unchecked(phone)).to_have_count(1)

        phone.follow("How to play")
        phone.sees("Reference card")  # the pad names the box too
        phone.sees("Skull King, 2018 box")
        phone.page.go_back()
        phone.follow("Change the players or the box")
        phone.sees("Who is playing?")
        phone.start_game("skull_king", [], "14, and there is a White Whale")
        expect(phone.page.locator("#taps .running b")).to_have_text(["20", "10", "10"])

        begin(phone, "skull")
        expect(phone.page.locator("#pad .name").nth(1)).to_have_text("<b>Ben")
        phone.page.keyboard.type("1w2l1")
        phone = outing.restart(phone.page.url)
        expect(unchecked(phone)).to_have_count(2)
        phone.page.keyboard.type("1w")
        expect(unchecked(phone)).to_have_count(3)
    expect(phone.page.locator(".winner-name")).to_have_text("Ana")
    expect(unchecked(phone)).to_have_count(0)
    phone.page.reload()
    expect(phone.page.locator(".winner-name")).to_have_text("Ana")


def test_a_tables_pad_reopens_through_a_release_and_hands_in_when_it_can(outing):
    night, phone = outing.club.night("ABC"), outing.phone
    night.seat("ABC")
    phone.page.goto(f"/room/{night.event.room_token}")
    phone.press("A")
    phone.follow("Keep the score")
    until(phone.page, KEPT)
    phone.type_keys("2l1")
    phone.type_keys("")
    before = phone.page.evaluate("caches.keys()")
    outing.club.do(change_club, "Renamed", "Europe/Paris")
    phone.page.evaluate("async () => void (await navigator.serviceWorker.ready).update()")
    old = next(name for name in before if name != "pads")
    until(phone.page, f"async () => !(await caches.has('{old}'))")

    with outing.offline():
        phone = outing.restart("/me")
        phone.sees("Club night · Round 1, table 1")
        phone.follow("Continue")
        expect(phone.page.locator(".brand")).to_have_text("Renamed")
        expect(phone.page.locator("#lines li")).to_have_count(1)
        phone.page.keyboard.type("1w")
        phone = outing.restart(phone.page.url)
        expect(unchecked(phone)).to_have_count(2)
        phone.page.keyboard.type("1w")
        phone.press("Hand in")
        phone = outing.restart(phone.page.url)
        phone.sees("Not handed in yet: waiting for the connection.")
    phone.sees("You sent this sheet")
    (sent,) = night.table().submissions
    assert [line["challenger"] for line in sent.result.content["lines"]] == [2, 1, 1]
    assert phone.page.evaluate(KEPT) == 0
