"""A Skull King scoresheet, as written: nothing here says that it is possible."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from skull_engine.verdict import Player, Unreadable

FULL_SCHEDULE = tuple(range(1, 11))
_MOST_CARDS_FOR_EIGHT = 8


class Edition(StrEnum):
    ORIGINAL = "original"
    OF_2021 = "2021"

    @property
    def player_limits(self) -> tuple[int, int]:
        return (2, 6) if self is Edition.ORIGINAL else (3, 8)


class Scoring(StrEnum):
    CLASSIC = "classic"
    RASCAL = "rascal"


@dataclass(frozen=True)
class Options:
    """`advanced`, `bonus_on_miss` and the Rascal's scoring belong to the 2021 edition."""

    edition: Edition = Edition.ORIGINAL
    advanced: bool = False
    bonus_on_miss: bool = False
    scoring: Scoring = Scoring.CLASSIC
    schedule: tuple[int, ...] = FULL_SCHEDULE

    def cards_by_deal(self, players: int) -> tuple[int, ...]:
        if players < 8:
            return self.schedule
        return tuple(min(cards, _MOST_CARDS_FOR_EIGHT) for cards in self.schedule)


class Hand(NamedTuple):
    """One player's part in a deal. `bonus` is what they captured, whether or not it is paid."""

    bid: int
    tricks: int
    bonus: int = 0
    extra: int = 0  # Loot and the Rascal's wager
    cannonball: bool = False


class Deal(NamedTuple):
    cards: int
    hands: tuple[Hand, ...]


@dataclass(frozen=True)
class Sheet:
    players: tuple[Player, ...]
    lines: tuple[Deal | Unreadable, ...] = ()
    options: Options = Options()
    time_called: bool = False
