"""What a camera reads on a game's printed sheet. Its own is `PAPER`, in its `paper.py`."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from league.games.game import Json
from league.games.parts import Parts


class Paper:
    """By default it is handwritten: a photo is straightened for the typist, and not read."""

    flags: ClassVar[Sequence[str]] = ()
    """The options, two at most, that the paper itself tells."""
    required: ClassVar[Sequence[str]] = ()
    """The fields in which every line has a tick."""

    def fields(self, seats: int) -> Mapping[str, Sequence[str]]:
        """From left to right, each with its boxes' values."""
        return {}

    def lines(self, seats: int) -> int:
        return 0

    def pages(self, options: Json, seats: int) -> int:
        return 1

    def line(self, ticks: Mapping[str, str]) -> Json:
        """One row's ticks in the game's notation, whether or not they make sense."""
        return {}


PAPERS: Mapping[str, Paper] = Parts("paper", default=Paper())
