import socket
from contextlib import closing

import pytest
from click.testing import CliRunner

from league.cli import main
from league.installation import Installation
from league.services.accounts import sign_in
from tests.club import Club


@pytest.fixture
def league(tmp_path):
    def run(*arguments, typed=None, **environment):
        settings = {"LANGUAGE": "en", "LEAGUE_DATA": str(tmp_path), "LEAGUE_DATABASE_URL": None}
        return CliRunner().invoke(
            main, arguments, typed, settings | environment, catch_exceptions=False
        )

    return run


def test_a_lost_password_is_reset(league, tmp_path):
    assert "no account yet" in league("reset-password", "olive").stderr
    with closing(Installation(tmp_path).open_database()) as database:
        Club.found(database)
        assert "There are: Olive and Sam" in league("reset-password", "Oliver").stderr
        assert league("reset-password", "olive", typed="brand new one\n" * 2).exit_code == 0
        assert Club(database).ask(sign_in, "Olive", "brand new one").name == "Olive"


def test_a_port_in_use_is_named(league):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = league("serve", "--port", str(port))
    assert (result.exit_code, f"Port {port} cannot be used" in result.stderr) == (1, True)


def test_a_damaged_database_is_named(league, tmp_path):
    (tmp_path / "league.sqlite3").write_text("This is not a database. " * 10)
    result = league("reset-password", "Olive")
    assert (result.exit_code, "not a database" in result.stderr) == (1, True)


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = Installation(tmp_path).secret_key()
    assert (len(key), Installation(tmp_path).secret_key()) == (64, key)
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0
