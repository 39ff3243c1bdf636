"""Real `league serve` processes on the test's database: one on SQLite, two on PostgreSQL."""

from contextlib import ExitStack, closing

import pytest

from e2e.client import Client
from e2e.server import serving
from tests.club import PASSWORD


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(club, tmp_path_factory, cleanup):
    """Each process has a folder of its own, so that they share the database and nothing else."""

    def started(**settings):
        shared = {
            "LEAGUE_DATABASE_URL": club.database.engine.url.render_as_string(),
            "LEAGUE_SECRET_KEY": "a key for tests",
        }
        return cleanup.enter_context(
            serving("serve", tmp_path_factory.mktemp("data"), **shared, **settings)
        )

    return started


@pytest.fixture
def connect(cleanup):
    def connected(server, like=None, name=None):
        client = cleanup.enter_context(closing(Client(server.port, like)))
        if name:
            assert client.submit("/sign-in", name=name, password=PASSWORD).status == 302
        return client

    return connected
