"""Ranks an event's players on their games, and says how each tie fell."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from itertools import groupby, permutations
from math import lcm
from typing import NamedTuple

from league.competition.format import Stage
from league.competition.points import Criterion, Finish, Scoring, table_points, total

_NOTHING = Fraction(0)


class PlayedTable(NamedTuple):
    round: int
    finishes: Sequence[Finish]


class Score(NamedTuple):
    """One game of one player's. In open play, all but their best few are dropped."""

    round: int
    place: int
    won: bool
    points: Fraction
    dropped: bool = False


class FinalsTieBreak(StrEnum):
    QUALIFYING = "qualifying"
    LOT = "lot"


@dataclass(frozen=True)
class Standing:
    player: int
    scores: tuple[Score, ...]
    points: Fraction
    wins: int
    strength: Fraction
    head_to_head: int = 0  # among those who were still tied when it was counted
    rank: int | None = None  # None when disqualified
    ahead_on: Criterion | FinalsTieBreak | None = None  # of the next player, who was tied
    reached: Stage = Stage.REGULAR


def standings(
    players: Iterable[int],
    tables: Sequence[PlayedTable],
    scoring: Scoring,
    *,
    extra_points: Mapping[int, Fraction] | None = None,
    best_games: int | None = None,
    disqualified: Iterable[int] = (),
) -> list[Standing]:
    """Best first. Players who stay level share a rank, and keep the order in which they came."""
    scores: dict[int, list[Score]] = defaultdict(list)
    opponents: dict[int, list[int]] = defaultdict(list)
    times_ahead: Counter[tuple[int, int]] = Counter()
    for table in tables:
        for finish, points in zip(
            table.finishes, table_points(table.finishes, scoring), strict=True
        ):
            scores[finish.player].append(Score(table.round, finish.place, finish.won, points))
        for one, other in permutations(table.finishes, 2):
            opponents[one.player].append(other.player)
            if one.place < other.place:
                times_ahead[one.player, other.player] += 1
    per_game = {player: _mean([s.points for s in games]) for player, games in scores.items()}

    def tally(player: int) -> Standing:
        games = _drop_all_but_best(scores[player], best_games)
        counted = [score for score in games if not score.dropped]
        extra = (extra_points or {}).get(player, _NOTHING)
        return Standing(
            player,
            games,
            points=total([extra, *(score.points for score in counted)]),
            wins=sum(score.won for score in counted),
            strength=_mean([per_game[opponent] for opponent in opponents[player]]),
        )

    barred = set(disqualified)
    rows = [tally(player) for player in players]
    ranked: list[Standing] = []
    for level in _split([r for r in rows if r.player not in barred], scoring.order, times_ahead):
        rank = len(ranked) + 1
        ranked += [replace(row, rank=rank) for row in level]
    return ranked + [row for row in rows if row.player in barred]


def _split(
    rows: list[Standing],
    criteria: Sequence[Criterion],
    times_ahead: Counter[tuple[int, int]],
    *,
    tied: bool = False,
) -> Iterator[list[Standing]]:
    """Yields the groups that no criterion can part, best first."""
    if len(rows) < 2 or not criteria:
        yield rows
        return
    criterion = criteria[0]
    if criterion is Criterion.HEAD_TO_HEAD:
        rows = [replace(row, head_to_head=_balance(row, rows, times_ahead)) for row in rows]

    values = [getattr(row, criterion) for row in rows]
    common = lcm(*(value.denominator for value in values))

    def merit(row: Standing) -> int:
        """On a common denominator, since whole numbers sort far quicker than fractions."""
        value = getattr(row, criterion)
        return int(value.numerator * (common // value.denominator))

    groups = [list(group) for _, group in groupby(sorted(rows, key=merit, reverse=True), merit)]
    for group in groups:
        *upper, lowest = _split(group, criteria[1:], times_ahead, tied=True)
        yield from upper
        if tied and group is not groups[-1]:
            lowest = [replace(row, ahead_on=criterion) for row in lowest]
        yield lowest


def _balance(row: Standing, tied: list[Standing], times_ahead: Counter[tuple[int, int]]) -> int:
    if not row.scores:  # before the first result, the whole field is tied
        return 0
    me = row.player
    return sum(times_ahead[me, other.player] - times_ahead[other.player, me] for other in tied)


def _drop_all_but_best(scores: list[Score], best: int | None) -> tuple[Score, ...]:
    if best is None:
        return tuple(scores)
    kept = sorted(scores, key=lambda score: (score.points, score.won), reverse=True)[:best]
    return tuple(score._replace(dropped=score not in kept) for score in scores)


def _mean(values: list[Fraction]) -> Fraction:
    return total(values, shared_by=len(values) or 1)
