import pytest
from click.testing import CliRunner

from league.cli import main


@pytest.fixture
def league(tmp_path):
    def run(*arguments, typed=None, **environment):
        settings = {"LANGUAGE": "en", "LEAGUE_DATA": str(tmp_path), "LEAGUE_DATABASE_URL": None}
        return CliRunner().invoke(
            main, list(map(str, arguments)), typed, settings | environment, catch_exceptions=False
        )

    return run
