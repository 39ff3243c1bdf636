"""Every page of the demo is accessible and fits the screen. Set SCREENSHOTS to keep pictures."""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from e2e.organiser import Organiser
from e2e.server import serving

AXE, ONLY_VIOLATIONS = Axe(), {"resultTypes": ["violations"]}
TONIGHT, A_CUP, A_PIRATE_NIGHT = 31, 30, 1


@pytest.fixture
def server(tmp_path):
    with serving("demo", tmp_path) as running:
        yield running
    assert list(tmp_path.iterdir()) == [], "the demo touched the real data folder"


def link(page, path, part):
    page.goto(path)
    return page.locator(f"main a[href*='{part}']").first.get_attribute("href")


def faults_of(page, path, label, audited):
    status = page.goto(path).status
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{label}{path.replace('/', '-')}.png"), full_page=True)
    violations = AXE.run(page, options=ONLY_VIOLATIONS).response["violations"] if audited else []
    faults = [
        (v["id"], v["nodes"][0]["html"])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]
    faults += ["error page"] * (status != 200)
    width = page.evaluate("() => document.documentElement.scrollWidth")
    faults += ["scrolls sideways"] * (width > page.viewport_size["width"])
    return [(label, path, fault) for fault in faults]


def test_every_page(open_page, server):
    password = server.printed.split("Password: ")[1].split()[0]
    laptop = Organiser(open_page())
    laptop.page.goto("/sign-in")
    laptop.sign_in(name="organiser", password=password)
    laptop.sees("Open the desk")
    page, tonight = laptop.page, f"/events/{TONIGHT}"
    playing = link(page, f"{tonight}/desk", "/entry").removesuffix("/entry")
    played = [
        link(page, f"/events/{event}/tables", "/tables/") for event in (A_CUP, A_PIRATE_NIGHT)
    ]
    page.goto(f"{tonight}/phones")
    room = page.locator("#room-link").inner_text().removeprefix(server.address)
    page.goto(f"{room}/{playing.split('/')[-1]}")
    seated = page.locator("#pad .name").all_text_contents()
    page.goto(room)
    page.get_by_role("button", name=seated[0]).click()
    laptop.follow("Keep the score")
    laptop.type_keys("1w 1w")
    laptop.press("Hand in")
    laptop.sees("You sent this sheet")
    public = [
        room,
        "/",
        "/events",
        "/sign-in",
        tonight,
        f"{tonight}/tables",
        f"/events/{A_CUP}",
        playing,
    ]
    public += [*played, "/ratings/skull", "/rules/skull", "/rules/skull_king", "/scoring"]
    public += ["/seasons", "/seasons/1", "/seasons/2/events", "/players", "/players/5/skull"]
    public += ["/players/5/skull_king", "/players/5/skull/games"]
    staff = ["/account", "/staff", "/club", "/events/new", f"{tonight}/desk", f"{tonight}/settings"]
    staff += ["/seasons/2/settings", "/lone-game/skull_king", "/players/5/manage"]
    staff += ["/import", "/export", "/backups", "/log"]
    staff += [f"{tonight}/players", link(page, f"{tonight}/players", "/players/")]
    staff += [link(page, f"{tonight}/desk", "/seating/"), f"{played[0]}/versions/1"]
    staff += [f"{tonight}/phones", f"{tonight}/me", f"{playing}/phone", f"{playing}/submissions"]
    staff += [f"{table}/{form}" for table in (playing, played[1]) for form in ("entry", "places")]

    in_french = {"phone": True, "locale": "fr", "color_scheme": "dark"}
    staff_phone = open_page(**in_french, storage_state=page.context.storage_state())
    big_screens = [f"{tonight}/projector", f"{tonight}/print/rounds/2/sheets"]
    # Every page must fit both screens. The audit is slow, so each has it on the one it is made for.
    visits = [
        ("laptop", page, staff + big_screens, True),
        ("laptop", page, public, False),
        ("phone", open_page(**in_french), public, True),
        ("phone", staff_phone, staff, False),
    ]
    found = [
        fault
        for label, device, paths, audited in visits
        for path in paths
        for fault in faults_of(device, path, label, audited)
    ]
    assert found == []
