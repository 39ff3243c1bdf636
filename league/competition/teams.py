"""Teams and categories. Both are read off the players' own standings, and change nothing there."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from league.competition.points import total
from league.competition.results import Results
from league.competition.standings import Standing
from skull_engine.verdict import places_by


class TeamRow(NamedTuple):
    rank: int
    team: str
    points: Fraction
    counted: list[Standing]
    others: list[Standing]


class SidePrize(NamedTuple):
    category: str
    leaders: list[Standing]  # several, if they share a rank


def team_standings(results: Results) -> list[TeamRow]:
    """A team has the points that its best few won before any finals. Equal teams share a rank."""
    members: dict[str, list[Standing]] = defaultdict(list)
    for row in sorted(_competing(results), key=lambda row: -row.points):
        if team := results.teams.get(row.player):
            members[team].append(row)
    best = results.format.team_size
    points = {team: total([row.points for row in rows[:best]]) for team, rows in members.items()}
    teams = sorted(members, key=lambda team: (-points[team], team))
    return [
        TeamRow(rank, team, points[team], members[team][:best], members[team][best:])
        for rank, team in zip(places_by([points[team] for team in teams]), teams, strict=True)
    ]


def side_prizes(results: Results) -> list[SidePrize]:
    """The best ranked of each category, finals included."""
    leaders: dict[str, list[Standing]] = defaultdict(list)
    for row in _competing(results):
        for category in results.categories.get(row.player, ()):
            if all(row.rank == other.rank for other in leaders[category]):
                leaders[category].append(row)
    return [SidePrize(category, leaders[category]) for category in sorted(leaders)]


def _competing(results: Results) -> list[Standing]:
    if not (results.teams or results.categories):
        return []
    return [row for row in results.standings if row.rank and row.player in results.attendees]
