"""A season's table: each player's best events, added up."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from league.competition.history import EventRecord
from league.competition.points import total
from skull_engine.verdict import places_by


@dataclass(frozen=True)
class SeasonRules:
    best_events: int | None = None  # None counts them all
    rank_points: tuple[Fraction, ...] = ()  # with none, an event is worth its table points
    min_events: int = 0
    casual_games: bool = False  # those that members begin by themselves, each as an event


class Contribution(NamedTuple):
    event: EventRecord
    rank: int
    points: Fraction
    dropped: bool = False


class SeasonRow(NamedTuple):
    player: int
    rank: int | None  # None in a closed season, for someone who came too seldom
    points: Fraction
    contributions: tuple[Contribution, ...]
    short_by: int  # events still needed for the minimum attendance
    climbed: int | None  # ranks since the event before; None for a newcomer


class Chase(NamedTuple):
    """A player's row, and the nearest that is ahead of it or, for the leader, behind it."""

    mine: SeasonRow
    rival: SeasonRow | None
    players: int

    @property
    def gap(self) -> Fraction:
        return abs(self.rival.points - self.mine.points) if self.rival else Fraction()


def chase_of(player: int, table: Sequence[SeasonRow]) -> Chase | None:
    ranked = [row for row in table if row.rank]
    if (mine := next((row for row in ranked if row.player == player), None)) is None:
        return None
    ahead = [row for row in ranked if row.points > mine.points]
    others = [row for row in ranked if row is not mine]
    return Chase(mine, ahead[-1] if ahead else others[0] if others else None, len(ranked))


@lru_cache(maxsize=64)
def season_table(
    events: tuple[EventRecord, ...], rules: SeasonRules, *, closed: bool = False
) -> list[SeasonRow]:
    """Best first. In an open season anyone may still reach the minimum, so all are ranked."""
    earned: dict[int, list[Contribution]] = defaultdict(list)
    for event in events:
        for player, contribution in _contributions(event, rules):
            earned[player].append(contribution)
    counted = {player: _keep_best(each, rules.best_events) for player, each in earned.items()}
    totals = {player: _total(each) for player, each in counted.items()}
    eligible = [p for p in earned if not closed or len(earned[p]) >= rules.min_events]

    def total_before_last(player: int) -> Fraction:
        *earlier, last = earned[player]
        if last.event is not events[-1]:
            return totals[player]
        return _total(_keep_best(earlier, rules.best_events))

    ranks = _ranks({player: totals[player] for player in eligible})
    before = _ranks({p: total_before_last(p) for p in eligible if earned[p][0].event != events[-1]})
    rows = [
        SeasonRow(
            player,
            ranks.get(player),
            totals[player],
            counted[player],
            short_by=max(rules.min_events - len(earned[player]), 0),
            climbed=before[player] - ranks[player] if player in before else None,
        )
        for player in earned
    ]
    return sorted(rows, key=lambda row: (row.rank is None, row.rank or -row.points, row.player))


def _contributions(event: EventRecord, rules: SeasonRules) -> Iterator[tuple[int, Contribution]]:
    """Absentees and the disqualified take no rank. A tie shares the points that it covers."""
    results = event.results
    rows = [row for row in results.standings if row.rank and row.player in results.attendees]
    ranks = places_by([-(row.rank or 0) for row in rows])
    tied = Counter(ranks)
    for row, rank in zip(rows, ranks, strict=True):
        covered = rules.rank_points[rank - 1 :][: tied[rank]]
        points = total(covered) / tied[rank] if rules.rank_points else row.points
        yield row.player, Contribution(event, rank, points)


def _keep_best(earned: Sequence[Contribution], best: int | None) -> tuple[Contribution, ...]:
    if best is None or len(earned) <= best:
        return tuple(earned)
    kept = {each.event for each in sorted(earned, key=lambda c: c.points, reverse=True)[:best]}
    return tuple(each._replace(dropped=each.event not in kept) for each in earned)


def _total(earned: Sequence[Contribution]) -> Fraction:
    return total([each.points for each in earned if not each.dropped])


def _ranks(totals: Mapping[int, Fraction]) -> dict[int, int]:
    return dict(zip(totals, places_by(list(totals.values())), strict=True))


class Cut(NamedTuple):
    """How a player stands to the places that lead to a finale."""

    places: int
    is_inside: bool
    margin: Fraction | None  # over the first outside, or to the last inside. None with no such one.
    short_by: int


def cut_for(player: int, table: Sequence[SeasonRow], places: int) -> Cut | None:
    ranked = [row for row in table if row.rank]
    if (mine := next((row for row in ranked if row.player == player), None)) is None:
        return None
    rivals = [row for row in ranked if row is not mine][places - 1 : places]
    margin = mine.points - rivals[0].points if rivals else None
    is_inside = margin is None or margin > 0
    return Cut(places, is_inside, margin and abs(margin), mine.short_by)
