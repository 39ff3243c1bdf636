from datetime import UTC, datetime, timedelta

import pytest

from league.services.club.settings import the_club
from tests.web.conftest import Browser


@pytest.fixture
def link(club):
    return f"/members/{club.ask(the_club).members_token}"


@pytest.fixture
def member(app, link):
    def with_name(name, **more):
        browser = Browser(app)
        assert browser.post(link, name=name, **more).location == "/me"
        return browser

    return with_name


@pytest.fixture
def past(club):
    """The club knows A to F."""
    return club.played("ABCDEF")


@pytest.fixture
def coming(club, past):
    day = datetime.now(UTC).date() + timedelta(days=7)
    return club.night("", name="Next week", day=day, counts={"capacity": 2, "venue": "The Anchor"})
