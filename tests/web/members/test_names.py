import re
from datetime import UTC, datetime, timedelta

import pytest

from league.services.members import names
from league.services.players.erasing import erase_player
from league.services.players.merging import merge_players
from league.services.work import Refused
from tests.web.conftest import Browser


def name_of(browser):
    return re.search(r"<h1[^>]*>(.*?)</h1>", browser.get("/me").text)[1]


def code_of(browser):
    return re.search(
        r'id="my-code">(.*?)<', browser.get(browser.post("/me/another-browser").location).text
    )[1]


def test_a_name_holds_from_night_to_night_but_only_the_room_checks_in(app, club, past, member):
    phone, night = member("a"), club.night("AB", day=15)
    room = f"/room/{night.event.room_token}"
    assert "Check in as A" in phone.read(room)
    assert (name_of(phone), [e.arrived for e in night.event.entrants]) == ("A", [False, False])
    assert "A is already on another phone" in Browser(app).read(Browser(app).post(room, name="A"))
    phone.post(room, name="A")
    assert [e.player.name for e in night.event.entrants if e.arrived] == ["A"]


def test_a_name_outlasts_the_session(app, past, member):
    phone = member("A")
    phone.client.delete_cookie(app.config["SESSION_COOKIE_NAME"])
    assert name_of(phone) == "A"


def test_nobody_is_locked_out_when_the_laptop_has_a_new_address(app, past, member):
    member("A")
    app.config["PHONE_ADDRESS"] = lambda: "http://192.168.1.77"
    assert name_of(member("A")) == "A"


def test_without_a_link_nothing_can_be_claimed(club, past, link, visitor, organiser):
    organiser.post("/members/settings/link", old=link.rpartition("/")[2])
    for path in link, "/members/é", "/join/guess":
        assert visitor.post(path, name="A").status_code == 404
    assert club.ask(names.all_members) == []


def test_a_code_adds_one_browser_which_reaches_the_same_table(app, club, phone_of):
    night = club.night("ABC")
    night.seat()
    first, second, third = phone_of(night, "A"), Browser(app), Browser(app)
    code = code_of(first)
    second.get(f"/me/code?code={code}")  # a chat app's preview
    second.post("/me/code", code=code.lower())
    assert "mistyped, used or too old" in third.read(third.post("/me/code", code=code))
    assert [each.get("/tables/1/phone").status_code for each in (first, second, third)] == [
        200,
        200,
        302,
    ]
    second.post("/events/1/me/not-me", player=night.id_of("A"))
    assert (name_of(first), name_of(second), night.event.entrants[0].arrived) == (
        "A",
        "My page",
        True,
    )


def test_a_code_lasts_15_minutes(club, past, member):
    code, late = code_of(member("A")), datetime.now(UTC) + timedelta(minutes=16)
    with pytest.raises(Refused, match="too old"):
        club.do(names.use_code, names.Browser("other"), code, at=late)


@pytest.mark.parametrize("in_the_room", [False, True])
def test_staff_add_a_browser_in_a_tap(app, club, link, phone_of, scorekeeper, in_the_room):
    night = club.night("ABC")
    first, second = phone_of(night, "A"), Browser(app)
    second.post(f"/room/{night.event.room_token}" if in_the_room else link, name="A", ask="yes")
    assert "asks to be A" in scorekeeper.read("/events/1/desk" if in_the_room else "/")
    assert "You are checked in" not in second.read("/events/1/me")
    scorekeeper.post("/events/1/phones/2/approve" if in_the_room else "/members/waiting/2")
    assert ["You are checked in" in each.read("/events/1/me") for each in (first, second)] == [
        True
    ] * 2


def test_a_released_name_leaves_every_browser_and_is_free(app, club, past, member, scorekeeper):
    first, second = member("A"), Browser(app)
    second.post("/me/code", code=code_of(first))
    scorekeeper.post(f"/members/names/{club.id_of('A')}/release")
    assert [name_of(each) for each in (first, second, member("A"))] == ["My page", "My page", "A"]


def test_only_so_many_new_names_wait(app, link, member, monkeypatch):
    monkeypatch.setattr(names, "MOST_WAITING", 1)
    member("Newcomer")
    late = Browser(app)
    assert "Too many new names" in late.read(late.post(link, name="Another"))


def test_a_browser_follows_a_merge_and_goes_with_an_erasure(club, past, member):
    club.night(["Ana"], day=15)
    phone = member("Ana")
    club.do(merge_players, club.id_of("A"), club.id_of("Ana"))
    assert name_of(phone) == "A"
    club.do(erase_player, club.id_of("A"))
    assert name_of(phone) == "My page"


def test_home_has_the_season_the_gap_and_the_last_night(club, member, visitor):
    club.season()
    club.played("ABCD")  # 100, 40, 20 and 0
    words = member("C").read("/me")
    assert "March 3rd of 4 Behind B by 20" in words
    assert re.search(r"My last night .* Club night .* 3rd of 4 .* Opponent Chance", words)
    assert "Ahead of B by 60" in member("A").read("/me")
    assert "My last night" not in visitor.read("/me")
