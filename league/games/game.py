"""What the league needs of a game. Sheets and options travel in their JSON notation."""

import operator
import random
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from typing import Any, ClassVar, NamedTuple, TypeAlias

from league.games.statistics import SeatGame, Statistics
from skull_engine import Ending, UnreadableSheet, Verdict
from skull_engine.verdict import places_by

Json: TypeAlias = Mapping[str, Any]

MOST_SEATS = 9  # in any game


class SeatLimits(NamedTuple):
    fewest: int
    most: int
    comfortable: int  # with fewer, the game is dull


class SeatResult(NamedTuple):
    place: int
    won: bool
    shares_prize: bool  # in the points for first place, which are paid even if nobody won
    score: int | None = None


@dataclass(frozen=True)
class Fix:
    """A one-line mend: the sheet's `lines` with it made, and the places that they give."""

    code: str
    line: int
    facts: Json
    lines: list[Json]
    places: tuple[int, ...]


class Game(ABC):
    key: ClassVar[str]
    name: ClassVar[str]
    default_options: ClassVar[Json]
    has_scores: ClassVar[bool]
    """With scores, a shared first place is a win for each. Without, it means that nobody won."""

    has_boxes: ClassVar[bool] = False
    """It scores differently from box to box, so pages ask. `default_options` is then for files."""
    package: ClassVar[str | None] = None
    """Its folder, which holds its `words`, `spreadsheet`, `pad` and `api` modules."""
    aliases: ClassVar[Sequence[str]] = ()
    """Other names that files give it."""
    board_game_geek_ids: ClassVar[Sequence[int]] = ()
    naming_fields: ClassVar[Sequence[str]] = ()
    """The fields of a line that hold a player."""
    headings: ClassVar[Mapping[str, tuple[str, str]]] = {}
    """Its own columns in a spreadsheet: each one's English headings, then its French ones."""

    @abstractmethod
    def seat_limits(self, options: Json) -> SeatLimits: ...

    @abstractmethod
    def results(self, verdict: Verdict[Any]) -> list[SeatResult]:
        """Seat by seat, for a finished game."""

    @abstractmethod
    def figures(self, standing: Any) -> dict[str, int]:
        """One player's place, and the game's own counts, by name."""

    @abstractmethod
    def statistics(self, games: Sequence[SeatGame]) -> Statistics:
        """One player's, for `templates/games/<key>/statistics.html`."""

    @abstractmethod
    def sample_sheet(self, options: Json, skills: Sequence[float], chance: random.Random) -> Json:
        """A whole game played by the engine, between seats with these skills (0 to 1)."""

    @abstractmethod
    def _judge(self, sheet: Json) -> Verdict[Any]: ...

    def judge(self, sheet: Json) -> Verdict[Any]:
        try:
            return self._judge(sheet)
        except UnreadableSheet as unreadable:
            return Verdict(fault=unreadable.fault)

    def judge_accepted(self, sheet: Json) -> Verdict[Any]:
        """For a stored result, which a check added since must not make unreadable."""
        return self.judge(sheet)

    def boxes(self, line: Json) -> dict[Hashable, Any]:
        """The filled-in parts of a line that two people could type separately. By default, one."""
        written = {field: value for field, value in line.items() if value is not None}
        return {"line": written} if written else {}

    def line_from(self, boxes: Mapping[Hashable, Any], seats: int) -> Json:
        """The reverse of `boxes`."""
        return dict(boxes.get("line", {}))

    def options_seating(self, players: int) -> Json:
        """For a game of which only the result is known: options that seat so many, if any do."""
        return self.default_options

    def was_cut_short(self, verdict: Verdict[Any]) -> bool:
        """Such a result is easy to arrange between two players, so it takes staff to confirm it."""
        return verdict.ending is Ending.TIME_CALLED

    def endings(self, seats: int) -> list[list[SeatResult]]:
        """Every way that a table can be placed, the best first, whoever is in which place."""
        parted = product((True, False), repeat=seats - 1)
        merits = (accumulate(each, operator.sub, initial=0) for each in parted)
        return [self.results_from_places(places_by(list(each))) for each in merits]

    def fixes(self, sheet: Json) -> list[Fix]:
        return []

    def sheet(self, options: Json, seats: int, lines: Sequence[Json], time_called: bool) -> Json:
        """A table's sheet. Its players are seat numbers, so that it outlives a change of name."""
        return {
            "game": self.key,
            "options": dict(options),
            "players": list(range(1, seats + 1)),
            "lines": list(lines),
            "time_called": time_called,
        }

    def results_from_places(
        self, places: Sequence[int], scores: Sequence[int | None] | None = None
    ) -> list[SeatResult]:
        firsts_win = self.has_scores or places.count(1) == 1
        return [
            SeatResult(place, place == 1 and firsts_win, place == 1, score)
            for place, score in zip(places, scores or [None] * len(places), strict=True)
        ]
