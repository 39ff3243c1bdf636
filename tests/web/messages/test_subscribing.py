"""Turning notifications on and off, and the news on My page."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import func, select

from league.db.models import Subscription
from tests.stand_in import PushedBrowser
from tests.web.conftest import give_back, press


def count(club):
    return club.ask(lambda session: session.scalar(select(func.count(Subscription.id))))


def test_none_is_offered_without_https(club, coming, member):
    phone = member("A")
    phone.post(f"/events/{coming.id}/sign-up")
    assert "data-push" not in phone.get("/me").text
    reply = phone.post("/me/notifications", **PushedBrowser("a").fields)
    assert "cannot send notifications" in phone.read(reply)


def test_they_are_offered_when_they_help(office, coming, member):
    phones = [member(name) for name in "ABC"]
    assert "Tell me" not in phones[2].read(f"/events/{coming.id}")
    for phone in phones:
        phone.post(f"/events/{coming.id}/sign-up")
    assert "Remind me the day before" in phones[0].read(f"/events/{coming.id}")
    assert "Tell me if a place opens" in phones[2].read(f"/events/{coming.id}")


def test_a_test_message_arrives_and_the_subscription_ends_with_the_name(office, past, member):
    phone, browser = member("A"), PushedBrowser("a")
    for _twice in range(2):
        phone.post("/me/notifications", **browser.fields)
        phone.post("/me/notifications", action="test")
    office.courier.tick(datetime.now(UTC))
    assert [each["body"] for each in browser.letters(office.stand_in)] == [
        "Notifications work on this device."
    ]
    assert "The test was sent" in phone.read("/me")
    give_back(phone)
    assert count(office.club) == 0


@pytest.mark.parametrize(
    "wrong",
    [
        {"endpoint": "https://example.com/push"},
        {"endpoint": "https://fcm.googleapis.com.example.com/x"},
        {"endpoint": "https://fcm.googleapis.com@example.com/x"},
        {"endpoint": "http://fcm.googleapis.com/x"},
        {"p256dh": "nonsense"},
        {"auth": ""},
    ],
)
def test_only_a_known_service_with_sound_keys_is_taken(office, past, member, wrong):
    phone = member("A")
    reply = phone.post("/me/notifications", **PushedBrowser("a").fields | wrong)
    assert "This browser’s" in phone.read(reply)
    assert count(office.club) == 0


def test_staffs_end_when_they_sign_out(office, scorekeeper):
    scorekeeper.post("/account/notifications", **PushedBrowser("s").fields)
    assert "Names that wait for a tick" in scorekeeper.read("/account")
    press(scorekeeper, "/account", "Sign out")
    assert count(office.club) == 0


def test_the_same_news_is_on_my_page(coming, member, organiser):
    phones = {name: member(name) for name in "ABCD"}
    for name in "ABC":
        phones[name].post(f"/events/{coming.id}/sign-up")
    phones["A"].post(f"/events/{coming.id}/sign-up", undo="yes")
    organiser.post("/messages", event=coming.id, text="<b>Upstairs</b>", request_key="k")
    assert "You have a place: Next week" in phones["C"].read("/me")
    told = [name for name, phone in phones.items() if "&lt;b&gt;Upstairs" in phone.get("/me").text]
    assert told == ["B", "C"]
