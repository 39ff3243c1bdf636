"""Ranks an event's players on their games, and says how each tie fell."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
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


@dataclass(slots=True)
class _Tally:
    """A standing, while it is being worked out."""

    player: int = 0
    scores: list[Score] = field(default_factory=list)
    met: list[tuple[Finish, Finish]] = field(default_factory=list)  # their own, and an opponent's
    points: Fraction = _NOTHING
    wins: int = 0
    strength: Fraction = _NOTHING
    head_to_head: int = 0
    ahead_on: Criterion | None = None

    @property
    def points_per_game(self) -> Fraction:
        return total([score.points for score in self.scores], shared_by=len(self.scores))

    def balance_against(self, players: Collection[int]) -> int:
        places = [(mine.place, other.place) for mine, other in self.met if other.player in players]
        return sum((mine < other) - (mine > other) for mine, other in places)

    def standing(self, rank: int | None) -> Standing:
        merits = self.points, self.wins, self.strength, self.head_to_head
        return Standing(self.player, tuple(self.scores), *merits, rank, self.ahead_on)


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
    tallies = defaultdict[int, _Tally](_Tally)
    for table in tables:
        for finish, points in zip(
            table.finishes, table_points(table.finishes, scoring), strict=True
        ):
            tally = tallies[finish.player]
            tally.scores.append(Score(table.round, finish.place, finish.won, points))
            tally.met += [(finish, other) for other in table.finishes if other is not finish]
    means, unit = _over_one_denominator([tally.points_per_game for tally in tallies.values()])
    per_game = dict(zip(tallies, means, strict=True))

    entered = {player: tallies[player] for player in players}
    for player, tally in entered.items():
        tally.scores = _drop_all_but_best(tally.scores, best_games)
        counted = [score for score in tally.scores if not score.dropped]
        extra = (extra_points or {}).get(player, _NOTHING)
        tally.player, tally.wins = player, sum(score.won for score in counted)
        tally.points = total([extra, *(score.points for score in counted)])
        opposition = sum(per_game[other.player] for _mine, other in tally.met)
        tally.strength = Fraction(opposition, unit * len(tally.met) or 1)

    barred = set(disqualified)
    ranked: list[Standing] = []
    for level in _split([t for t in entered.values() if t.player not in barred], scoring.order):
        rank = len(ranked) + 1
        ranked += [tally.standing(rank) for tally in level]
    return ranked + [tally.standing(None) for tally in entered.values() if tally.player in barred]


def _split(
    rows: list[_Tally], criteria: Sequence[Criterion], *, tied: bool = False
) -> list[list[_Tally]]:
    """The groups that no criterion can part, best first."""
    if len(rows) < 2 or not criteria:
        return [rows]
    criterion = criteria[0]
    if criterion is Criterion.HEAD_TO_HEAD:
        among = {row.player for row in rows}
        for row in rows:
            row.head_to_head = row.balance_against(among)
    groups = defaultdict[int, list[_Tally]](list)
    merits, _unit = _over_one_denominator([getattr(row, criterion) for row in rows])
    for merit, row in zip(merits, rows, strict=True):
        groups[merit].append(row)
    levels: list[list[_Tally]] = []
    for merit in sorted(groups, reverse=True):
        for row in levels[-1] if tied and levels else ():
            row.ahead_on = criterion
        levels += _split(groups[merit], criteria[1:], tied=True)
    return levels


def _over_one_denominator(values: Sequence[Fraction]) -> tuple[list[int], int]:
    """Whole numbers add and sort far quicker than fractions."""
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*{bottom for _top, bottom in ratios})
    return [top * (common // bottom) for top, bottom in ratios], common


def _drop_all_but_best(scores: list[Score], best: int | None) -> list[Score]:
    if best is None:
        return scores
    kept = sorted(scores, key=lambda score: (score.points, score.won), reverse=True)[:best]
    return [score._replace(dropped=score not in kept) for score in scores]
