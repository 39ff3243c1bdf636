"""Each kind of device and each role, against each private fact, on every page there is."""

import re
from datetime import UTC, datetime, timedelta
from itertools import product

import icalendar
import pytest

from league.services.club.settings import change_club
from league.services.events import lifecycle
from league.services.members import casual, sign_ups
from league.services.room.sharing import share_room
from league.services.sheets import results
from league.web.exports.site import site_files
from league.web.sharing import cards
from tests.club import won
from tests.web.conftest import Browser, give_back, press
from tests.web.devices.taps import calendar_of

VENUE, WELCOME, COMING, GUEST, SURNAME = "Elm Street", "door code 5182", "Coming", "Gustave", "Vane"
DETAILS = {VENUE, WELCOME, COMING}
MAY_SEE = {
    "a stranger": set(),
    "asking, by the members' link": set(),
    "asking to be the guest": set(),
    "with another event's link": set(),
    "with the link, since replaced": set(),
    "a member, since released": set(),
    "in another night's room": {SURNAME},
    "with the event's link": DETAILS,
    "in its room": DETAILS | {SURNAME},
    "a member": DETAILS | {SURNAME},
    "a member at the guest's table": DETAILS | {SURNAME, GUEST},
    "a scorekeeper": DETAILS | {SURNAME, GUEST},
}
# Event 1 is finished, 2 is a friendly game, and 3 and 4 are to come.
SAMPLES = {"event_id": "1234", "table_id": "12", "player_id": "15", "game": ["skull"]}


@pytest.fixture
def night(club, member):
    club.season(last_day=datetime.now(UTC).date() + timedelta(days=30))
    club.played(["Rosa Vane", "Ben", "Cy", "Ivo"])
    press(member("Rosa Vane"), "/me", "Show only “Rosa V.”")
    table = club.do(casual.begin, "skull", {"last_chance": False}, [1, 2, GUEST], "key", player=1)
    club.do(
        results.hand_in,
        2,
        {"lines": [won(3)] * 2, "time_called": False},
        results.Basis(0, table.player_ids),
    )
    day, details = (
        datetime.now(UTC).date() + timedelta(days=7),
        {"venue": VENUE, "welcome": WELCOME},
    )
    coming = club.night(["Ivo"], day=day, counts=details, asks_team=True)
    club.night(["Cy"], day=day)
    with club.database.write() as session:
        session.get(lifecycle.Event, 3).entrants[0].team = "Owls"
    return coming


def addresses(app):
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and not {"token", "filename", "language"} & rule.arguments:
            path = re.sub(r"<any\('?(\w+).*?>", r"\1", rule.rule)
            fields = re.findall(r"<\w+:(\w+)>", path)
            for mix in product(*(SAMPLES.get(field, "1") for field in fields)):
                yield re.sub(r"<[^>]+>", "{}", path).format(*mix)
    yield from ("/players?q=van", "/api/v1/players?q=gus")


def facts_in(address, text):
    found = {fact for fact in (VENUE, WELCOME, GUEST, SURNAME) if fact in text}
    is_its_page = re.search(r"events[/-]3\b", address)
    return found | ({COMING} if is_its_page and re.search("Ivo|Owls", text) else set())


def seen_by(app, browser):
    texts = ((a, browser.get(a)) for a in addresses(app) if not a.endswith(".png"))
    return {fact for a, reply in texts for fact in facts_in(a, reply.data.decode(errors="ignore"))}


@pytest.mark.exhaustive
@pytest.mark.parametrize("who", MAY_SEE)
def test_each_sees_only_what_they_may(app, club, night, asker, member, phone_of, organiser, who):
    def opening(event):
        (browser := Browser(app)).get(f"/join/{event.invitation_token}")
        return browser

    def then(browser, step):
        step()
        return browser

    other, link = type(night)(club, 4), night.event.invitation_token
    seen_by(app, member("Ivo"))  # what is kept for one must not reach another
    browser = {
        "a stranger": lambda: Browser(app),
        "asking, by the members' link": lambda: asker("Rosa Vane"),
        "asking to be the guest": lambda: asker(GUEST),
        "with another event's link": lambda: opening(other.event),
        "with the link, since replaced": lambda: then(
            opening(night.event), lambda: night.do(sign_ups.replace_invitation_link, link)
        ),
        "a member, since released": lambda: then(
            member("Ben"), lambda: organiser.post("/members/names/2/release")
        ),
        "in another night's room": lambda: phone_of(other, "Ben"),
        "with the event's link": lambda: opening(night.event),
        "in its room": lambda: phone_of(night, "Cy"),
        "a member": lambda: member("Cy"),
        "a member at the guest's table": lambda: member("Ben"),
        "a scorekeeper": lambda: Browser(app, "Sam"),
    }[who]()
    seen = seen_by(app, browser)
    assert seen <= MAY_SEE[who]
    assert seen >= MAY_SEE[who] - ({SURNAME} if "room" in who else set())


def test_a_search_does_not_find_what_is_hidden(night, visitor):
    for typed, found in ("vane", 0), ("gust", 0), ("rosa v", 1):
        assert visitor.get(f"/api/v1/players?q={typed}").json["total"] == found


def test_what_staff_publish_or_share_has_nothing_private(app, club, night, organiser, monkeypatch):
    drawn, card = [], cards.Card
    monkeypatch.setattr(cards, "Card", lambda *parts: drawn.append(parts) or card(*parts))
    for page in "events/1", "events/2", "events/3", "seasons/1", "events/2/nights/5":
        assert organiser.get(f"/{page}/picture-wide.png").status_code == 200
    recap = re.search(r"<textarea.*?</textarea>", organiser.get("/events/1").text, re.DOTALL)[0]
    shared = {"events/3": repr(drawn[2]), "pictures": repr(drawn), "recap": recap}
    shared |= {name: file.decode(errors="ignore") for name, file in site_files(app, "en")}
    assert [name for name, text in shared.items() if facts_in(name, text)] == []
    assert all("Rosa V." in shared[name] for name in ("pictures", "recap", "events-1.html"))
    assert "Guest 5" in shared["events-2.html"]


def test_staffs_export_has_the_real_names(night, organiser):
    assert facts_in("", organiser.get("/export/results.csv").text) == {GUEST, SURNAME}


def test_a_public_place_and_a_ticked_guest_are_shown_to_anyone(night, visitor, scorekeeper):
    night.club.set_public(VENUE)
    press(scorekeeper, "/members", "Show this name")
    assert facts_in("events/3", visitor.get("/events/3").text) == DETAILS
    assert facts_in("", visitor.get("/calendar.ics").text) == {VENUE, WELCOME}
    assert GUEST in visitor.read("/tables/2")


def test_a_members_calendar_has_the_details_and_a_reminder_until_it_is_given_up(
    night, member, visitor
):
    phone = member("Cy")
    address = calendar_of(phone)
    assert f'href="webcal://club.test{address}"' in phone.get("/me").text
    entries = icalendar.Calendar.from_ical(visitor.get(address).data).walk("VEVENT")
    (entry,) = (each for each in entries if each.get("location") == VENUE)
    assert [alarm.decoded("trigger") for alarm in entry.walk("VALARM")] == [timedelta(hours=-3)]
    give_back(phone)
    assert visitor.get(address).status_code == 404


def test_search_engines_are_asked_to_stay_away_unless_the_club_opts_in(club, night, visitor, link):
    def listed():
        paths = "/", "/players/1", "/me", link, "/events/1/picture-wide.png"
        return [path for path in paths if "X-Robots-Tag" not in visitor.get(path).headers]

    assert (listed(), 'content="noindex"' in visitor.get("/").text) == ([], True)
    club.do(change_club, "The Club", "UTC", findable=True)
    for _kept in range(2):
        assert (listed(), "noindex" in visitor.get("/").text) == (["/", "/players/1"], False)


def test_a_page_kept_for_someone_in_the_room_reaches_nobody_else(club, asker, phone_of):
    over, coming = club.night("ABC"), club.night(["Ivo"], game="skull_king")
    over.do(share_room, coming.id)
    waiting = phone_of(over, "Zed")
    over.play()
    over.do(lifecycle.finish_event)
    waiting.get("/events/2/projector")
    assert "Ivo" not in asker("Stranger").read("/events/2/projector")
