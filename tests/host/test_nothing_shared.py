"""One club's cookies and links, against every route of another."""

import json
import re
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime
from http.client import HTTPConnection
from io import BytesIO
from zipfile import ZipFile

import pytest

from league.app import create_app_for_hosted_clubs
from league.db.models import Player, Series, Venue
from league.services.club import locked_out
from league.services.club.backups import backup_in_memory
from league.services.club.settings import change_club
from league.services.devices.links import personal_token
from league.services.lookup import the_club
from league.services.room.calls import post_notice
from league.services.series.lifecycle import create_series
from tests.club import ORGANISER, PASSWORD
from tests.host.conftest import DOMAIN, words
from tests.leagues import THURSDAYS
from tests.web.devices.test_who_may_do_what import requests


def rows_of(club):
    with ZipFile(BytesIO(club.ask(backup_in_memory, datetime.now(UTC)))) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.endswith("l")}


@pytest.fixture
def nights(lodge):
    """Alike in every id."""
    made = {}
    for name in "alpha", "bravo":
        made[name] = night = lodge(name).night([f"{name} {n}" for n in "ABC"], name=f"{name} night")
        night.seat()
    return made


def test_no_route_takes_another_clubs_cookies_or_links(host, nights, start):
    running, ours, key = start(), nights["alpha"], host.club("alpha").secret_key()
    personal = ours.club.ask(lambda session: personal_token(key, session.get(Player, 1)))
    owner = running.browser("alpha", "Olive")
    assert owner.submit(f"/you/{personal}").location == "/me"
    links = {
        "check_in.enter": ours.event.room_token,
        "invitation.by_link": ours.event.invitation_token,
        "names.by_link": ours.club.ask(the_club).members_token,
        "personal_links.use": personal,
        "calendar.personal": re.search(r"/calendar/([^/\"]+)\.ics", owner.get("/me").text)[1],
        "accounts.new_password": ours.club.do(locked_out.give_link, key, ORGANISER),
    }
    series = ours.club.do(
        create_series, replace(THURSDAYS, first_day=date(2026, 3, 19)), "series"
    ).id
    links["series.next_night"] = ours.club.ask(lambda session: session.get(Series, series).token)
    links["venues.card"] = ours.club.ask(lambda session: session.get(Venue, 1).cards_token)
    owner.headers["User-Agent"] = "iPhone; CPU iPhone OS 18 like Mac OS X"
    start_url = json.loads(owner.get("/manifest.json").text)["start_url"]
    links["app.move_in"] = start_url.rpartition("/")[2]
    links["setup.bring_a_backup"] = links["setup.first_page"] = _setup_token(host.add("charlie"))
    app = create_app_for_hosted_clubs("any")
    with_tokens = [rule for rule in app.url_map.iter_rules() if "token" in rule.arguments]
    assert {rule.endpoint for rule in with_tokens} == set(links)

    def paths(endpoint, path):
        """With our link, and with one that was never any club's."""
        return [re.sub("1", token, path, count=1) for token in (links.get(endpoint, "1"), "1")]

    for endpoint in set(links) - {"setup.first_page", "setup.bring_a_backup"}:
        path = next(path for named, _method, path in requests(app) if named == endpoint)
        at_home = [running.browser("alpha").get(each).status for each in paths(endpoint, path)]
        assert at_home[0] != at_home[1], endpoint

    client, before = running.browser("bravo"), rows_of(nights["bravo"].club)
    token = client.get("/sign-in").hidden_fields["csrf_token"][0]
    stranger, theirs = client.headers["Cookie"], owner.headers["Cookie"]
    device = re.search("__Host-league-device=[^;]+", theirs)[0]

    def answer(method, path, cookies, csrf_token):
        client.headers["Cookie"], client.token = cookies, csrf_token
        reply = getattr(client, method)(path)
        assert "alpha" not in reply.text.lower(), path
        for cookie in reply.headers.get_all("Set-Cookie", ()):
            assert re.fullmatch(r"__Host-(?!.*Domain=).*; Secure;.*Path=/(;.*)?", cookie), path
        return reply.status, reply.location.partition("?")[0].count("/")

    for endpoint, method, path in requests(app):
        with_link, with_none = paths(endpoint, path)
        expected = answer(method, with_none, stranger, token)
        assert answer(method, with_link, f"{stranger}; {device}", token) == expected, endpoint
        expected = expected if method == "get" else answer(method, with_none, stranger, "forged")
        assert answer(method, with_link, theirs, owner.token) == expected, endpoint
    assert rows_of(nights["bravo"].club) == before
    assert (owner.get("/club").status, owner.get("/events/1/me").status) == (200, 200)

    client.headers |= {"Host": DOMAIN, "Cookie": theirs.replace("league=", "league-host=")}
    assert client.get("/host").location == "/host/sign-in"


def _setup_token(club):
    with closing(club.open_existing()) as database, database.read() as session:
        return the_club(session).setup_token


def test_pages_throttles_languages_zones_and_streams_are_each_clubs_own(nights, start, cleanup):
    nights["bravo"].club.do(change_club, "The Bravo", "Asia/Tokyo")
    running = start()
    alpha, bravo = running.browser("alpha"), running.browser("bravo")
    for name, night in nights.items():
        night.finish([f"{name} {n}" for n in ("ABC" if name == "alpha" else "CBA")])
    for _again in range(2):
        for browser, winner in (alpha, "alpha A"), (bravo, "bravo C"):
            ladder = json.loads(browser.get("/api/v1/ratings/skull").text)["items"]
            assert winner in json.dumps(ladder[0])

    assert [alpha.submit("/sign-in", name="Olive", password="no").status for _ in range(6)][
        -1
    ] == 429
    assert bravo.submit("/sign-in", name="Olive", password=PASSWORD).status == 302
    assert "15 Mar 2026, 05:00" in words(bravo.get("/log"))  # 20:00 UTC

    assert alpha.get("/language/fr").headers["Set-Cookie"].startswith("__Host-language=fr; ")
    bravo.headers["Cookie"] += "; language=fr"  # as a neighbour could set it, for the whole domain
    assert (
        'lang="fr">\n<head' in alpha.get("/").text,
        'lang="en">\n<head' in bravo.get("/").text,
    ) == (True, True)

    def marks(name):
        connection = HTTPConnection("127.0.0.1", running.server.port, timeout=60)
        cleanup.callback(connection.close)
        headers = {"Host": f"{name}.{DOMAIN}", "Accept": "text/event-stream"}
        connection.request("GET", "/events/1/news", headers=headers)
        lines = cleanup.enter_context(connection.getresponse())
        return (json.loads(line[6:])["mark"] for line in lines if b'"mark"' in line)

    heard = {name: marks(name) for name in nights}
    for name in "alpha", "bravo":
        assert next(heard[name]) == nights[name].event.revision
    for name in "alpha", "bravo", "alpha":
        nights[name].do(post_notice, f"Pizza at {datetime.now(UTC)}")
        assert next(heard[name]) == nights[name].event.revision
