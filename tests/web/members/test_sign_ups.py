from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from league.services.events import lifecycle
from league.services.imports.undoing import undo_import
from league.services.members import names, places, sign_ups
from league.services.players.erasing import erase_player
from league.services.players.merging import merge_players
from league.services.seating.availability import free_players
from tests.web.conftest import Browser

JOIN = "/events/2/sign-up"


def lists(club):
    def read(session):
        every = session.get_one(lifecycle.Event, 2).sign_ups
        return [
            "".join((s.player or s.member).name for s in every if s.has_place is has)
            for has in (True, False)
        ]

    return club.ask(read)


def change(night, **changes):
    settings = replace(lifecycle.Settings.of(night.event), **changes)
    night.do(lifecycle.change_settings, settings, night.event.settings_version)


def test_the_waiting_list_moves_up_by_itself_and_never_down(club, coming, member, visitor):
    phones = {name: member(name) for name in "ABCDE"}
    for name in "ABCCDE":
        phones[name].post(JOIN)
    assert lists(club) == ["AB", "CDE"]
    assert "You are 2nd on the waiting list" in phones["D"].read("/events/2")
    assert "2 of 2 places taken · 3 waiting" in visitor.read("/events/2")
    assert "You are" not in visitor.read("/events/2").replace("You are invited", "")
    for _twice in range(2):
        phones["A"].post(JOIN, undo="yes")
    assert lists(club) == ["BC", "DE"]
    change(coming, capacity=3)
    change(coming, capacity=1)
    assert lists(club) == ["BCD", "E"]
    event = visitor.get("/api/v1/events/2").json
    assert (event["capacity"], event["signed_up"]) == (1, 3)


def test_two_who_race_for_the_last_place_get_one_place_and_one_turn(club, coming, member):
    member("A").post(JOIN)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda phone: phone.post(JOIN), [member("B"), member("C")]))
    assert lists(club) in (["AB", "C"], ["AC", "B"])


def test_signing_up_seats_nobody(club, coming, member, scorekeeper):
    first, second = member("A"), member("B")
    first.post(JOIN), second.post(JOIN)
    assert free_players(coming.event) == []
    assert "2 players signed up" in scorekeeper.read("/events/2/desk")
    first.post(f"/room/{coming.event.room_token}", name="A")
    assert free_players(coming.event) == [club.id_of("A")]
    scorekeeper.post("/events/2/sign-ups/list", sign_up=2, arrived="yes")
    assert len(free_players(coming.event)) == club.ask(places.places_taken_by_event, [2])[2] == 2


def test_those_whom_staff_listed_take_places_and_can_cancel(club, coming, member):
    coming.add("AB")
    member("C").post(JOIN)
    assert lists(club) == ["", "C"]
    member("A").post(JOIN, undo="yes")
    assert (lists(club), list(coming.event.names.values())) == (["C", ""], ["B"])


def test_a_newcomer_keeps_their_turn_unseen_until_ticked(app, club, coming, visitor, scorekeeper):
    link = f"/join/{coming.event.invitation_token}"
    for name in "Zoé", "Troll", "A":
        Browser(app).post(link, name=name)
    assert (lists(club), "Zoé" in visitor.read("/events/2")) == (["ZoéTroll", "A"], False)
    scorekeeper.post("/members/waiting/1")
    scorekeeper.post("/members/waiting/2", turn_down="yes")
    assert (lists(club), "Zoé" in visitor.read("/events/2")) == (["ZoéA", ""], True)
    assert coming.event.invitation_token not in visitor.get("/events/2").text


def test_a_wrong_name_takes_its_sign_up_with_it(app, club, coming):
    phone, link = Browser(app), f"/join/{coming.event.invitation_token}"
    phone.post(link, name="A")
    assert phone.post("/me/not-me", member=1).location == link
    phone.post(link, name="B")
    phone.post("/me/not-me", member=1)  # from the older page
    assert lists(club) == ["B", ""]


def test_after_closing_one_can_only_cancel(club, coming, member):
    early, late = member("A"), member("B")
    early.post(JOIN)
    change(coming, closes_at=datetime.now(UTC) - timedelta(minutes=1))
    assert "Sign-up is closed. Ask" in late.read(late.post(JOIN))
    early.post(JOIN, undo="yes")
    assert lists(club) == ["", ""]


def test_merging_and_erasing_free_places(club, coming):
    club.night(["Ana"], day=15)
    for name in "A", "Ana", "B", "C":
        club.do(names.claim, names.Browser(name), name)
        coming.do(sign_ups.join, name)
    club.do(merge_players, club.id_of("A"), club.id_of("Ana"))
    assert lists(club) == ["AB", "C"]
    club.do(erase_player, club.id_of("B"))
    assert lists(club) == ["AC", ""]


def test_a_coming_event_is_on_the_front_page_beside_one_under_way(club, coming, visitor):
    club.night("ABC", name="Tonight").seat()
    words = visitor.read("/")
    assert words.index("Tonight") < words.index("Next week") < words.index("0 of 2 places taken")


def test_undoing_the_import_of_a_list_keeps_the_sign_ups(club, coming, member):
    for name in "ABC":
        member(name).post(JOIN)
    club.imports("name\nA\nB", players=True, event_id=2)
    club.do(undo_import, 1)
    assert (lists(club), coming.event.names) == (["AB", "C"], {})


@pytest.mark.parametrize("first", ["Zed", "A"])
def test_a_sign_up_stays_with_its_name_when_the_browser_takes_another(club, coming, member, first):
    phone, tonight = member(first), club.night("DEF")
    phone.post(JOIN)
    phone.post(f"/room/{tonight.event.room_token}", name="C")
    assert lists(club) == [first, ""]
    phone.post("/me/not-me", member=club.ask(names.all_members)[-1].id)
    assert (lists(club), list(tonight.event.names.values())) == ([first, ""], list("DEF"))


def test_a_second_browser_brings_its_earlier_turn(club, coming, member, scorekeeper):
    first, second = member("A"), member("A", ask="yes")
    for phone in second, member("B"), member("C"), first:
        phone.post(JOIN)
    scorekeeper.post("/members/waiting/2")
    assert lists(club) == ["AB", "C"]


def test_one_tick_lets_a_newcomer_into_the_club_and_the_room(coming, member, scorekeeper):
    phone = member("Zed")
    phone.post(JOIN)
    phone.post(f"/room/{coming.event.room_token}", name="Zed")
    scorekeeper.post("/events/2/sign-ups/list", sign_up=1, arrived="yes")
    assert "You are checked in" in phone.read("/events/2/me")


def test_someone_marked_as_gone_is_not_told_that_they_have_a_place(coming, member):
    phone = member("A")
    phone.post(JOIN)
    coming.add("A")
    coming.attend("A", "left")
    words = phone.read(phone.post(JOIN))
    assert ("You have a place" in words, "marked as not coming" in words) == (False, True)
