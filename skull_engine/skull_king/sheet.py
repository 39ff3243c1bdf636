"""A Skull King scoresheet, as written: nothing here says that it is possible."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from skull_engine.verdict import Player, Unreadable

FULL_SCHEDULE = tuple(range(1, 11))
_MOST_CARDS_FOR_EIGHT = 8


class Edition(StrEnum):
    ORIGINAL = "original"
    OF_2018 = "2018"
    OF_2021 = "2021"

    @property
    def options(self) -> tuple[str, ...]:
        """Those that its box allows, besides a schedule."""
        return {
            Edition.ORIGINAL: (),
            Edition.OF_2018: ("advanced",),
            Edition.OF_2021: ("advanced", "expansion", "bonus_on_miss", "scoring"),
        }[self]


class Scoring(StrEnum):
    CLASSIC = "classic"
    RASCAL = "rascal"


@dataclass(frozen=True)
class Options:
    edition: Edition = Edition.ORIGINAL
    advanced: bool = False
    bonus_on_miss: bool = False
    scoring: Scoring = Scoring.CLASSIC
    schedule: tuple[int, ...] = FULL_SCHEDULE
    expansion: bool = False

    @property
    def player_limits(self) -> tuple[int, int]:
        return 2, 9 if self.expansion else 8 if self.edition is Edition.OF_2021 else 6

    def cards_by_deal(self, players: int) -> tuple[int, ...]:
        if players < 8 or self.expansion:
            return self.schedule
        return tuple(min(cards, _MOST_CARDS_FOR_EIGHT) for cards in self.schedule)

    def has_graybeard(self, players: int) -> bool:
        """A third hand, played blind, who takes tricks but neither bids nor scores."""
        return players == 2 and self.edition is not Edition.ORIGINAL

    def tricks_for_nobody(self, players: int) -> int:
        """The most in one deal that no player may have taken."""
        if self.expansion or self.has_graybeard(players):
            return max(FULL_SCHEDULE)
        kraken, white_whale = self.advanced, self.advanced and self.edition is Edition.OF_2021
        return kraken + white_whale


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
