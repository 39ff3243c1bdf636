"""Settings for every test: those in tests/ and e2e/, and the examples in docstrings and docs/."""

from random import Random

import pytest
from hypothesis import HealthCheck, settings

from league.web.plumbing import chance
from tests.postgresql import find_programs

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def seeded_draws(monkeypatch):
    monkeypatch.setattr(chance, "source", Random(0))


def pytest_addoption(parser):
    parser.addoption(
        "--require-postgresql", action="store_true", help="fail if PostgreSQL is not installed"
    )
    parser.addoption(
        "--kills", type=int, default=3, help="how often the crash test kills the server"
    )


def pytest_terminal_summary(terminalreporter):
    if find_programs() is None:
        terminalreporter.write_line(
            "PostgreSQL is not installed, so the service and migration tests ran on SQLite alone."
        )
