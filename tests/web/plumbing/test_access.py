import re
from contextlib import closing

import pytest

from league.app import create_app
from league.installation import Installation
from league.services.club.settings import the_club
from league.web.plumbing.access import Access
from tests.club import PASSWORD, won

OPEN_TO_ANYONE = {
    "static", "pick_language", "home.health", "home.front", "home.events", "ratings.ladder",
    "rules.rules", "rules.scoring", "players.search", "players.player", "players.listing",
    "exports.ratings", "exports.standings", "exports.season", "api.document", "api.events",
    "api.event", "api.standings", "api.tables", "api.table", "api.players", "api.player",
    "api.games", "api.ratings", "api.seasons", "api.season_table",
    "seasons.index", "seasons.table", "seasons.events",
    "accounts.setup", "accounts.sign_in", "accounts.sign_out", "events.overview",
    "events.tables", "results.table", "pulse", "check_in.enter", "projector.projector",
    "check_in.who", "me.home", "names.by_link", "names.by_code", "names.not_me",
    "invitation.by_link", "scorekeeper.start", "scorekeeper.pad", "calendar.whole", "calendar.one",
    "pictures.event", "pictures.night", "pictures.season", "pictures.logo", "pictures.icon",
    "pictures.manifest", "bracket.page", "teams.table", "exports.teams", "api.teams",
}  # fmt: skip
OPEN_TO_MEMBERS = {
    "names.new_code", "invitation.join", "play_now.begin", "play_now.again", "play_now.abandon",
    "teams.mine",
}  # fmt: skip
OPEN_TO_SCOREKEEPERS = {
    "accounts.account", "desk.desk", "desk.go_to_table", "results.version", "results.restore",
    "results.withdraw", "entry.sheet", "entry.submit", "entry.check", "entry.discard",
    "entry.places", "desk.set_clock", "phones.all_phones", "phones.approve", "phones.release",
    "submissions.review", "submissions.accept", "submissions.turn_down", "paper.sheets",
    "paper.blank", "paper.seating", "paper.standings", "paper.poster", "lone_game.record",
    "sheet_files.blank_template", "sheet_files.template", "sheet_files.upload",
    "watching.on_show", "watching.progress", "watching.feature", "phones.arrivals",
    "calls.answered", "calls.notice", "pile.pile", "pile.change", "pile.hand_in",
    "photos.at_desk", "photos.picture", "members.index", "members.answer", "members.release",
    "members.abandon", "invitation.put_on_the_list", "bracket.on_paper",
}  # fmt: skip
OPEN_TO_PHONES = {
    "room.me", "room.my_attendance", "phone_entry.sheet", "phone_entry.submit",
    "phone_entry.check", "phone_entry.confirm", "phone_entry.places", "watching.my_table",
    "room.change_game", "room.not_me", "calls.call", "empty_seats.settle_at_table",
    "photos.at_table", "photos.own_picture",
}  # fmt: skip


def requests(app):
    for rule in app.url_map.iter_rules():
        for method in rule.methods & {"GET", "POST"}:
            yield (
                rule.endpoint,
                method.lower(),
                re.sub(
                    r"<[^>]+>",
                    "1",
                    re.sub(r"<any\('?(\w+).*?>", r"\1", rule.rule).replace("<game:game>", "skull"),
                ),
            )


def test_each_route_admits_only_those_it_should(app, club, visitor, scorekeeper):
    club.night("ABC").play()
    for endpoint, method, path in requests(app):
        assert isinstance(app.view_functions[endpoint].access, Access)
        if endpoint in OPEN_TO_ANYONE | OPEN_TO_PHONES | OPEN_TO_MEMBERS:
            continue
        turned_away = getattr(visitor, method)(path)
        assert turned_away.status_code == 401 or turned_away.location.startswith("/sign-in"), path
        forbidden = getattr(scorekeeper, method)(path).status_code == 403
        assert forbidden == (endpoint not in OPEN_TO_SCOREKEEPERS), path


def test_a_phone_reaches_its_own_table_and_nothing_of_the_staffs(app, club, visitor, phone_of):
    night = club.night("ABCDEF")
    night.seat("ABC", "DEF")
    here, elsewhere = phone_of(night, "A"), phone_of(night, "D")

    def admitted(browser, method, path):
        reply = getattr(browser, method)(path)
        sent_away = (reply.location or "").startswith(("/sign-in", "/events/1/tables"))
        sent_away |= method == "get" and reply.location == "/me"
        return reply.status_code not in (401, 403) and not sent_away

    for endpoint, method, path in requests(app):
        if endpoint not in OPEN_TO_ANYONE:
            for_phones = endpoint in OPEN_TO_PHONES
            expected = [for_phones, for_phones and not path.startswith("/tables"), False]
            expected = [True, True, False] if endpoint in OPEN_TO_MEMBERS else expected
            assert [
                admitted(each, method, path) for each in (here, elsewhere, visitor)
            ] == expected, path


def test_the_room_link_is_for_staffs_screens_only(club, visitor, scorekeeper, phone_of):
    night = club.night("ABC")
    night.seat()
    public = [
        "/",
        "/events/1",
        "/events/1/tables",
        "/events/1/projector",
        "/events/1/pulse",
        "/tables/1",
    ]
    for browser in visitor, phone_of(night, "A"):
        html = "".join(browser.get(path).text for path in public)
        assert night.event.room_token not in html
        assert 'class="qr"' not in html
    assert 'class="qr"' in scorekeeper.get("/events/1/projector").text


def test_without_an_address_for_phones_there_is_no_qr_code(app, club, scorekeeper):
    club.night("ABC").seat()
    app.config["PHONE_ADDRESS"] = lambda: None
    for page in "phones", "projector", "print/room", "print/rounds/1/sheets":
        assert 'class="qr"' not in scorekeeper.get(f"/events/1/{page}").text
    for page in "phones", "print/rounds/1/sheets":
        assert "cannot reach this computer" in scorekeeper.read(f"/events/1/{page}")


def test_a_route_that_declares_nothing_is_closed(app):
    app.add_url_rule("/forgotten", view_func=lambda: "secret")
    assert app.test_client().get("/forgotten").status_code == 403


def test_a_change_needs_the_csrf_token(club, organiser):
    night = club.night("ABC")
    night.play()
    assert organiser.client.post("/events/1/finish").status_code == 400
    assert night.event.finished_at is None


def test_the_first_account_needs_the_link_which_works_once(tmp_path):
    with closing(Installation(tmp_path).open_database()) as database:
        with database.read() as session:
            link = f"/setup/{the_club(session).setup_token}"
        client = create_app(Installation(tmp_path), database).test_client()
        token = re.search(r'name="csrf_token" value="([^"]+)', client.get(link).text)[1]
        form = {"csrf_token": token, "club": "Ours", "name": "Olive", "password": PASSWORD}
        destinations = [
            client.post(path, data=form).location for path in ("/setup/guess", link, link)
        ]
    assert destinations == ["/sign-in", "/events/new", "/sign-in"]


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/events?page=2", "/events?page=2"), ("//evil.example", "/"), ("/%5Cevil.example", "/"),
     ("https://evil.example", "/"), ("/%09/evil.example", "/")],
)  # fmt: skip
def test_redirects_stay_on_the_site(visitor, wanted, reached):
    assert (
        visitor.post(f"/sign-in?next={wanted}", name="Sam", password=PASSWORD).location == reached
    )


def test_drafts_are_not_public(club, visitor, scorekeeper):
    night = club.night("ABC")
    night.draw()
    assert "Table 1" not in visitor.read("/events/1/tables")
    assert [visitor.get(path).status_code for path in ("/tables/1", "/events/1/rounds/1")] == [
        404,
        404,
    ]
    night.publish()
    scorekeeper.post("/tables/1/entry/check", based_on=0, who=1, bid=2, outcome="won")
    assert night.table().typed["lines"] == [won(1) | {"bid": 2}]
    assert "won a bid" not in visitor.read("/tables/1")


def test_every_response_has_a_strict_policy(visitor):
    for path in "/", "/nowhere", "/static/league.css":
        policy = visitor.get(path).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'self'")
        assert "unsafe" not in policy
