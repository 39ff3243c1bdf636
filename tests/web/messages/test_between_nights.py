"""What members are told between nights, and what they are spared."""

from datetime import date, time

import pytest

from league.services.club.settings import set_quiet_hours
from league.services.events.lifecycle import delete_event
from league.services.members import sign_ups
from league.services.messages import by_hand
from league.services.outbox import subscriptions
from league.services.players.erasing import erase_player
from league.services.players.merging import merge_players
from tests.web.messages.conftest import change

OPEN = "Sign-up is open: Club night"


@pytest.fixture
def joined(office, ahead):
    """A and B have places, and C waits. All that was said of that is forgotten."""
    for name in "ABC":
        office.by(name, sign_ups.join, ahead.id)
    office.wait(minutes=1)
    office.wait(minutes=15)
    assert office.stand_in.received == []
    return ahead


def test_members_who_have_not_joined_are_invited_once_in_their_language(office, ahead):
    office.member("D", "fr")
    office.wait(seconds=1)
    office.by("A", sign_ups.join, ahead.id)
    for _each in range(3):
        office.wait(minutes=11)
    assert office.letters("A") == []
    assert office.letters("B") == [
        {
            "title": OPEN,
            "body": "Saturday 14 March, 19:30 · Olive’s flat",
            "page": "/events/1",
            "topic": "night-1",
            "unlessShown": False,
        }
    ]
    assert office.letters("D")[0]["body"].startswith("samedi 14 mars, 19:30")


def test_those_who_joined_are_reminded_the_day_before(office, joined):
    office.wait(days=3, hours=7)  # 19:16
    assert office.letters("A") == []
    office.wait(minutes=15)
    office.wait(minutes=15)
    assert office.titles("A") == office.titles("C") == ["Reminder: Club night"]
    assert office.letters("A")[0]["body"].endswith("Tap to give your place back.")
    assert office.letters("C")[0]["body"].endswith("You are 1st on the waiting list")


def test_moving_up_is_told_unless_it_has_become_untrue(office, joined):
    office.by("A", sign_ups.cancel, joined.id)
    office.wait(minutes=1)
    assert office.titles("C") == ["You have a place: Club night"]
    office.by("A", sign_ups.join, joined.id)
    office.by("B", sign_ups.cancel, joined.id)
    office.by("A", sign_ups.cancel, joined.id)
    office.wait(minutes=1)
    assert office.letters("A") == office.letters("B") == []


def test_a_move_is_told_once_and_one_that_is_undone_never(office, joined):
    change(office, joined, day=date(2026, 3, 20))
    change(office, joined, day=date(2026, 3, 14))
    change(office, joined, name="Renamed")
    office.wait(minutes=5)
    assert office.stand_in.received == []
    change(office, joined, day=date(2026, 3, 20))
    change(office, joined, starts=time(20))
    office.wait(minutes=5)
    ((title, body),) = ((each["title"], each["body"]) for each in office.letters("C"))
    assert (title, body[:22]) == ("Moved: Renamed", "Friday 20 March, 20:00")


def test_a_night_that_is_called_off_takes_its_other_news_with_it(office, joined):
    office.by("A", sign_ups.cancel, joined.id)
    office.do(delete_event, joined.id)
    office.wait(minutes=1)
    assert [office.titles(name) for name in "ABC"] == [[], *[["Called off: Club night"]] * 2]


def test_news_waits_out_the_night_hours(office, joined):
    office.wait(hours=11)  # 23:16
    office.do(by_hand.write_to, None, "Hello all", "key")
    office.wait(minutes=1)
    office.wait(hours=8, minutes=40)
    assert office.stand_in.received == []
    office.wait(minutes=4)
    assert [each["body"] for each in office.letters("B")] == ["Hello all"]


def test_other_night_hours_free_what_was_waiting(office, joined):
    office.wait(hours=11)
    office.do(by_hand.write_to, joined.id, "Hello", "key")
    office.wait(minutes=1)
    office.do(set_quiet_hours, 1, 7)
    office.wait(seconds=1)
    assert len(office.stand_in.received) == 3


def test_a_week_with_the_laptop_shut_sends_nothing(office, ahead):
    office.chat()
    office.by("A", sign_ups.join, ahead.id)
    office.do(by_hand.write_to, None, "Hello all", "key")
    office.wait(days=7)
    office.wait(hours=1)
    assert office.stand_in.received == []


def test_a_message_is_written_once_and_can_be_taken_back(office, joined):
    for text in "One", "One", "Oops":
        office.do(by_hand.write_to, joined.id, text, "key")
    office.do(by_hand.take_back, office.club.ask(by_hand.latest_written, 1)[0].id)
    office.wait(minutes=1)
    assert [(each["title"], each["body"]) for each in office.letters("A")] == [
        ("Club night", "One")
    ]


def test_each_kind_can_be_turned_off(office, ahead):
    def only_written(work):
        subscriptions.choose(subscriptions.of_device(work.session, work.device_id), ["written"])

    office.by("A", only_written)
    office.do(by_hand.write_to, None, "Hello all", "key")
    office.wait(minutes=1)
    office.wait(minutes=11)
    assert (office.titles("A"), office.titles("B")) == (["The Club"], ["The Club", OPEN])


def test_a_subscription_follows_a_merge_and_ends_with_erasing(office, joined):
    club = office.club
    office.do(by_hand.write_to, joined.id, "Hello", "key")
    office.member("Bee")
    office.do(merge_players, club.id_of("Bee"), club.id_of("B"))
    office.do(erase_player, club.id_of("A"))
    office.wait(minutes=1)
    assert (office.titles("A"), office.titles("B")) == ([], ["Club night"])
    assert club.ask(subscriptions.of_device, office.devices["A"]) is None


def test_a_slip_of_the_date_sends_no_reminder(office, joined):
    change(office, joined, day=date(2026, 3, 10))
    office.wait(seconds=10)
    change(office, joined, day=date(2026, 3, 14))
    for _each in range(2):
        office.wait(minutes=5)
    assert office.stand_in.received == []


def test_calling_off_keeps_the_explanation_and_names_the_date_that_people_know(office, joined):
    office.do(by_hand.write_to, joined.id, "Snow!\r\nSorry.", "key")
    change(office, joined, day=date(2026, 3, 21))
    office.do(delete_event, joined.id)
    office.wait(minutes=1)
    assert sorted(e["body"] for e in office.letters("A")) == [
        "Saturday 14 March, 19:30",
        "Snow!\nSorry.",
    ]


def test_whoever_joined_a_moved_night_hears_that_it_has_moved_back(office, ahead):
    office.by("A", sign_ups.join, ahead.id)
    office.wait(hours=11)
    change(office, ahead, day=date(2026, 3, 21))
    office.wait(minutes=30)
    office.by("C", sign_ups.join, ahead.id)
    change(office, ahead, day=date(2026, 3, 14))
    office.wait(hours=10)
    assert [each["body"][:17] for each in office.letters("C")] == ["Saturday 14 March"]
