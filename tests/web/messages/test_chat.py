"""The club's chat: Discord, Slack and Telegram."""

import json
from datetime import UTC, date, datetime
from io import BytesIO
from zipfile import ZipFile

import pytest

from league.carriers import chats
from league.services.events.lifecycle import delete_event, finish_event
from league.services.lists.public_names import set_initial_only
from league.services.members import sign_ups
from tests.post_office import DISCORD
from tests.web.messages.conftest import change

SLACK = "https://hooks.slack.com/services/T0/B0/s3cr3t"
TELEGRAM = "123:s3cr3t-aaaaaaaaaaaaaaaaaaaaaa"
RUDE = "@everyone <@1> <!channel> **x** /kick evil.com"


@pytest.mark.parametrize(
    ("secret", "room", "address"),
    [
        (f" {DISCORD} ", "", f"{DISCORD}?wait=true"),
        (SLACK, "", SLACK),
        (TELEGRAM, "t.me/c/456/7", f"https://api.telegram.org/bot{TELEGRAM}/sendMessage"),
    ],
)
def test_connecting_sends_a_test_and_the_secret_is_never_seen_again(
    office, organiser, caplog, secret, room, address
):
    organiser.post("/messages/chat", action="connect", secret=secret, room=room)
    assert "on its way" in organiser.read("/messages/chat")
    office.courier.tick(datetime.now(UTC))
    ((sent_to, _headers, body, _at),) = office.stand_in.received
    assert (sent_to, b"This is a test" in body) == (address, True)
    assert "The test was sent" in organiser.read("/messages/chat")
    seen = [organiser.get(path).text for path in ("/messages/chat", "/messages", "/log")]
    with ZipFile(BytesIO(organiser.get("/backups/now").data)) as backup:
        seen += [backup.read(name).decode("latin-1") for name in backup.namelist()]
    assert "s3cr3t" not in "".join(seen) + caplog.text


@pytest.mark.parametrize(
    "secret",
    [
        "https://example.com/api/webhooks/1/s3cr3t",
        "https://discord.com.example.com/api/webhooks/1/s3cr3t",
        "https://discord.com@example.com/api/webhooks/1/s3cr3t",
        "http://hooks.slack.com/services/T0/B0/s3cr3t",
        f"{TELEGRAM}/../x",
    ],
)
def test_no_other_host_is_taken(organiser, secret):
    page = organiser.read(organiser.post("/messages/chat", action="connect", secret=secret))
    assert "That is not a Discord or Slack webhook" in page
    assert "s3cr3t" not in page


def test_a_failure_is_put_to_the_organiser(office, organiser):
    organiser.post("/messages/chat", action="connect", secret=DISCORD)
    office.stand_in.will_reply(404)
    office.courier.tick(datetime.now(UTC))
    assert "no longer knows that address. Set it up again. (HTTP 404)" in organiser.read("/")


def test_the_invitation_and_the_reminder_have_only_what_is_public(office, ahead):
    office.chat()
    office.wait(seconds=1)
    office.wait(minutes=11)
    office.by("A", sign_ups.join, ahead.id)
    office.wait(days=3, hours=8)
    when, link = "Skull · Saturday 14 March, 19:30", f"/join/{ahead.event.invitation_token}"
    assert office.posts == [
        f"You are invited: Club night\n{when}\n2 places are left.\n\nhttps://club.test{link}",
        f"Reminder: Club night\n{when}\n1 place is left.\n\nhttps://club.test{link}",
    ]


def test_a_chat_that_was_invited_hears_of_a_move_and_of_the_end(office, ahead):
    office.chat()
    office.wait(seconds=1)
    office.wait(minutes=11)
    office.club.set_public("Olive’s flat")
    change(office, ahead, day=date(2026, 3, 20))
    office.wait(minutes=3)
    office.do(delete_event, ahead.id)
    office.wait(minutes=1)
    assert "Friday 20 March, 19:30 · Olive’s flat" in office.posts[1]
    assert office.posts[2] == "Called off: Club night\nFriday 20 March, 19:30"


def test_the_podium_has_its_picture_and_the_table_follows(office):
    club, names = office.club, ["Ana Lopez", "Ben", "Cy"]
    club.season()
    office.chat()
    night = club.night(names)
    club.do(set_initial_only, club.id_of("Ana Lopez"), wanted=True)
    night.seat(names)
    night.finish(names)
    night.do(finish_event)
    office.wait(minutes=6)
    office.wait(seconds=30)
    podium, table = office.posts
    assert "1st: Ana L.\n2nd: Ben\n3rd: Cy" in podium
    assert b"\x89PNG" in office.stand_in.received[0].body
    assert table.splitlines()[:2] == ["March · The table so far", "1st Ana L. · 90"]


def test_names_stay_text_and_mention_nobody():
    def payload(chat):
        return json.loads(chats.parcel_for(chat, chats.Post(RUDE)).body)

    discord, slack = payload(chats.webhook(DISCORD)), payload(chats.webhook(SLACK))
    telegram = payload(chats.Chat(chats.Service.TELEGRAM, "https://api.telegram.org/bot1", "1"))
    assert discord["allowed_mentions"] == {"parse": []}
    assert "**" not in discord["content"]
    assert (slack["blocks"][0]["text"]["type"], "<" in slack["text"]) == ("plain_text", False)
    assert "parse_mode" not in telegram
    assert not any(live in telegram["text"] for live in ("@everyone", "/kick", "evil.com"))


def test_a_long_post_loses_its_end_and_not_its_link():
    parcel = chats.parcel_for(chats.webhook(DISCORD), chats.Post("💀" * 3000, "https://club.test"))
    content = json.loads(parcel.body)["content"]
    assert len(content.encode("utf-16-le")) <= 2 * 2000
    assert content.endswith("…\n\nhttps://club.test")


def test_staff_can_copy_the_same_texts(coming, organiser, visitor):
    assert "You are invited: Next week" in organiser.read(f"/events/{coming.id}")
    assert coming.event.invitation_token not in visitor.get(f"/events/{coming.id}").text


def test_a_chat_that_is_connected_later_gets_the_open_invitation(office, ahead):
    office.wait(minutes=2)
    office.chat()
    for _each in range(3):
        office.wait(minutes=11)
    assert [post.splitlines()[0] for post in office.posts] == ["You are invited: Club night"]
