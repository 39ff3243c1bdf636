"""A draft can outlive the standings that it was drawn from."""

import hashlib
from dataclasses import dataclass

from league.competition.format import Method, Stage
from league.competition.results import Results
from league.db.models import Round
from league.services.seating.finals import Difference, line_up_difference


@dataclass(frozen=True)
class Staleness:
    standings: str  # their digest now: publishing with it says that this has been seen
    line_up: Difference | None  # in the finals, unless only the order of the seats would change


def digest(results: Results) -> str:
    """It goes by lots and not by ids, so that merging players leaves it as it is."""
    games = [
        (table.id, [(results.lots.get(each.player), *each[1:]) for each in table.finishes])
        for table in results.games
    ]
    points = [(results.lots[row.player], row.points) for row in results.qualifying if row.points]
    order = [results.lots[player] for player in results.seeding if player in results.attendees]
    return hashlib.sha256(repr((games, points, order)).encode()).hexdigest()[:16]


def staleness(round_: Round, results: Results) -> Staleness | None:
    if not round_.is_draft or round_.drawn_from == (now := digest(results)):
        return None
    if round_.stage is Stage.REGULAR:
        by_points = round_.event.format.method is Method.SWISS and round_.number > 1
        return Staleness(now, None) if by_points and round_.drawn_from else None
    if not round_.has_line_up:
        return None
    tables = results.line_up(round_.stage, round_.absent)
    if tables == round_.seating or [p for table in tables for p in table] == round_.qualified:
        return None
    return Staleness(now, line_up_difference(round_, results))
