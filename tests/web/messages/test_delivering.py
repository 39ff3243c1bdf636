"""Once, in the background, whatever the services and other processes do."""

import json
from base64 import urlsafe_b64decode
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import BytesIO

import pytest
from py_vapid import Vapid

from league.carriers import posting, push
from league.services.members import sign_ups
from league.services.messages import by_hand
from league.services.outbox import delivering, subscriptions
from league.web.messages.courier import Courier


@pytest.fixture
def due(office):
    """One message for A, which is due in a minute."""
    office.now -= timedelta(hours=8)
    office.member("A")
    office.do(by_hand.write_to, None, "Hello", "key")


def attempts(office, *waits):
    counts = []
    for seconds in waits:
        office.wait(seconds=seconds)
        counts.append(len(office.stand_in.received))
    return counts


def test_a_push_is_signed_with_the_key_that_browsers_subscribe_with(office, due):
    office.wait(minutes=1)
    header = office.stand_in.received[0].headers["Authorization"]
    assert Vapid.verify(header)
    assert header.endswith(f"k={push.public_key(office.served.secret_key)}")
    claims = json.loads(urlsafe_b64decode(header.split(".")[1] + "=="))
    assert (claims["aud"], claims["sub"]) == ("https://fcm.googleapis.com", "https://club.test")


def test_several_processes_send_each_once(office, due):
    couriers = [Courier(office.app, office.served) for _each in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda each: each.tick(office.now + timedelta(minutes=1)), couriers))
    assert office.titles("A") == ["The Club"]


def test_retries_back_off(office, due):
    for _each in range(2):
        office.stand_in.will_reply(503)
    assert attempts(office, 60, 4, 6, 10, 10, 3600) == [1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    "reply", [{"Retry_After": "600"}, {"body": b'{"parameters": {"retry_after": 600}}'}]
)
def test_retry_after_is_obeyed(office, due, reply):
    office.stand_in.will_reply(429, **reply)
    assert attempts(office, 60, 590, 20) == [1, 1, 2]


def test_a_redirect_is_not_followed_and_staff_see_why(office, due, organiser):
    office.stand_in.will_reply(307, Location=f"{office.stand_in.address}/elsewhere")
    assert attempts(office, 60, 3600) == [1, 1]
    page = organiser.read("/messages")
    assert "A · Messages from the organiser" in page
    assert "which is never followed. (HTTP 307)" in page


def test_a_silent_service_is_given_up_on(office, due, monkeypatch):
    monkeypatch.setattr(posting, "PATIENCE", 0.5)
    office.stand_in.seconds = 1.5
    office.stand_in.will_reply(None)
    office.wait(minutes=1)
    (delivery,) = office.club.ask(delivering.troubled, 5)
    assert (delivery.trouble in ("no_answer", "unreachable"), delivery.stand) == (True, "waiting")


def test_a_subscription_that_its_service_has_forgotten_ends(office, due):
    office.stand_in.will_reply(410)
    office.wait(minutes=1)
    assert office.club.ask(subscriptions.of_device, office.devices["A"]) is None


def test_what_a_stopped_process_had_claimed_is_sent_by_another(office, due):
    office.now += timedelta(minutes=1)
    assert len(office.do(delivering.claim)) == 1
    assert attempts(office, 1, 130, 10) == [0, 0, 1]


def test_a_post_that_may_have_arrived_is_not_repeated(office, ahead):
    office.chat()
    office.wait(seconds=1)
    for name in "ABC":
        office.by(name, sign_ups.join, ahead.id)
    office.stand_in.will_reply(None)
    assert attempts(office, 700, 60, 3600) == [1, 1, 1]


def test_a_restore_repeats_nothing_and_keeps_who_is_told(office, ahead, organiser):
    office.do(by_hand.write_to, None, "Before", "key")
    backup = organiser.get("/backups/now").data
    office.member("D")
    office.wait(minutes=1)
    office.wait(minutes=11)
    sent = len(office.stand_in.received)
    reply = organiser.post("/backups", file=(BytesIO(backup), "club.backup"), confirmed="yes")
    assert reply.status_code == 302
    assert attempts(office, 60, 700, 700) == [sent] * 3
    office.do(by_hand.write_to, None, "After", "key")
    office.wait(minutes=1)
    assert [each["body"] for each in office.letters("A")][::2] == ["Before", "After"]


def test_the_demo_sends_nothing(office, due, organiser):
    office.served.is_demo = True
    assert attempts(office, 60) == [0]
    reply = organiser.post("/messages/chat", action="connect", secret="x")
    assert "The demo sends nothing." in organiser.read(reply)
