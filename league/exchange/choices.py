"""What a person can say about a file, where the reader's own proposal is wrong."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any

from league.names.spelling import name_key

IGNORE = "ignore"
PLACES = "1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"
NO_HEADINGS = 0
_LONGEST_LABEL = 100


class Shape(StrEnum):
    PLAYER_ROWS = "player-rows"
    GAME_ROWS = "game-rows"
    DEALS = "deals"  # a pad, with each deal's own points
    RUNNING_TOTALS = "running-totals"  # a pad, with the totals so far
    GRID = "grid"


class Trust(StrEnum):
    """Which to go by, where they contradict each other."""

    PLACES = "places"
    SCORES = "scores"
    WINNER = "winner"


@dataclass(frozen=True)
class Choices:
    columns: Mapping[str, str] = field(default_factory=dict)  # a role, by heading or by `#3`
    shape: Shape | None = None
    tab: str | None = None
    heading_row: int | None = None
    day: date | None = None  # for a file without dates
    trust: Trust | None = None
    remembered: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by `signature`


def label_of(headings: Sequence[str], column: int) -> str:
    """How `Choices.columns` names it: by its heading, if that is enough to tell which."""
    heading = headings[column]
    alike = sum(name_key(other[:_LONGEST_LABEL]) == name_key(heading) for other in headings)
    plain = heading and alike == 1 and not heading.startswith("#")
    return heading if plain else f"#{column + 1}"


def columns_labelled(headings: Sequence[str], label: str) -> list[int]:
    key = name_key(label[: _LONGEST_LABEL * 5])
    named = [at for at, heading in enumerate(headings) if heading and name_key(heading) == key]
    return named or [at for at in range(len(headings)) if label == f"#{at + 1}"]


def signature(kind: str, headings: Sequence[str]) -> str:
    """A hash, since headings can be people's names."""
    keys = [name_key(heading[:_LONGEST_LABEL]) for heading in headings]
    return hashlib.sha256(repr((kind, keys)).encode()).hexdigest()[:24]
