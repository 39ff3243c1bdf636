from dataclasses import replace
from datetime import UTC, datetime

import pytest

from league.db.models import Event
from league.services.events import lifecycle
from tests.club import NOW
from tests.post_office import PostOffice

NOON = datetime(2026, 3, 10, 11, 0, tzinfo=UTC)  # in Paris, four days before the night


@pytest.fixture
def office(app, club, stand_in):
    """At 21:00, on the night."""
    return PostOffice(app, club, stand_in, NOW)


@pytest.fixture
def ahead(office):
    """A night with two places, of which members A, B and C have heard nothing yet."""
    office.now = NOON
    for name in "ABC":
        office.member(name)
    return office.club.night("", counts={"capacity": 2, "venue": "Olive’s flat"})


def change(office, night, **changes):
    event = office.club.ask(lambda session: session.get(Event, night.id))
    settings = replace(lifecycle.Settings.of(event), **changes)
    office.do(lifecycle.change_settings, night.id, settings, event.settings_version)
