"""The seasons that imported nights fall in."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from league.db.models import Season
from league.exchange.records import Night


class GridSeason(NamedTuple):
    extended: Season | None  # or else a new one
    game: str
    first_day: date
    last_day: date


def season_of(night: Night, seasons: Sequence[Season]) -> Season | None:
    covering = (
        s for s in seasons if night.in_season and s.game == night.game and s.covers(night.day)
    )
    return next(covering, None)


def season_needed(grid: Sequence[Night], seasons: Sequence[Season]) -> GridSeason | None:
    """A grid is a season: it makes one, and stretches it as the grid grows from week to week."""
    if all(season_of(night, seasons) for night in grid):
        return None
    game, first, last = grid[0].game, min(n.day for n in grid), max(n.day for n in grid)
    match [s for s in seasons if s.game == game and s.first_day <= last and first <= s.last_day]:
        case []:
            return GridSeason(None, game, first, last)
        case [own] if own.import_id and not own.closed_at:
            return GridSeason(own, game, min(first, own.first_day), max(last, own.last_day))
    return None
