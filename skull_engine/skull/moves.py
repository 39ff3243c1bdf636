"""Everything that a player can do in a game of Skull."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from skull_engine.verdict import Player


class Disc(StrEnum):
    FLOWER = "flower"
    SKULL = "skull"


@dataclass(frozen=True)
class Place:
    disc: Disc


@dataclass(frozen=True)
class Bid:
    flowers: int


@dataclass(frozen=True)
class Pass:
    pass


@dataclass(frozen=True)
class Flip:
    """Turns over the top disc of this player's pile."""

    owner: Player


@dataclass(frozen=True)
class Discard:
    """After their own skull, the challenger chooses what to lose."""

    disc: Disc


@dataclass(frozen=True)
class Draw:
    """The skull's owner takes one of the challenger's shuffled discs, unseen."""

    position: int


@dataclass(frozen=True)
class NameStarter:
    """Eliminated by their own skull, the challenger says who starts next."""

    player: Player


Move: TypeAlias = Place | Bid | Pass | Flip | Discard | Draw | NameStarter
