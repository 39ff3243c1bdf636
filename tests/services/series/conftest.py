from datetime import UTC, date, datetime

import pytest

from tests.leagues import League

MONDAY = datetime(2026, 3, 2, 11, 0, tzinfo=UTC)


@pytest.fixture
def league(club, tmp_path):
    return League(club, tmp_path, MONDAY)


@pytest.fixture
def thursdays(league):
    return league.series(first_day=date(2026, 3, 5))
