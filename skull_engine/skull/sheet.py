"""A Skull scoresheet, as written: nothing here says that it is possible."""

from dataclasses import dataclass
from typing import TypeAlias

from skull_engine.verdict import Player, Unreadable

FEWEST_PLAYERS = 3
MOST_PLAYERS = 6
DISCS = 4
WINS_NEEDED = 2


@dataclass(frozen=True, slots=True)
class Challenge:
    """The bid, and whose skull lost the challenge, may have gone unrecorded."""

    challenger: Player
    won: bool
    bid: int | None = None
    skull: Player | None = None


@dataclass(frozen=True, slots=True)
class Departure:
    player: Player


Line: TypeAlias = Challenge | Departure | Unreadable


@dataclass(frozen=True)
class Sheet:
    players: tuple[Player, ...]
    lines: tuple[Line, ...] = ()
    last_chance: bool = False
    time_called: bool = False
