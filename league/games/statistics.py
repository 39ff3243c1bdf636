"""What the games' statistics are made from and of."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol

from skull_engine import Ending


class SeatGame(NamedTuple):
    """One game, from one seat. Its lines mean something only if the rules checked them."""

    lines: list[Mapping[str, Any]]
    ending: Ending | None
    seat: int
    won: bool
    score: int | None


class Rate(NamedTuple):
    times: int
    out_of: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> "Rate":
        listed = list(outcomes)
        return cls(sum(listed), len(listed))


class Statistics(Protocol):
    @property
    def feats(self) -> Mapping[str, int]:
        """The figures for which the best of an event gets an honour."""
