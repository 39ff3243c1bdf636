import os
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from e2e.chromium import find_chromium
from e2e.old_browsers import WITHOUT_THEM
from e2e.organiser import Organiser
from e2e.room import Room
from e2e.server import HOST, serving
from league.db import Database
from tests.club import Club

FIREFOX = os.environ.get("FIREFOX")  # the path of one, to use in place of Chromium
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

SWITCHED_OFF = [
    # Work for each window and each page that no test sees.
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    # From Playwright's own list, which this one replaces.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "ThirdPartyStoragePartitioning",
]

PATIENCE_MS = 60_000  # four browsers may share two slow cores
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with (
        sync_playwright() as playwright,
        (firefox if FIREFOX else chromium)(playwright) as launched,
    ):
        yield launched


def chromium(playwright):
    program = find_chromium(playwright)
    assert program, "No Chromium was found. scripts/test installs one."
    arguments = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
        "--no-proxy-server",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        f"--disable-features={','.join(SWITCHED_OFF)}",
    ]
    return playwright.chromium.launch(executable_path=program, args=arguments)


def firefox(playwright):
    """An ordinary Firefox, and not Playwright's own build."""
    settings = {"network.dns.localDomains": HOST, "network.proxy.type": 0}
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs=settings
    )


@pytest.fixture
def server(tmp_path):
    with serving("serve", tmp_path) as running:
        yield running


@pytest.fixture
def open_page(browser, server):
    """Each page is a device of its own. A script error or a blocked resource fails the test."""
    contexts, errors = [], []

    def opened(*, phone=False, locale="en-GB", **options):
        device = PHONE if phone else LAPTOP
        contexts.append(
            browser.new_context(base_url=server.address, locale=locale, **device, **options)
        )
        contexts[-1].set_default_timeout(PATIENCE_MS)
        contexts[-1].add_init_script("window.print = () => { window.askedToPrint = true }")
        contexts[-1].add_init_script(WITHOUT_THEM)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def organiser(open_page, server):
    """At the new-event form of a new club, on a laptop."""
    organiser = Organiser(open_page())
    organiser.claim_club(server.setup_path)
    return organiser


@pytest.fixture
def club(server, tmp_path):
    """The server's own database, with its staff."""
    with closing(Database(f"sqlite:///{tmp_path}/league.sqlite3")) as database:
        Club.found(database)
        yield Club(database)


@pytest.fixture
def room(club, open_page):
    return Room(club, open_page)
