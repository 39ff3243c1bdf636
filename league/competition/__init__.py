"""Seating, points, standings and ratings, as pure functions that know no particular game.

The function `standings` is imported from the module of that name, which it would otherwise hide.
"""

from league.competition.career import Career
from league.competition.format import Finals, Format, Method, Preference, Stage
from league.competition.history import EventRecord, History
from league.competition.outlook import Outlook, Prospect
from league.competition.points import (
    Criterion,
    Finish,
    Scoring,
    System,
    points_by_place,
    table_points,
)
from league.competition.ratings import Duel, Elo, Rating, duels
from league.competition.results import Results, TableResult
from league.competition.seasons import SeasonRow, SeasonRules, season_table
from league.competition.seating import (
    SeatingError,
    TableLimits,
    compromises,
    plan_rotation,
    seat_at_random,
    seat_by_rating,
    seat_round,
    table_sizes,
)
from league.competition.standings import PlayedTable, Standing

__all__ = [
    "Career",
    "Criterion",
    "Duel",
    "Elo",
    "EventRecord",
    "Finals",
    "Finish",
    "Format",
    "History",
    "Method",
    "Outlook",
    "PlayedTable",
    "Preference",
    "Prospect",
    "Rating",
    "Results",
    "Scoring",
    "SeasonRow",
    "SeasonRules",
    "SeatingError",
    "Stage",
    "Standing",
    "System",
    "TableLimits",
    "TableResult",
    "compromises",
    "duels",
    "plan_rotation",
    "points_by_place",
    "season_table",
    "seat_at_random",
    "seat_by_rating",
    "seat_round",
    "table_points",
    "table_sizes",
]
