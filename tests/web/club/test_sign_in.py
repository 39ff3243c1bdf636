from datetime import timedelta

import pytest

from league.services.club import accounts, throttling
from tests.club import NOW, PASSWORD, SCOREKEEPER
from tests.web.conftest import Browser


def attempt(browser, name, password=PASSWORD):
    return browser.post("/sign-in", name=name, password=password).status_code


def test_guessing_is_slowed_without_locking_out_the_room(app, club, visitor, organiser):
    organiser.post("/sign-out")
    assert [attempt(visitor, "OLIVE", "guess") for _ in range(6)] == [422] * 5 + [429]
    assert attempt(Browser(app), "Olive") == 429
    assert attempt(organiser, "Olive") == 302  # her own laptop, at the same address
    assert attempt(visitor, "Sam") == 302
    club.do(accounts.set_password, 1, PASSWORD, by=None)
    assert attempt(Browser(app), "Olive") == 302


def test_the_wait_ends(club):
    for _ in range(5):
        club.do(throttling.count_attempt, "Olive", "")
    with pytest.raises(throttling.Throttled, match="in 2 minutes"):
        club.do(throttling.count_attempt, "Olive", "", at=NOW + timedelta(minutes=3))
    club.do(throttling.count_attempt, "Olive", "", at=NOW + timedelta(minutes=5))


def test_a_new_password_ends_every_other_session(app, scorekeeper):
    elsewhere = Browser(app, "Sam")
    scorekeeper.post("/account", current=PASSWORD, password="another one")
    assert [each.get("/account").status_code for each in (scorekeeper, elsewhere)] == [200, 302]


def test_a_removed_accounts_sessions_do_not_come_back_with_it(scorekeeper, organiser):
    organiser.post(f"/staff/{SCOREKEEPER}/access")
    organiser.post(f"/staff/{SCOREKEEPER}/access", role="scorekeeper")
    assert scorekeeper.get("/account").status_code == 302


def test_signing_out_ends_that_devices_cookie_and_no_other(app, organiser):
    laptop, copy = Browser(app, "Olive"), Browser(app)
    name = app.config["SESSION_COOKIE_NAME"]
    copy.client.set_cookie(name, organiser.client.get_cookie(name).value)
    assert copy.get("/staff").status_code == 200
    organiser.post("/sign-out")
    assert [each.get("/staff").status_code for each in (organiser, copy, laptop)] == [
        302,
        302,
        200,
    ]
    attempt(organiser, "Olive")
    assert [each.get("/staff").status_code for each in (organiser, copy)] == [200, 302]


def test_a_cookie_from_the_first_release_ends_too(app, organiser):
    with organiser.client.session_transaction() as cookie:
        del cookie["visit"]
    name, copy = app.config["SESSION_COOKIE_NAME"], Browser(app)
    copy.client.set_cookie(name, organiser.client.get_cookie(name).value)
    assert copy.get("/staff").status_code == 200
    organiser.post("/sign-out")
    assert copy.get("/staff").status_code == 302
