"""Ranks an event's players on their games, and says how each tie fell."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cache
from itertools import chain, compress
from math import lcm
from typing import NamedTuple

from league.competition.format import Stage
from league.competition.points import Criterion, Finish, Scoring, table_points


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
    """A standing while it is being worked out, in whole numbers, which are far quicker.

    Everyone's points have one denominator, and so have their strengths.
    """

    player: int = 0
    scores: list[Score] = field(default_factory=list)
    tables: list[Sequence[Finish]] = field(default_factory=list)  # one for each score
    earned: list[int] = field(default_factory=list)  # likewise
    points: int = 0
    wins: int = 0
    opponents: int = 0
    strength: int = 0
    head_to_head: int = 0
    ahead_on: Criterion | None = None

    def balance_against(self, players: Collection[int]) -> int:
        return sum(
            (mine.place < other.place) - (mine.place > other.place)
            for mine, table in zip(self.scores, self.tables, strict=True)
            for other in table
            if other.player in players
        )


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
    extra = {player: Fraction(points) for player, points in (extra_points or {}).items()}
    shares = [table_points(table.finishes, scoring) for table in tables]
    unit = lcm(*{points.denominator for points in chain(extra.values(), *shares)})
    tallies = defaultdict[int, _Tally](_Tally)
    for table, shared in zip(tables, shares, strict=True):
        for finish, points in zip(table.finishes, shared, strict=True):
            tally = tallies[finish.player]
            tally.scores.append(Score(table.round, finish.place, finish.won, points))
            tally.tables.append(table.finishes)
            tally.earned.append(points.numerator * unit // points.denominator)
            tally.wins += finish.won
    strength_unit = unit * _add_strengths(tallies, tables)

    entered = {player: tallies[player] for player in players}
    for player, tally in entered.items():
        if best_games is not None:
            _drop_all_but_best(tally, best_games)
        tally.player = player
        tally.points = sum(tally.earned) + (int(extra[player] * unit) if player in extra else 0)

    fraction = cache(Fraction)

    def standing(tally: _Tally, rank: int | None) -> Standing:
        points, strength = fraction(tally.points, unit), fraction(tally.strength, strength_unit)
        merits = points, tally.wins, strength, tally.head_to_head
        return Standing(tally.player, tuple(tally.scores), *merits, rank, tally.ahead_on)

    barred = set(disqualified)
    ranked: list[Standing] = []
    for level in _split([t for t in entered.values() if t.player not in barred], scoring.order):
        rank = len(ranked) + 1
        ranked += [standing(tally, rank) for tally in level]
    return ranked + [standing(tally, None) for tally in entered.values() if tally.player in barred]


def _add_strengths(tallies: Mapping[int, _Tally], tables: Sequence[PlayedTable]) -> int:
    """The mean of the opponents' points per game, times the number that this returns."""
    games = lcm(*{len(tally.earned) for tally in tallies.values()})
    per_game = {player: sum(t.earned) * games // len(t.earned) for player, t in tallies.items()}
    for finishes in (table.finishes for table in tables):
        together = sum([per_game[finish.player] for finish in finishes])
        for finish in finishes:
            tally = tallies[finish.player]
            tally.strength += together - per_game[finish.player]
            tally.opponents += len(finishes) - 1
    opponents = lcm(*{tally.opponents or 1 for tally in tallies.values()})
    for tally in tallies.values():
        tally.strength *= opponents // (tally.opponents or 1)
    return games * opponents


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
    for row in rows:
        groups[getattr(row, criterion)].append(row)
    levels: list[list[_Tally]] = []
    for merit in sorted(groups, reverse=True):
        for row in levels[-1] if tied and levels else ():
            row.ahead_on = criterion
        levels += _split(groups[merit], criteria[1:], tied=True)
    return levels


def _drop_all_but_best(tally: _Tally, best: int) -> None:
    kept = sorted(tally.scores, key=lambda score: (score.points, score.won), reverse=True)[:best]
    tally.scores = [score._replace(dropped=score not in kept) for score in tally.scores]
    counted = [not score.dropped for score in tally.scores]
    tally.earned = list(compress(tally.earned, counted))
    tally.wins = sum(score.won for score in compress(tally.scores, counted))
