"""What the judges of both games answer with: codes and facts, never sentences."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeAlias, TypeVar

Player: TypeAlias = Hashable
"""A name, a seat number or an id. In facts, players go by `player`, `other` and `players`."""

Facts: TypeAlias = Mapping[str, Any]
StandingT = TypeVar("StandingT")


class Ending(StrEnum):
    TWO_WINS = "two_wins"
    LAST_STANDING = "last_standing"
    ALL_DEALS = "all_deals"
    TIME_CALLED = "time_called"


@dataclass(frozen=True)
class Clue:
    """Something that an earlier line showed, and that a fault rests on."""

    code: str
    line: int
    facts: Facts


@dataclass(frozen=True)
class Fault:
    """Why a sheet is refused. Lines count from 1; no line means the sheet as a whole."""

    code: str
    line: int | None = None
    facts: Facts = field(default_factory=dict)
    clues: tuple[Clue, ...] = ()


@dataclass(frozen=True)
class Unreadable:
    """Holds the place of a line that is blank or garbled, so that the others keep their numbers."""

    code: str
    facts: Facts = field(default_factory=dict)


@dataclass(frozen=True)
class Verdict(Generic[StandingT]):
    """`history` has everyone's standing at the start and after each line that was possible."""

    history: tuple[tuple[StandingT, ...], ...] = ((),)
    ending: Ending | None = None
    fault: Fault | None = None

    @property
    def standings(self) -> tuple[StandingT, ...]:
        return self.history[-1]

    @property
    def valid(self) -> bool:
        return self.fault is None

    @property
    def finished(self) -> bool:
        return self.ending is not None


class UnreadableSheet(ValueError):
    """The data is not a scoresheet at all, as opposed to the sheet of an impossible game."""

    def __init__(self, code: str, **facts: Any) -> None:
        super().__init__(code, facts)
        self.fault = Fault(code, facts=facts)


class IllegalMove(ValueError):
    """The move is not among the game's legal moves."""


def fault_in_players(players: Sequence[Player], fewest: int, most: int) -> Fault | None:
    if not fewest <= len(players) <= most:
        return Fault("player_count", facts={"count": len(players), "fewest": fewest, "most": most})
    for seat, player in enumerate(players):
        if player in players[:seat]:
            return Fault("player_twice", facts={"player": player})
    return None


def places_by(merits: Sequence[Any]) -> list[int]:
    """Ranks the highest merit first, with ties sharing a place.

    >>> places_by([30, 50, 30, 10])
    [2, 1, 2, 4]
    """
    places: dict[Any, int] = {}
    for place, merit in enumerate(sorted(merits, reverse=True), 1):
        places.setdefault(merit, place)
    return [places[merit] for merit in merits]
