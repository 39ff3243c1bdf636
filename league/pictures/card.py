"""What a picture says. It is a plain value, so it is also the picture's key in a cache."""

from dataclasses import dataclass
from enum import StrEnum

HUES = 12


class Shape(StrEnum):
    WIDE = "wide"
    SQUARE = "square"
    STORY = "story"

    @property
    def size(self) -> tuple[int, int]:
        return {"wide": (1200, 630), "square": (1080, 1080), "story": (1080, 1920)}[self]


@dataclass(frozen=True)
class Row:
    text: str
    figure: str = ""
    rank: str = ""
    hue: int | None = None  # for a player's disc
    leads: bool = False


@dataclass(frozen=True)
class Card:
    club: str
    eyebrow: str
    title: str
    subtitle: str
    rows: tuple[Row, ...]
    colour: str
    logo: str | None = None  # a PNG in base64


def hue_of(player_id: int) -> int:
    """Players who joined together are far apart. The stylesheet has a `hue-` class for each."""
    return player_id * 5 % HUES


def initial_of(name: str) -> str:
    return next((letter for letter in name if letter.isalnum()), "•").upper()[0]
