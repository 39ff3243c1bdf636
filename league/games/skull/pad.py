"""Skull's options, its entry form, and its sheet as a story."""

from dataclasses import dataclass
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField

from league.games import MOST_LINES, Json
from league.games.skull.lesson import Lesson, worked_challenge
from league.games.skull.words import describe_line
from league.web.games.pad import OptionsForm, Pad, number_or_text
from league.wording import N_
from league.wording.sheets import Namer
from skull_engine import Verdict
from skull_engine.skull import Challenge, Departure, Standing, read_sheet


class SkullOptions(OptionsForm):
    last_chance = BooleanField(
        N_("Play with the Last Chance disc"),
        description=N_("From the 2023 box: a spare flower for a challenger who drops to one disc."),
    )

    def options(self) -> Json:
        return {"last_chance": self.last_chance.data}


@dataclass(frozen=True)
class Chapter:
    """One line of the story. `standing` is its player's afterwards, while the sheet is possible."""

    kind: str
    sentence: str
    player: str | None = None
    standing: Standing | None = None


class SkullPad(Pad):
    options_form = SkullOptions
    common_options = {"last_chance": False}, {"last_chance": True}

    def lesson(self, options: Json) -> Lesson:
        return worked_challenge()

    def lines(self, typed: MultiDict[str, str], blank_sheet: Json) -> list[Json]:
        rows = zip(*map(typed.getlist, ("who", "bid", "outcome")), strict=False)
        lines = [_line(*row) for row in rows][:MOST_LINES]
        while lines and not lines[-1]:
            lines.pop()
        return lines

    def sentences(self, sheet: Json, name: Namer) -> list[str]:
        return [describe_line(line, name) for line in read_sheet(sheet).lines]

    def view(self, sheet: Json, verdict: Verdict[Any], name: Namer) -> list[Chapter]:
        story = []
        for number, line in enumerate(read_sheet(sheet).lines, 1):
            sentence = describe_line(line, name)
            match line:
                case Challenge(challenger=player, won=won):
                    kind = "won" if won else "lost"
                case Departure(player):
                    kind = "left"
                case _:
                    story.append(Chapter("unreadable", sentence))
                    continue
            possible = number < len(verdict.history)
            standing = verdict.history[number][sheet["players"].index(player)] if possible else None
            story.append(Chapter(kind, sentence, name(player), standing))
        return story


def _line(who: str, bid: str, outcome: str) -> Json:
    """`outcome` is won, lost, left, or lost-3 for a loss to the skull of seat 3."""
    result, _dash, skull = outcome.partition("-")
    player = number_or_text(who)
    if result == "left" and player is not None:
        return {"left": player}
    fields = {
        "challenger": player,
        "bid": number_or_text(bid),
        "result": result[:20] or None,
        "skull": number_or_text(skull),
    }
    return {name: value for name, value in fields.items() if value is not None}


PAD = SkullPad()
