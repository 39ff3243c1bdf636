"""A sheet, judged and put into words for a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from league.db.models import Event, Sheet, Table
from league.games import GAMES, Json, SeatResult
from league.services.sheets.content import seat_namer
from league.web.games import PADS
from league.wording import _
from league.wording.sheets import WORDS, GameWords, same_places
from skull_engine import Verdict


def names_in(event: Event, players: Sequence[int]) -> list[str]:
    """For an earlier seating, some of whom may since have been taken off the list."""
    known = event.names
    return [known.get(player, "?") for player in players]


def nameless(seats: int) -> list[str]:
    """For a sheet whose players are not known."""
    return [_("Seat %(seat)s", seat=seat) for seat in range(1, seats + 1)]


@dataclass(frozen=True)
class JudgedSheet:
    """A sheet with its players' names and the engine's verdict: all that a template needs."""

    content: Json
    names: Sequence[str]
    verdict: Verdict[Any]

    @classmethod
    def of(cls, content: Json, names: Sequence[str], *, accepted: bool = False) -> "JudgedSheet":
        game = GAMES[content["game"]]
        verdict = game.judge_accepted(content) if accepted else game.judge(content)
        return cls(content, names, verdict)

    @classmethod
    def at(cls, table: Table, content: Json) -> "JudgedSheet":
        return cls.of(content, table.names)

    @classmethod
    def of_version(cls, sheet: Sheet) -> "JudgedSheet":
        names = [placing.player.name for placing in sheet.placings]
        return cls.of(sheet.content, names, accepted=sheet.checked)

    @cached_property
    def view(self) -> Any:
        """The game's own."""
        return PADS[self.content["game"]].view(self.content, self.verdict, seat_namer(self.names))

    @property
    def words(self) -> GameWords:
        return WORDS[self.content["game"]]

    @property
    def sentences(self) -> list[str]:
        lines = PADS[self.content["game"]].sentences(self.content, seat_namer(self.names))
        return lines + [_("Time was called")] * self.content["time_called"]

    def lacking_in(self, other: "JudgedSheet") -> list[str]:
        """Its sentences that the other sheet does not have, or has on another line."""
        theirs = other._numbered_sentences()
        return [sentence for sentence in self._numbered_sentences() if sentence not in theirs]

    def _numbered_sentences(self) -> list[str]:
        lines, sentences = len(self.content["lines"]), self.sentences
        if len(sentences) != lines + self.content["time_called"]:
            return sentences  # several to a line, each of which says where it belongs
        return [f"{n}. {text}" if n <= lines else text for n, text in enumerate(sentences, 1)]

    @property
    def progress(self) -> str:
        if not self.content["lines"]:
            return _("No score yet")
        return self.words.describe_progress(self.content)

    @property
    def results(self) -> list[SeatResult]:
        """Empty until the game is over."""
        return GAMES[self.content["game"]].results(self.verdict) if self.verdict.finished else []

    @property
    def problem(self) -> str | None:
        fault = self.verdict.fault
        return self.words.explain(fault, seat_namer(self.names)) if fault else None

    @property
    def is_mid_line(self) -> bool:
        """The only fault is that the last line is still being played."""
        fault, pad = self.verdict.fault, PADS[self.content["game"]]
        if fault is None or self.content["time_called"]:
            return False
        return fault.line == len(self.content["lines"]) and fault.code in pad.unfinished_codes

    @property
    def fault_line(self) -> int | None:
        return self.verdict.fault.line if self.verdict.fault and not self.is_mid_line else None

    @property
    def clue_lines(self) -> list[int]:
        """The earlier lines that the fault rests on."""
        if not (fault := self.verdict.fault):
            return []
        since = [fault.facts["since"]] if "since" in fault.facts else []
        return since + [clue.line for clue in fault.clues]

    @property
    def winners(self) -> list[str]:
        return [name for name, result in zip(self.names, self.results, strict=False) if result.won]

    @property
    def ending(self) -> str | None:
        ending = self.verdict.ending
        return self.words.describe_ending(ending, self.winners) if ending else None

    def mends(self) -> tuple[list[str], bool]:
        """The mends in words, and whether they all give the same places."""
        fixes = GAMES[self.content["game"]].fixes(self.content)
        name = seat_namer(self.names)
        return [self.words.describe_fix(fix, name) for fix in fixes], same_places(fixes)
