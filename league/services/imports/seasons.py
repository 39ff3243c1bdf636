"""The seasons that imported nights fall in."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby, pairwise
from typing import NamedTuple

from league.db.models import Season
from league.exchange.records import Night


class GridSeason(NamedTuple):
    extended: Season | None  # or else a new one
    game: str
    first_day: date
    last_day: date
    name: str = ""


def season_of(night: Night, seasons: Sequence[Season]) -> Season | None:
    """Of those that would take it, a closed one first, since that one refuses it."""
    general = (s for s in seasons if s.is_for_all and s.game == night.game and s.covers(night.day))
    return min(general, key=lambda s: not s.closed_at, default=None) if night.in_season else None


def seasons_needed(grid: Sequence[Night], seasons: Sequence[Season]) -> list[GridSeason]:
    """A grid is a season: it makes one, and stretches it as the grid grows from week to week.

    So is each tab that is named as a season, unless their dates overlap.
    """
    wanted = []
    for game in dict.fromkeys(night.game for night in grid):
        nights = sorted((night for night in grid if night.game == game), key=lambda n: n.day)
        tabs = [list(tab) for _name, tab in groupby(nights, lambda night: night.season)]
        apart = len(tabs) == len({n.season for n in nights}) and all(
            a[-1].day < b[0].day for a, b in pairwise(tabs)
        )
        wanted += [_season_for(tab, seasons) for tab in (tabs if apart else [nights])]
    found = [each for each in wanted if each]
    return list({each.extended or each: each for each in found}.values())  # each is stretched once


def _season_for(nights: Sequence[Night], seasons: Sequence[Season]) -> GridSeason | None:
    if all(season_of(night, seasons) for night in nights):
        return None
    game, first, last = nights[0].game, nights[0].day, nights[-1].day
    general = (season for season in seasons if season.is_for_all and season.game == game)
    match [s for s in general if s.first_day <= last and first <= s.last_day]:
        case []:
            one_tab = len({night.season for night in nights}) == 1
            return GridSeason(None, game, first, last, nights[0].season if one_tab else "")
        case [own] if own.import_id and not own.closed_at:
            return GridSeason(own, game, min(first, own.first_day), max(last, own.last_day))
    return None
