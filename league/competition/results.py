"""Everything that decides one event's standings, as a plain value."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from league.competition import finals
from league.competition.format import Format, Stage
from league.competition.points import Finish, Scoring
from league.competition.standings import PlayedTable, Standing, standings


class TableResult(NamedTuple):
    id: int
    round: int
    stage: Stage
    number: int
    players: tuple[int, ...]
    voided: bool
    finishes: tuple[Finish, ...]  # empty while it has no result that counts

    @property
    def places(self) -> dict[int, int]:
        return {finish.player: finish.place for finish in self.finishes}


@dataclass(frozen=True)
class Results:
    format: Format
    scoring: Scoring
    lots: Mapping[int, int]  # every entrant's, in the order in which to list those who tie
    regular_rounds: int
    tables: Sequence[TableResult]  # in the order played
    adjustments: Sequence[tuple[int, Fraction]] = ()
    disqualified: Collection[int] = ()
    given_points: Mapping[int, Fraction] = field(default_factory=dict)  # in place of games

    @cached_property
    def games(self) -> list[TableResult]:
        return [table for table in self.tables if table.finishes]

    @cached_property
    def attendees(self) -> frozenset[int]:
        """Being on the list is not enough: it takes a game that counts."""
        return frozenset(self.given_points).union(*(table.players for table in self.games))

    @cached_property
    def standings(self) -> list[Standing]:
        places = {stage: self.stage_places(stage) for stage in (Stage.SEMI, Stage.FINAL)}
        if not any(places.values()):
            return self.qualifying
        return finals.with_finals(self.qualifying, self.seeding, places)

    @cached_property
    def qualifying(self) -> list[Standing]:
        """The standings on the regular rounds alone."""
        extra: dict[int, Fraction] = defaultdict(Fraction, self.given_points)
        for player, points in self.adjustments:
            extra[player] += points
        for player, missed in self.missed_rounds.items():
            if missed:
                extra[player] += missed * self.scoring.missed_round
        return standings(
            self.lots,
            [PlayedTable(t.round, t.finishes) for t in self.games if t.stage is Stage.REGULAR],
            self.scoring,
            extra_points=extra,
            best_games=self.format.best_games if self.format.is_open_play else None,
            disqualified=self.disqualified,
        )

    @property
    def podium(self) -> list[Standing]:
        top = (row for row in self.standings if row.rank and row.rank <= 3)
        return [row for row in top if row.player in self.attendees]

    @property
    def seeding(self) -> list[int]:
        return finals.seeding(self.qualifying, self.lots)

    @property
    def missed_rounds(self) -> dict[int, int]:
        """Rounds with no seat, or at a voided table. Someone who never sat down missed nothing."""
        if self.format.is_open_play:
            return {}
        tables = [table for table in self.tables if table.stage is Stage.REGULAR]
        played = Counter(player for table in tables if not table.voided for player in table.players)
        return {p: self.regular_rounds - played[p] for table in tables for p in table.players}

    def standing_of(self, player: int) -> Standing:
        return next(row for row in self.standings if row.player == player)

    def current_table_of(self, player: int) -> TableResult | None:
        """Their latest, unless it is over and a later round has been seated without them."""
        table = next((each for each in reversed(self.tables) if player in each.players), None)
        if table is None or self.format.is_open_play or table.round == self.tables[-1].round:
            return table
        return None if table.finishes or table.voided else table

    def tables_awaiting(self, player: int) -> list[TableResult]:
        """Their current table, then any earlier one of theirs that still has no result."""
        current = self.current_table_of(player)
        missing = (t for t in reversed(self.tables) if not (t.finishes or t.voided))
        earlier = [table for table in missing if player in table.players and table is not current]
        return [current, *earlier] if current else earlier

    def stage_places(self, stage: Stage) -> dict[int, int]:
        """Each player's place at their semi-final or final, as far as results are in."""
        return {f.player: f.place for t in self.games if t.stage is stage for f in t.finishes}

    def line_up(self, stage: Stage, absent: Collection[int]) -> list[list[int]]:
        semi_places = self.stage_places(Stage.SEMI)
        return finals.line_up(stage, self.seeding, semi_places, absent, self.format.final_size)

    def in_line(self, stage: Stage, absent: Collection[int]) -> list[int]:
        """Everyone who could have a seat in the stage, the most deserving first."""
        semi_places = self.stage_places(Stage.SEMI) if stage is Stage.FINAL else {}
        return [p for p in finals.after_stage(self.seeding, semi_places) if p not in absent]

    def lot_drawers(self, stage: Stage, absent: Collection[int]) -> list[int]:
        """The players, lowest lot first, between whom a lot decides the stage's last seat."""
        if stage is Stage.REGULAR:
            return []
        semi_places = self.stage_places(Stage.SEMI) if stage is Stage.FINAL else {}
        merit = {row.player: (semi_places.get(row.player), row.rank) for row in self.qualifying}
        in_line = self.in_line(stage, absent)
        seats = sum(map(len, self.line_up(stage, absent)))
        if len(in_line) <= seats or merit[in_line[seats - 1]] != merit[in_line[seats]]:
            return []
        return [player for player in in_line if merit[player] == merit[in_line[seats]]]
