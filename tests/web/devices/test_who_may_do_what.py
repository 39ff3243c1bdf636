"""Each kind of device and each role, against every route."""

import re
from datetime import date

import pytest

from league.db.models import Role
from league.services.club.accounts import add_staff
from league.web.plumbing.access import Access
from tests.club import PASSWORD
from tests.web.conftest import Browser, give_back
from tests.web.devices.taps import code_of, personal_link

ANYONE = {
    "static", "pick_language", "home.health", "home.front", "home.events", "ratings.ladder",
    "rules.rules", "rules.how_to_play", "rules.card",
    "rules.scoring", "players.search", "players.player", "players.listing",
    "exports.ratings", "exports.standings", "exports.season", "api.document", "api.events",
    "api.event", "api.standings", "api.tables", "api.table", "api.players", "api.player",
    "api.games", "api.ratings", "api.seasons", "api.season_table",
    "seasons.index", "seasons.table", "seasons.events",
    "accounts.new_password", "accounts.sign_in", "accounts.sign_out", "events.overview",
    "events.tables", "results.table", "news.event", "check_in.enter", "projector.projector",
    "check_in.who", "me.home", "names.by_link", "devices.by_code", "names.not_me",
    "invitation.by_link", "scorekeeper.start", "scorekeeper.pad", "calendar.whole", "calendar.one",
    "pictures.event", "pictures.night", "pictures.season", "pictures.logo", "pictures.icon",
    "app.manifest", "bracket.page", "teams.table", "exports.teams", "api.teams",
    "personal_links.use", "calendar.personal", "app.move_in", "app.worker", "app.contents",
    "app.offline", "series.page", "series.next_night", "venues.card",
}  # fmt: skip
WITH_ANY_NAME = {
    "invitation.join",
    "teams.mine",
    "names.tell_apart",
    "devices.seen",
    "notifications.of_device",
}
AT_THE_NIGHT = {"room.me", "news.me", "room.my_attendance", "room.change_game"}
AT_THE_TABLE = {
    "phone_entry.sheet", "phone_entry.submit", "phone_entry.confirm",
    "phone_entry.places", "news.my_table", "calls.call", "empty_seats.settle_at_table",
    "photos.at_table", "photos.own_picture",
}  # fmt: skip
MEMBERS = {
    "devices.new_code", "devices.remove", "play_now.begin", "play_now.again", "play_now.abandon",
    "me.public_name", "objections.my_games", "objections.dispute", "series.regular",
    "play_now.change_options",
}  # fmt: skip
SCOREKEEPERS = {
    "accounts.account", "desk.desk", "desk.go_to_table", "results.version", "results.restore",
    "results.withdraw", "entry.sheet", "entry.submit",
    "entry.places", "desk.set_clock", "phones.all_phones",
    "submissions.review", "submissions.accept", "submissions.turn_down", "paper.sheets",
    "paper.blank", "paper.seating", "paper.standings", "paper.poster", "lone_game.record",
    "sheet_files.blank_template", "sheet_files.template", "sheet_files.upload",
    "news.staff", "news.desk", "news.table", "watching.feature", "phones.arrivals",
    "calls.answered", "calls.notice", "pile.pile", "pile.change", "pile.hand_in",
    "photos.at_desk", "photos.picture", "members.index", "answers.answer", "answers.release",
    "members.abandon", "members.let_guests_in", "invitation.put_on_the_list", "bracket.on_paper",
    "personal_links.of_player", "personal_links.replace", "personal_links.cards",
    "objections.overrule", "personal_links.to_send", "notifications.of_staff",
}  # fmt: skip
ANY_HOST = {
    "accounts.account", "notifications.of_staff", "sheet_files.blank_template", "bracket.ladder",
    "event_settings.summary", "answers.answer", "answers.release",
    "photos.picture",  # there is none, so it is not found
}  # fmt: skip
NOT_ONE_NIGHTS = ("lone_game.", "members.index", "members.let_guests_in", "personal_links.")
ITS_HOST = ANY_HOST | {each for each in SCOREKEEPERS if not each.startswith(NOT_ONE_NIGHTS)} | {
    "desk.plan_rounds", "desk.next_step", "desk.direct", "desk.finish", "desk.reopen",
    "entrants.players", "entrants.player", "entrants.attendance", "entrants.remove", "entrants.pin",
    "entrants.keep_apart", "entrants.adjust", "entrants.cancel_adjustment", "entrants.disqualify",
    "event_settings.edit", "event_settings.delete", "invitation.remove", "invitation.replace_link",
    "phones.share", "phones.replace_link", "empty_seats.settle", "results.void", "seating.draw",
    "seating.seating", "seating.adjust", "seating.draw_again", "seating.publish",
    "seating.take_back", "seating.discard", "teams.manage", "teams.rename", "teams.label",
    "timetable.edit", "timetable.take_attendance",
}  # fmt: skip
A_MEMBER = WITH_ANY_NAME | MEMBERS | AT_THE_NIGHT | AT_THE_TABLE

# A sits at table 1 of event 1, and D at table 2.
MAY = {
    "a stranger": set(),
    "asking to be A, by the members' link": WITH_ANY_NAME,
    "asking to be A, by an event's link": WITH_ANY_NAME,
    "a newcomer who waits in the room": WITH_ANY_NAME | {"room.me"},
    "A, by the room's code": WITH_ANY_NAME | AT_THE_NIGHT | AT_THE_TABLE,
    "D, by the room's code": WITH_ANY_NAME | AT_THE_NIGHT,
    "A, by another night's code": WITH_ANY_NAME,
    "A, by staff's tick": A_MEMBER,
    "A, by a code": A_MEMBER,
    "A, by their personal link": A_MEMBER,
    "a member who is not playing": WITH_ANY_NAME | MEMBERS,
    "A, given back": set(),
    "A, released": set(),
    "a scorekeeper": SCOREKEEPERS,
    "the host of its venue": ITS_HOST,
    "the host of another venue": ANY_HOST,
}


def requests(app):
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<any\('?(\w+).*?>", r"\1", rule.rule).replace("<game:game>", "skull")
        for method in sorted(rule.methods & {"GET", "POST"}):
            yield rule.endpoint, method.lower(), re.sub(r"<[^>]+>", "1", path)


def is_admitted(browser, method, path):
    reply = getattr(browser, method)(path)
    sent_to = reply.location or ""
    if sent_to.startswith("/sign-in") or reply.status_code in (401, 403):
        return False
    own_table = ["/events/1/me"] if path.startswith("/tables") else []
    return method == "post" or sent_to not in [
        "/me",
        "/events/1/tables",
        "/events/1/who",
        *own_table,
    ]


@pytest.fixture
def device(app, club, phone_of, asker, member, scorekeeper):
    night = club.night("ABCDEF", counts={"venue": "The Anchor"})
    night.seat("ABC", "DEF")
    other = club.night(["A", "Z"], day=date(2100, 1, 1), counts={"venue": "The Café"})

    def host(event):
        club.do(add_staff, "Hal", PASSWORD, Role.HOST, event.venue_id)
        return Browser(app, "Hal")

    def posting(path, **fields):
        browser = Browser(app)
        browser.post(path, **fields)
        return browser

    def after(step):
        step(browser := member("A"))
        return browser

    return {
        "a stranger": lambda: Browser(app),
        "asking to be A, by the members' link": lambda: asker("A"),
        "asking to be A, by an event's link": lambda: posting(
            f"/join/{other.event.invitation_token}", player=1
        ),
        "a newcomer who waits in the room": lambda: phone_of(night, "Newcomer"),
        "A, by the room's code": lambda: phone_of(night, "A"),
        "D, by the room's code": lambda: phone_of(night, "D"),
        "A, by another night's code": lambda: phone_of(other, "A"),
        "A, by staff's tick": lambda: member("A"),
        "A, by a code": lambda: posting("/me/code", code=code_of(member("A"))),
        "A, by their personal link": lambda: posting(personal_link(scorekeeper, 1)),
        "a member who is not playing": lambda: member("Z"),
        "A, given back": lambda: after(give_back),
        "A, released": lambda: after(lambda _: scorekeeper.post("/members/names/1/release")),
        "a scorekeeper": lambda: scorekeeper,
        "the host of its venue": lambda: host(night.event),
        "the host of another venue": lambda: host(other.event),
    }


def test_only_these_routes_are_open_to_anyone(app):
    views = app.view_functions
    assert {name for name, view in views.items() if view.access is Access.ANYONE} == ANYONE


@pytest.mark.parametrize("who", MAY)
def test_each_route_admits_only_those_it_should(app, device, who):
    browser = device[who]()
    # These remove the device or the table that the other requests are about.
    last = "devices.remove", "event_settings.delete", "seating.take_back", "seating.discard"
    closed = sorted(requests(app), key=lambda each: each[0] in last)
    wrong = [
        f"{method} {path}"
        for endpoint, method, path in closed
        if endpoint not in ANYONE and is_admitted(browser, method, path) != (endpoint in MAY[who])
    ]
    assert wrong == []


def test_a_name_for_one_night_signs_up_for_no_other(club, device):
    phone = device["D, by the room's code"]()
    assert "no name yet" in phone.read(phone.post("/events/2/sign-up"))
