"""How a browser comes by a name, and loses it."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest

from league.services.devices import asking, links
from league.services.devices.identity import Browser as Cookie
from league.services.players.erasing import erase_player
from league.services.players.merging import merge_players
from league.services.work import Refused
from league.web.plumbing.served import only_club
from tests.web.conftest import Browser, give_back, press
from tests.web.devices.taps import code_of, name_of, personal_link


def test_a_name_holds_from_night_to_night_but_only_the_room_checks_in(app, club, past, member):
    phone, night, other = member("A"), club.night("AB", day=15), Browser(app)
    room = f"/room/{night.event.room_token}"
    assert "Welcome back A Check in" in phone.read(room)
    assert (name_of(phone), [e.arrived for e in night.event.entrants]) == ("A", [False, False])
    assert "A is already on another phone" in other.read(other.post(room, **club.picked("A")))
    press(phone, room, "Check in")
    assert [e.player.name for e in night.event.entrants if e.arrived] == ["A"]


def test_a_member_at_home_cannot_check_themselves_in(club, past, member):
    phone, night = member("D"), club.night("ABCD", only_present=True)
    night.check_in("ABC")
    night.seat()
    for attendance in "left", "playing":
        phone.post("/events/2/me/attendance", attendance=attendance)
    assert night.event.expected.no_shows == {club.id_of("D")}


def test_a_name_outlasts_the_session(app, past, member):
    phone = member("A")
    phone.client.delete_cookie(app.config["SESSION_COOKIE_NAME"])
    assert name_of(phone) == "A"


def test_another_port_frees_no_name_and_another_address_none_to_a_link(app, club, past, member):
    member("A")
    room, other = f"/room/{club.night('AB').event.room_token}", Browser(app)
    only_club(app).phone_address = lambda: "https://club.test:8443"
    assert "already on another phone" in other.read(other.post(room, **club.picked("A")))
    only_club(app).phone_address = lambda: "http://192.168.1.77"
    other.post(f"/join/{club.night('', day=date(2100, 1, 1)).event.invitation_token}", player=1)
    assert [each.doubt for each in club.ask(asking.waiting)] == ["held"]
    assert club.device_names() == ["A", "A?"]


def test_without_a_link_nothing_can_be_asked_for(club, past, link, visitor, organiser):
    organiser.post("/members/settings/link", old=link.rpartition("/")[2])
    for path in link, "/members/é", "/join/guess", "/you/1-guess", "/you/é", "/you/" + "9" * 30:
        assert visitor.post(path, player=1).status_code == 404
    assert club.device_names() == []


def test_a_code_adds_one_browser_which_reaches_the_same_table(app, club, past, member):
    night = club.night("ABC")
    night.seat()
    first, second, third = member("A"), Browser(app), Browser(app)
    code = code_of(first)
    assert code_of(first) == code
    second.get(f"/me/code?code={code}")  # a chat app's preview
    second.post("/me/code", code=code.lower())
    assert "mistyped, used or too old" in third.read(third.post("/me/code", code=code))
    pads = [each.get("/tables/2/phone").status_code for each in (first, second, third)]
    assert pads == [200, 200, 302]
    give_back(second)
    assert (name_of(first), name_of(second)) == ("A", "My page")


def test_a_code_lasts_15_minutes(club, past, member):
    code, late = code_of(member("A")), datetime.now(UTC) + timedelta(minutes=16)
    with pytest.raises(Refused, match="too old"):
        club.do(links.use_code, Cookie("other"), code, at=late)


def test_a_personal_link_does_nothing_until_a_tap_and_can_be_replaced(app, club, past, scorekeeper):
    link, phone, late = personal_link(scorekeeper, 1), Browser(app), Browser(app)
    assert "A That is me" in phone.read(link)
    assert club.device_names() == []
    for _twice in range(2):
        phone.post(link)
    press(scorekeeper, "/members/names/1", "Replace the link")
    assert (late.post(link).status_code, club.device_names()) == (404, ["A"])
    assert "already A’s" in phone.read(phone.post(personal_link(scorekeeper, 2)))


def test_a_player_is_told_of_a_new_device_and_removes_it_for_good(app, past, member, scorekeeper):
    mine, thief, link = member("A"), Browser(app), personal_link(scorekeeper, 1)
    assert "Another device" not in mine.read("/me")
    thief.post(link)
    assert "Another device now has your name" in mine.read("/me")
    assert "by the personal link Remove" in mine.read("/me")
    member("B").post("/me/devices/2/remove")
    assert name_of(thief) == "A"
    press(mine, "/me", "Remove")
    assert (thief.post(link).status_code, name_of(thief)) == (404, "My page")
    assert "Another device" not in mine.read("/me")


@pytest.mark.parametrize("in_the_room", [False, True])
def test_a_held_name_moves_when_staff_answer_that_question(
    app, club, link, phone_of, scorekeeper, in_the_room
):
    night = club.night("ABC")
    first, second = phone_of(night, "A"), Browser(app)
    second.post(f"/room/{night.event.room_token}" if in_the_room else link, player=1, ask="yes")
    page = "/events/1/desk" if in_the_room else "/"
    assert "A already has a device" in scorekeeper.read(page)
    assert "You are checked in" not in second.read("/events/1/me")
    press(scorekeeper, page, "Yes, it is them")
    assert all("You are checked in" in each.read("/events/1/me") for each in (first, second))


def test_let_all_in_leaves_every_doubtful_request(club, past, member, asker, scorekeeper):
    member("A").post("/play", seat=[1, 2, "+Gus"], game="skull", rated="y", request_key="one")
    for name in "A", "B", "C", "C", "Gus", "Zed":
        asker(name)
    press(scorekeeper, "/members", "Let all in")
    assert club.device_names() == ["A", "A?", "B", "C?", "C?", "Gus?", "Zed"]
    assert "Gus, a member’s guest, and would get their games" in scorekeeper.read("/members")


def test_an_old_page_cannot_answer_a_question_that_it_did_not_show(
    club, past, member, asker, link, scorekeeper
):
    phone = asker("B")
    shown = club.request_of("B")
    phone.post(link, **club.picked("C"))
    assert "has changed" in scorekeeper.read(
        scorekeeper.post("/members/waiting/answer", request=shown)
    )
    shown = club.request_of("C")
    member("C")
    scorekeeper.post("/members/waiting/answer", request=shown)
    assert club.device_names() == ["C?", "C"]


def test_two_newcomers_with_one_name_tell_themselves_apart(app, club, link, asker, member):
    first, second = asker("Sam"), Browser(app)
    assert "Another sam is already waiting" in second.read(second.post(link, name="sam"))
    club.night(["Sam"])  # staff type the name of a third
    assert "The club now has another Sam" in first.read("/me")
    page = second.read(second.post(link, name="Sam"))
    assert "The club already has a Sam" in page
    assert "I am that Sam" in page
    first.post("/me/name", name="Sam K")
    second.post(link, name="Sam L")
    assert club.device_names() == ["Sam K?", "Sam L?"]


def test_a_released_name_leaves_every_browser(app, club, past, member, scorekeeper):
    first, second = member("A"), Browser(app)
    second.post("/me/code", code=code_of(first))
    press(scorekeeper, "/members/names/1", "Release")
    assert [name_of(each) for each in (first, second)] == ["My page", "My page"]


def test_a_name_keeps_its_latest_five_devices(club, past, member):
    phones = [member("A") for _each in range(6)]
    assert [name_of(phone) for phone in phones] == ["My page"] + ["A"] * 5


def test_a_browser_follows_a_merge_and_goes_with_an_erasure(club, past, member, scorekeeper):
    club.night(["Ana"], day=15)
    phone, link = member("Ana"), personal_link(scorekeeper, 1)
    club.do(merge_players, club.id_of("A"), club.id_of("Ana"))
    assert name_of(phone) == "A"
    club.do(erase_player, club.id_of("A"))
    assert (name_of(phone), phone.get(link).status_code) == ("My page", 404)


def test_home_has_the_season_the_gap_and_the_last_night(club, member, visitor):
    club.season()
    club.played("ABCD")  # 100, 40, 20 and 0
    words = member("C").read("/me")
    assert "March 3rd of 4 Behind B by 20" in words
    assert re.search(r"My last night .* Club night .* 3rd of 4 .* Opponent Chance", words)
    assert "Ahead of B by 60" in member("A").read("/me")
    assert "My last night" not in visitor.read("/me")


def test_nobody_takes_anothers_public_name(app, club, link, member):
    club.night(["Rosa Vane"])
    press(member("Rosa Vane"), "/me", "Show only “Rosa V.”")
    twin = Browser(app)
    assert "already has a rosa v" in twin.read(twin.post(link, name="rosa v"))


def test_a_member_who_visits_at_the_new_address_holds_their_name_there(app, club, past, member):
    phone, other = member("A"), Browser(app)
    only_club(app).phone_address = lambda: "http://192.168.1.77"
    phone.get("/me")
    room = f"/room/{club.night('AB').event.room_token}"
    assert "already on another phone" in other.read(other.post(room, player=1))


def test_staff_are_told_when_a_name_that_they_add_is_a_guests(club, past, member, organiser):
    member("A").post("/play", seat=[1, 2, "+Gus"], game="skull", rated="y", request_key="one")
    club.night("")
    assert "as a member’s guest: Gus" in organiser.read(
        organiser.post("/events/3/players", names="Gus")
    )
