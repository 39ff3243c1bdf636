"""Places that were typed become venues, and a stored season keeps its friendly games."""

from contextlib import closing

from sqlalchemy import select, text

from league.db import Database
from league.db.migrate import migrate
from league.db.models import Event, Season
from tests.db.older import copy_as_of

ADD_EVENT = """
INSERT INTO events (name, game, day, starts, options, format, scoring, settings_version, revision,
  room_token, request_key, kind, venue)
VALUES (:name, 'skull', '2026-03-14', '19:30:00', '{}', '{}', '{}', 1, 'r', :name, :name, :kind,
  :at)
"""
EVENTS = [("A", "planned", "the anchor"), ("B", "planned", "The Anchor"), ("C", "casual", None)]


def test_venues_and_seasons(club, databases):
    club.season()
    with closing(Database(databases.create())) as database:
        copy_as_of("0014", club.database, database)
        with database.write() as session:
            for name, kind, at in EVENTS:
                session.execute(text(ADD_EVENT), {"name": name, "kind": kind, "at": at})
        migrate(database)
        with database.read() as session:
            events = session.scalars(select(Event).order_by(Event.id)).all()
            assert [each.where for each in events] == ["The Anchor", "The Anchor", None]
            assert events[0].venue is events[1].venue
            assert not events[0].public_place
            assert all(map(session.scalar(select(Season)).takes, events))
