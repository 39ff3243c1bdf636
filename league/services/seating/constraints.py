"""What a seating must respect: the game's table sizes, earlier rounds, pins and pairs apart."""

from collections import defaultdict
from itertools import combinations

from league.competition.format import Format
from league.competition.seating import TableLimits, suited_size
from league.db.models import Event
from league.games import GAMES

LARGEST_TEAM_KEPT_APART = 100


def limits_of(event: Event) -> TableLimits:
    room = event.venue.tables if event.venue else None
    return TableLimits(*GAMES[event.game].seat_limits(event.options), room)


def table_size_for(format_: Format, limits: TableLimits, players: int) -> int:
    if format_.has_set_size or not format_.avoids_rematches:
        return format_.table_size
    return suited_size(players, format_.rounds, usual=format_.table_size, limits=limits)


def history_before(event: Event, number: int) -> list[list[list[int]]]:
    return [round_.seating for round_ in event.rounds if round_.number < number]


def pairs_apart(event: Event) -> list[tuple[int, int]]:
    """Those whom the organiser has named, and teammates."""
    named = sorted((pair.player_id, pair.other_id) for pair in event.kept_apart)
    teams = (team for team in teams_of(event).values() if len(team) <= LARGEST_TEAM_KEPT_APART)
    return named + [pair for team in teams for pair in combinations(team, 2)]


def teams_of(event: Event) -> dict[str, list[int]]:
    teams = defaultdict(list)
    for entrant in sorted(event.entrants, key=lambda each: each.player_id):
        if entrant.team:
            teams[entrant.team].append(entrant.player_id)
    return teams


def pins_of(event: Event) -> dict[int, int]:
    return dict(sorted((e.player_id, e.pinned_table) for e in event.entrants if e.pinned_table))
