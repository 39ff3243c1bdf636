import shutil
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import pytest
from sqlalchemy import URL, create_engine

from league.db import Database
from tests import postgresql
from tests.club import Club

TESTS = Path(__file__).parent
ON_BOTH = "test_watching", "test_races", "test_crashes", "test_odd_addresses"
# Where the databases differ most. The rest meet PostgreSQL only with --exhaustive.
ALWAYS_ON_BOTH = "test_database", "test_migrations", "test_races"


class SqliteFiles:
    def __init__(self, folder):
        self.folder, self.numbers = folder, count()

    def create(self, copy_of=None):
        path = self.folder / f"{next(self.numbers)}.sqlite3"
        if copy_of:
            shutil.copy(copy_of.database, path)
        return URL.create("sqlite", database=str(path))


class PostgresqlDatabases:
    def __init__(self, url):
        self.url, self.numbers = url, count()

    def create(self, copy_of=None):
        name = f"club_{next(self.numbers)}"
        engine = create_engine(self.url, isolation_level="AUTOCOMMIT")
        with engine.connect() as connection:
            template = copy_of.database if copy_of else "template0"
            connection.exec_driver_sql(f"CREATE DATABASE {name} TEMPLATE {template}")
        engine.dispose()
        return self.url.set(database=name)


def pytest_generate_tests(metafunc):
    """Services, migrations and races run on both databases; pages need only one."""
    if "backend" in metafunc.fixturenames:
        wanted = postgresql.find_programs() or metafunc.config.getoption("require_postgresql")
        path = metafunc.definition.path
        both = wanted and (
            {"services", "db"} & set(path.relative_to(TESTS).parts) or path.stem in ON_BOTH
        )
        marks = [] if path.stem in ALWAYS_ON_BOTH else [pytest.mark.exhaustive]
        second = [pytest.param("postgresql", marks=marks)] if both else []
        metafunc.parametrize("backend", ["sqlite", *second])


@pytest.fixture(scope="session")
def sqlite_databases(tmp_path_factory):
    return SqliteFiles(tmp_path_factory.mktemp("sqlite"))


@pytest.fixture(scope="session")
def postgresql_databases():
    with postgresql.running_server() as url:
        yield PostgresqlDatabases(url)


@pytest.fixture
def databases(backend, request):
    return request.getfixturevalue(f"{backend}_databases")


@pytest.fixture(scope="session")
def templates():
    return {}


@pytest.fixture
def new_club(databases, templates):
    """Opens a migrated club that has its staff, copied from one made once."""
    if databases not in templates:
        templates[databases] = databases.create()
        with closing(Database(templates[databases])) as database:
            Club.found(database)

    @contextmanager
    def opened():
        with closing(Database(databases.create(copy_of=templates[databases]))) as database:
            yield Club(database)

    return opened


@pytest.fixture
def club(new_club):
    with new_club() as club:
        yield club
