"""Every GET route opens on the demo, and every page is accessible and fits the screen.

Set SCREENSHOTS to keep pictures.
"""

import os
from collections import Counter
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from sqlalchemy import URL
from werkzeug.routing import AnyConverter

from e2e.organiser import Organiser
from e2e.server import serving
from league.app import create_app
from league.db import Database
from league.demo import ORGANISER, PASSWORD
from league.games import GAMES
from league.installation import Installation
from league.web.plumbing.access import Access

AXE, ONLY_VIOLATIONS = Axe(), {"resultTypes": ["violations"]}
SCREENSHOTS = os.environ.get("SCREENSHOTS")
TONIGHT, A_CUP, A_PIRATE_NIGHT, NEXT_WEEK, A_FRIENDLY = 31, 30, 1, 32, 33
CHAMPIONSHIP, A_FINALE = 35, 36
FRENCH_PHONE = {"phone": True, "locale": "fr", "color_scheme": "dark"}

EXCUSED = {
    "venues.card": "it depends on the hour; tests/web/series opens one",
    "series.next_night": "only redirects",
    "app.move_in": "only an iPhone is given its link; tests/web/offline opens one",
    "accounts.new_password": "only a host gives its link; test_hosting.py opens one",
    "setup.first_page": "the demo's link is used up; the other browser tests begin at theirs",
    "desk.go_to_table": "only redirects",
    "photos.own_picture": "that player's table has none; test_photos.py opens one",
    "pictures.logo": "the demo has none; tests/web/sharing opens one",
    "play_now.begin": "only redirects",
    "pick_language": "only redirects",
}
# Parts of other pages.
FRAGMENTS = {"bracket.ladder", "event_settings.summary"}
NOT_FOR_PHONES = (
    "paper.",
    "projector.",
    "bracket.on_paper",
    "personal_links.cards",
    "rules.card",
    "venues.cards",
    "series_settings.poster",
)


# Stops at the headers, since a download can take long to make.
ASK = """async path => {
    const reply = await fetch(path)
    await reply.body?.cancel()
    return [reply.redirected ? "a redirect" : reply.status, reply.headers.get("Content-Type")]
}"""


@pytest.fixture
def server(tmp_path):
    with serving("demo", tmp_path) as running:
        yield running
    assert list(tmp_path.iterdir()) == [], "the demo touched the real data folder"


@pytest.fixture
def app(tmp_path_factory):
    """Only for its routes."""
    with closing(Database(URL.create("sqlite"))) as database:
        yield create_app(Installation(tmp_path_factory.mktemp("routes")), database)


def linked_id(page, path, before, ending=""):
    page.goto(path)
    links = page.locator(f"main a[href*='{before}']").evaluate_all("all => all.map(a => a.href)")
    link = next(link for link in links if link.endswith(ending))
    return int(link.partition(before)[2].partition("/")[0])


def set_the_scene(organiser, player):
    """Gives every page something to show. Answers with the sample arguments, by endpoint."""
    page, tonight = organiser.page, f"/events/{TONIGHT}"
    page.goto("/sign-in")
    organiser.sign_in(name=ORGANISER, password=PASSWORD)
    organiser.sees("Open the desk")
    half_typed = linked_id(page, f"{tonight}/desk", "/tables/", "/entry")
    playing = half_typed + 1
    skull, skull_king = (
        linked_id(page, f"/events/{event}/tables", "/tables/") for event in (A_CUP, A_PIRATE_NIGHT)
    )
    page.goto(f"{tonight}/phones")
    token = page.locator("#room-link").inner_text().rpartition("/")[2]
    page.goto(f"/tables/{playing}/entry")
    seated = page.locator("#pad .name").all_text_contents()

    player.page.goto(f"/room/{token}")
    player.press(seated[0])
    player.follow("Keep the score")
    player.type_keys("1w 1w")
    player.press("Hand in")
    player.sees("You sent this sheet")

    page.goto(f"/events/{NEXT_WEEK}")
    invitation = page.locator("#invitation-link").input_value().rpartition("/")[2]
    page.goto("/members")
    members = page.locator("#members-link").input_value().rpartition("/")[2]
    page.goto(f"/members?q={seated[0]}")
    page.locator("#personal-links .who").first.click()
    personal = page.locator("#personal-link").input_value().rpartition("/")[2]
    player.page.goto(f"/you/{personal}")
    player.press("That is me")
    calendar = player.page.locator("#calendar-link").input_value().rpartition("/")[2]
    champion = linked_id(page, f"/events/{A_CUP}", "/players/")

    page.goto("/import")
    page.locator("#players summary").click()
    page.locator("#players textarea").fill("Someone New")
    organiser.press("Preview the players")
    assert AXE.run(page, options=ONLY_VIOLATIONS).response["violations"] == []
    organiser.press("Import this file")
    organiser.sees("Added: 1 player.")

    # Only two who never played in one event can be merged.
    page.goto(f"{tonight}/players")
    organiser.add_players(["Newcomer"])
    present = page.locator("#entrants .name a").all_inner_texts()
    everyone = page.goto("/api/v1/players").json()["items"]
    absent = next(p for p in everyone if p["name"] not in present)

    return {
        "*": {
            "event_id": [TONIGHT],
            "game": list(GAMES),
            "import_id": [1],
            "number": [2],
            "player_id": [5],
            "round_id": [linked_id(page, f"{tonight}/desk", "/seating/")],
            "season_id": [2],
            "series_id": [1],
            "venue_id": [1],
            "table_id": [playing],
        },
        "entrants.player": {"player_id": [linked_id(page, f"{tonight}/players", "/players/")]},
        "entry.places": {"table_id": [playing, skull_king]},
        "entry.sheet": {"table_id": [half_typed, playing, playing + 1, skull_king]},
        "photos.picture": {"photo_id": [1]},
        "events.overview": {"event_id": [TONIGHT, CHAMPIONSHIP, NEXT_WEEK, A_FRIENDLY]},
        "heats.edit": {"event_id": [A_FINALE]},
        **{
            endpoint: {"event_id": [CHAMPIONSHIP]}
            for endpoint in ("bracket.page", "bracket.on_paper", "teams.table", "teams.manage")
        },
        "invitation.by_link": {"token": [invitation]},
        "names.by_link": {"token": [members]},
        "personal_links.use": {"token": [personal]},
        "calendar.personal": {"token": [calendar.removesuffix(".ics")]},
        "pictures.night": {"event_id": [A_CUP], "player_id": [champion], "shape": ["story"]},
        "scorekeeper.pad": {"seat": [["Ana", "Ben", "Cy"]]},
        "player_records.preview_merge": {"player_id": [absent["id"]], "other": ["Newcomer"]},
        "results.table": {"table_id": [playing, skull, skull_king]},
        "results.version": {"table_id": [skull], "version": [1]},
        "check_in.enter": {"token": [token]},
        "seasons.table": {"season_id": [1, 2]},
        "static": {"filename": ["league.css"]},
    }


def paths_of(rule, samples):
    """With every mix of its samples. One that is no argument of the rule goes in the query."""
    values = {name: each for name, each in samples["*"].items() if name in rule.arguments}
    for name, converter in rule._converters.items():
        if isinstance(converter, AnyConverter):
            values[name] = sorted(converter.items)
    values |= samples.get(rule.endpoint, {})
    missing = rule.arguments - values.keys()
    assert not missing, f"{rule.endpoint} ({rule}) needs a sample of {sorted(missing)}"
    return [rule.build(dict(zip(values, mix, strict=True)))[1] for mix in product(*values.values())]


def visitors_of(endpoint, access):
    """Who opens it on which screen. The audit is slow, so it runs on the screen it is made for."""
    if endpoint.startswith(NOT_FOR_PHONES):
        return [("organiser", "laptop", True)]
    if endpoint == "check_in.who":
        return [("organiser", "phone", True), ("organiser", "laptop", False)]
    if endpoint in ("me.home", "scorekeeper.start"):
        return [("player", "phone", True), ("player", "laptop", False), ("stranger", "phone", True)]
    if endpoint.endswith(("check_in.enter", "by_link", ".use")):  # they send on whom they know
        return [("stranger", "phone", True), ("stranger", "laptop", False)]
    return {
        Access.ANYONE: [("stranger", "phone", True), ("organiser", "laptop", False)],
        Access.PHONE: [("player", "phone", True), ("player", "laptop", True)],
        Access.MEMBER: [("player", "phone", True), ("player", "laptop", False)],
        Access.STAFF: [("organiser", "laptop", True), ("organiser", "phone", False)],
        Access.ORGANISER: [("organiser", "laptop", True), ("organiser", "phone", False)],
    }[access]


def faults_of(page, path, screen, audited):
    status = page.goto(path).status
    if SCREENSHOTS:
        name = screen + path.partition("?")[0].replace("/", "-")
        page.screenshot(path=Path(SCREENSHOTS, f"{name}.png"), full_page=True)
    violations = AXE.run(page, options=ONLY_VIOLATIONS).response["violations"] if audited else []
    faults = [
        (v["id"], v["nodes"][0]["html"])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]
    ids = Counter(page.locator("[id]").evaluate_all("all => all.map(each => each.id)"))
    faults += [f"has two of #{each}" for each, times in ids.items() if times > 1]
    faults += [f"answers with {status}"] * (status != 200)
    arrived_at = page.url.partition("&options=")[0]  # the scorepad adds its game's own
    faults += [f"leads to {page.url}"] * (not arrived_at.endswith(path))
    width = page.evaluate("() => document.documentElement.scrollWidth")
    faults += ["scrolls sideways"] * (width > page.viewport_size["width"])
    return [(screen, path, fault) for fault in faults]


@pytest.mark.exhaustive
def test_every_page(app, open_page):
    laptops = {who: open_page() for who in ("organiser", "player", "stranger")}
    samples = set_the_scene(Organiser(laptops["organiser"]), Organiser(laptops["player"]))
    devices = {}
    for who, laptop in laptops.items():
        devices[who, "laptop"] = laptop
        devices[who, "phone"] = open_page(
            **FRENCH_PHONE, storage_state=laptop.context.storage_state()
        )
    for device in devices.values():
        device.goto("/scoring")  # somewhere to ask from

    rules = [rule for rule in app.url_map.iter_rules() if "GET" in rule.methods]
    named = {*EXCUSED, *FRAGMENTS, *samples} - {"*"}
    assert named - {rule.endpoint for rule in rules} == set(), "These routes are gone."
    visits = [
        (rule.endpoint, path)
        for rule in rules
        if rule.endpoint not in EXCUSED
        for path in paths_of(rule, samples)
    ]
    found = []
    for endpoint, path in visits:
        visitors = visitors_of(endpoint, app.view_functions[endpoint].access)
        status, kind = devices[visitors[0][:2]].evaluate(ASK, path)
        if status != 200:
            found.append((path, f"answers with {status}"))
        elif kind.startswith("text/html") and endpoint not in FRAGMENTS:
            for who, screen, audited in visitors:
                found += faults_of(devices[who, screen], path, screen, audited)
    assert found == []
