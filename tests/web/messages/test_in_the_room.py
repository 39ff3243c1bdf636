"""Tables, results and what waits on staff."""

import pytest

from league.services.club.backups import BackupFolder, back_up_after_event
from league.services.events.lifecycle import finish_event, reopen_event
from league.services.room import calls, clock
from league.services.seating import by_hand, rounds
from league.services.sheets import submissions
from tests.club import ORGANISER, SCOREKEEPER


@pytest.fixture
def night(office):
    night = office.club.night("ABCDEF")
    for name in "AE":
        office.member(name)
    return night


def test_a_table_is_told_and_expires_with_its_round(office, night):
    night.seat("ABC", "DEF")
    office.do(clock.start_clock, night.round.id, 30)
    office.wait(seconds=3)
    assert office.titles("A") == ["Table 1 · Seat 1: you start"]
    assert office.letters("E") == [
        {
            "title": "Table 2 · Seat 2",
            "body": "Club night · Round 1",
            "page": "/events/1/me",
            "topic": "table",
            "unlessShown": True,
        }
    ]
    (headers,) = (each.headers for each in office.browsers["E"].requests(office.stand_in))
    assert [headers[name] for name in ("TTL", "Topic", "Urgency")] == ["1797", "table", "high"]


def test_only_the_latest_seat_is_told(office, night):
    night.seat("ABC", "DEF")
    night.edit(by_hand.swap_players, "AE")
    office.wait(seconds=3)
    assert office.titles("A") == ["Table 2 · Seat 2"]


def test_a_table_that_is_over_or_taken_back_is_not_told(office, night):
    night.seat("ABC", "DEF")
    office.do(rounds.take_back_round, night.round.id)
    office.wait(seconds=3)
    assert office.stand_in.received == []
    night.publish()
    night.finish("ABC")
    office.wait(seconds=6)
    assert (office.titles("A"), office.titles("E")) == ([], ["Table 2 · Seat 2"])


def test_the_others_are_asked_to_confirm_until_one_has(office, night):
    night.seat("ABC", "DEF")
    office.wait(seconds=3)
    night.report("B", by="B")
    night.report("D", by="D")
    table = night.table(2)
    office.do(submissions.confirm, table.id, table.submissions[0].id, player=night.id_of("F"))
    office.wait(minutes=1)
    assert office.letters("A")[1]["body"] == "B sent the result of your game of Skull."
    assert len(office.letters("E")) == 1


def test_the_result_is_told_once_however_often_it_is_corrected(office, night):
    night.play("ABC", "DEF")
    night.do(finish_event)
    office.wait(minutes=6)
    for step in reopen_event, finish_event:
        office.do(step, night.id)
    office.wait(minutes=6)
    gain = round(office.club.ratings()["A"]) - 1500
    assert [(each["title"], each["body"]) for each in office.letters("A")] == [
        ("Your result: Club night", f"1st of 6 · Elo {1500 + gain} (+{gain})")
    ]


def test_an_old_night_that_is_typed_in_and_an_import_tell_nobody(office, night):
    office.chat()
    office.club.played("ABC", day=2)
    office.club.imports(
        "event,date,table,player,place\nX,2026-03-14,1,A,1\nX,2026-03-14,1,B,2\nX,2026-03-14,1,C,3"
    )
    office.wait(minutes=6)
    assert office.stand_in.received == []


def test_staff_are_told_what_the_night_waits_on(office, night):
    office.staff("Olive", ORGANISER)
    office.staff("Sam", SCOREKEEPER)
    night.seat("ABC", "DEF")
    office.do(calls.call_staff, night.table(2).id, calling=True, player=night.id_of("D"))
    office.wait(seconds=5)
    office.wait(seconds=5)
    assert office.titles("Olive") == office.titles("Sam") == ["Table 2 calls staff."]
    night.finish("ABC")
    night.finish("DEF")
    for _each in range(4):
        office.wait(seconds=11)
    assert office.titles("Olive")[1:] == ["The next step is ready for your tap."]
    assert office.letters("Olive")[1]["page"] == "/events/1/desk"
    assert len(office.titles("Sam")) == 1


@pytest.mark.parametrize("ticked", [False, True])
def test_staff_are_told_of_names_that_still_wait(office, night, ticked):
    office.staff("Sam", SCOREKEEPER)
    for name in "Newcomer", "Another":
        night.scan(name)
    office.wait(seconds=5)
    for name in ["Newcomer", "Another"] * ticked:
        office.club.let_in(name)
    office.wait(seconds=20)
    assert office.titles("Sam") == ([] if ticked else ["2 names wait for a tick"])


def test_organisers_are_told_of_a_failed_backup(office, night, tmp_path):
    office.staff("Olive", ORGANISER)
    (tmp_path / "a file").touch()
    back_up_after_event(
        office.club.database, BackupFolder(tmp_path / "a file"), night.id, office.now
    )
    office.wait(seconds=1)
    assert office.titles("Olive") == ["A backup has failed"]


def test_a_seat_that_changed_while_the_round_was_taken_back_is_told(office, night):
    night.seat("ABC", "DEF")
    office.wait(seconds=3)
    office.do(rounds.take_back_round, night.round.id)
    night.edit(by_hand.swap_players, "AB")
    night.publish()
    office.wait(seconds=3)
    assert (office.titles("A")[1:], len(office.titles("E"))) == (["Table 1 · Seat 2"], 1)


def test_a_table_that_comes_in_after_the_finish_gets_its_result(office, night):
    night.seat("ABC", "DEF")
    night.finish("ABC")
    night.do(finish_event, despite_missing=True)
    office.wait(minutes=7)
    night.do(reopen_event)
    night.finish("DEF")
    office.do(finish_event, night.id)
    office.wait(minutes=7)
    assert office.titles("A") == office.titles("E") == ["Your result: Club night"]
