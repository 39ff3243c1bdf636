"""A season's events, and the table that they add up to."""

from sqlalchemy.orm import Session

from league.competition.history import EventRecord
from league.competition.seasons import SeasonRow, season_table
from league.db.models import Season
from league.services.standings.history import game_history


def season_events(session: Session, season: Season) -> list[EventRecord]:
    every = game_history(session, season.game).events.values()
    return [event for event in every if season.takes(event)]


def table_of(session: Session, season: Season, *, as_if_closed: bool = False) -> list[SeasonRow]:
    """An event counts once it is finished."""
    finished = tuple(event for event in season_events(session, season) if event.finished)
    return season_table(finished, season.rules, closed=as_if_closed or bool(season.closed_at))


def champions(session: Session, season: Season) -> list[int]:
    """Or those who would be, if it closed now."""
    return [row.player for row in table_of(session, season, as_if_closed=True) if row.rank == 1]
