"""Settings for every test: those in tests/ and e2e/, and the examples in docstrings and docs/."""

import gc
import shutil
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from league.carriers import posting
from league.services.club import accounts
from league.web.plumbing import chance
from tests.postgresql import find_programs
from tests.stand_in import NOWHERE, route_to, standing_in

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=25)

pytest.register_assert_rewrite("tests.services.random_nights")
gc.set_threshold(50_000)  # by default, much of a run goes on looking for garbage


@pytest.fixture(autouse=True)
def seeded_draws(monkeypatch):
    monkeypatch.setattr(chance, "source", Random(0))


@pytest.fixture(autouse=True)
def cheap_passwords(monkeypatch):
    """A hash names its own cost. Servers, and the clubs kept from releases, have the real one."""
    monkeypatch.setattr(accounts, "_HASH", "scrypt:256:8:1")


@pytest.fixture(autouse=True)
def no_real_service(monkeypatch):
    monkeypatch.setattr(posting, "route", route_to(NOWHERE))


@pytest.fixture
def stand_in(monkeypatch, no_real_service):
    with standing_in() as server:
        monkeypatch.setattr(posting, "route", route_to(server.address))
        yield server


@pytest.fixture(scope="session")
def exhaustive(pytestconfig):
    """For a test that always runs, and goes further with --exhaustive."""
    return pytestconfig.getoption("exhaustive")


@pytest.fixture(scope="session")
def program(pytestconfig):
    """Finds a server that a test needs. Without it, the test is skipped, except in CI."""

    def found(name):
        if path := shutil.which(name):
            return path
        give_up = pytest.fail if pytestconfig.getoption("require_servers") else pytest.skip
        return give_up(f"{name} is not installed")

    return found


def pytest_addoption(parser):
    parser.addoption("--exhaustive", action="store_true", help="add the long runs, as CI does")
    parser.addoption(
        "--require-servers", action="store_true", help="fail without PostgreSQL, Caddy or rclone"
    )
    parser.addoption("--kills", type=int, help="how often the crash test kills the server")


def pytest_configure(config):
    settings.load_profile("seeded" if config.getoption("exhaustive") else "quick")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("exhaustive"):
        config.hook.pytest_deselected(items=[item for item in items if _is_exhaustive(item)])
        items[:] = [item for item in items if not _is_exhaustive(item)]
    items.sort(key=_turn)


def _turn(item):
    """The long runs start early, so that no worker is left with one at the end.

    Browsers come last, since Playwright keeps an event loop running in its worker.
    """
    is_long = _is_exhaustive(item) and "postgresql" not in item.name
    return "browser" in item.fixturenames, not is_long


def _is_exhaustive(item):
    return item.get_closest_marker("exhaustive") is not None


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("exhaustive"):
        terminalreporter.write_line("The long runs were left out. --exhaustive adds them.")
    if find_programs() is None:
        terminalreporter.write_line(
            "PostgreSQL is not installed, so the service and migration tests ran on SQLite alone."
        )
