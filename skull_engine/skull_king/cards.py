"""The 66 cards of the original edition."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    RED = "red"
    BLUE = "blue"
    YELLOW = "yellow"
    BLACK = "black"
    ESCAPE = "escape"
    MERMAID = "mermaid"
    PIRATE = "pirate"
    SCARY_MARY = "scary_mary"
    SKULL_KING = "skull_king"


class Card(NamedTuple):
    kind: Kind
    number: int = 0  # only the four suits are numbered


SUITS = Kind.RED, Kind.BLUE, Kind.YELLOW, Kind.BLACK
DECK: tuple[Card, ...] = (
    *(Card(suit, number) for suit in SUITS for number in range(1, 14)),
    *[Card(Kind.ESCAPE)] * 5,
    *[Card(Kind.MERMAID)] * 2,
    *[Card(Kind.PIRATE)] * 5,
    Card(Kind.SCARY_MARY),
    Card(Kind.SKULL_KING),
)
