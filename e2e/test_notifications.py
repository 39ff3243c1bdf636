"""From the tap that asks, through the stand-in, to the service worker that shows the message."""

import json
from contextlib import closing
from datetime import UTC, datetime

import pytest

from e2e.conftest import PATIENCE_MS, PHONE
from e2e.organiser import Organiser
from e2e.server import serving
from e2e.test_offline import INSTALLED, until
from league.db import Database
from league.services.seating import rounds
from tests.club import Club
from tests.stand_in import PushedBrowser

# A real subscription would be made with the browser's maker.
SUBSCRIBING = """
    const { endpoint, ...keys } = %s
    window.Notification = { permission: sessionStorage.allowed ?? "default" }
    Notification.requestPermission = async () => (sessionStorage.allowed = "granted")
    PushManager.prototype.getSubscription = async () => null
    PushManager.prototype.subscribe = async () => ({ toJSON: () => ({ endpoint, keys }) })
"""
# The headless shell has no notifications of its own to look at.
WATCHING = """() => {
    self.shown = []
    self.registration.getNotifications = async () => []
    self.registration.showNotification = async (title, { data }) => void shown.push([title, data])
}"""


@pytest.fixture
def server(tmp_path, stand_in):
    settings = {"LEAGUE_PUBLIC_URL": "https://club.test", "STAND_IN": stand_in.address}
    with serving("serve", tmp_path, **settings) as running:
        yield running


def test_a_table_reaches_a_phone_that_is_not_looking(browser, server, stand_in, tmp_path):
    pushed, site = PushedBrowser("a"), f"http://localhost:{server.port}"
    with (
        closing(Database(f"sqlite:///{tmp_path}/league.sqlite3")) as database,
        browser.new_context(base_url=site, **PHONE) as context,
    ):
        Club.found(database)
        night = Club(database).night("ABC")
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(SUBSCRIBING % json.dumps(pushed.fields))
        phone = Organiser(page := context.new_page())
        page.goto(f"/room/{night.event.room_token}")
        phone.press("A")
        page.wait_for_url("**/me")
        until(page, INSTALLED)
        assert page.evaluate("sessionStorage.allowed") is None
        phone.press("Tell me my table, even with the phone locked")
        phone.sees("Notifications are on. Choose which on your page.")

        night.draw()
        draft = night.round
        night.club.do(rounds.publish_round, draft.id, draft.seating_version, at=datetime.now(UTC))
        for _each in range(PATIENCE_MS // 100):
            if not stand_in.received:
                page.wait_for_timeout(100)
        (letter,) = pushed.letters(stand_in)

        (worker,) = context.service_workers
        worker.evaluate(WATCHING)
        push = "letter => show(letter).then(() => shown)"
        assert worker.evaluate(push, letter) == []
        page.goto("/scoring")
        assert worker.evaluate(push, letter) == [[letter["title"], f"/events/{night.id}/me"]]
        assert letter["title"].startswith("Table 1 · Seat")
