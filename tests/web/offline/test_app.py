"""The manifest, and what the service worker is given to keep."""

import gzip
import json

from tests.web.conftest import Browser, press

IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Safari/604.1"}


def test_it_is_an_app_only_where_a_service_worker_can_run(visitor):
    assert visitor.get("/manifest.json").json["display"] == "standalone"
    assert visitor.get("/manifest.json", base_url="http://192.168.1.2").json["display"] == "browser"


def test_an_iphones_app_gets_the_name_with_one_tap(app, past, member):
    safari, installed = member("A"), Browser(app)
    assert safari.get("/manifest.json").json["start_url"] == "/me"
    start = safari.get("/manifest.json", headers=IPHONE).json["start_url"]
    assert "no name yet" in installed.read(start[:-5])
    press(installed, start, "Bring my name")
    assert "<h1>A</h1>" in installed.get("/me").text
    assert installed.get(start).location == "/me"


def test_what_is_kept_is_the_same_for_staff_and_has_no_standings(past, organiser):
    contents = json.loads(gzip.decompress(organiser.get("/offline/bundle?language=fr").data))
    pages = {each["addresses"][0]: each["text"] for each in contents if each["type"] == "text/html"}
    assert {address.partition("?")[0] for address in pages} == {
        "/offline", "/scorekeeper", "/scorekeeper/skull", "/scorekeeper/skull_king",
        "/rules/skull", "/rules/skull_king", "/scoring",
        "/rules/skull/how-to-play", "/rules/skull_king/how-to-play",
    }  # fmt: skip
    assert all('lang="fr"' in page and 'href="/account"' not in page for page in pages.values())


def test_the_worker_changes_with_what_it_keeps_and_not_with_each_result(club, visitor):
    night = club.night("ABC")
    before = visitor.get("/service-worker.js").text
    night.play("ABC")
    assert visitor.get("/service-worker.js").text == before
    club.night("ABC", day=15, options={"last_chance": True})
    assert visitor.get("/service-worker.js").text != before


def test_a_pad_that_is_kept_has_nothing_of_staffs(club, organiser):
    night = club.night("ABC")
    night.seat("ABC")
    organiser.post(f"/room/{night.event.room_token}", **club.picked("A"))
    keeping = {"League-Keep": "yes"}
    assert 'href="/account"' in organiser.get("/tables/1/phone").text
    assert 'href="/account"' not in organiser.get("/tables/1/phone", headers=keeping).text
    assert organiser.get("/tables/1/entry", headers=keeping).status_code == 302
