"""How one game's sheet is laid out in a spreadsheet. Each game's is in its `spreadsheet.py`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from league.exchange.cells import values
from league.exchange.cells.body import Body
from league.exchange.cells.grid import Row
from league.exchange.writing import Cell
from league.games import Json
from league.games.parts import Parts
from league.names.spelling import name_key, words_of


class SheetLayout(ABC):
    """What cannot be read is passed on as it is, for the judge to name."""

    needs: ClassVar[str]
    """The headings that it cannot do without, in words."""
    options: ClassVar[Mapping[str, str]] = {}
    """Each option's labels, without case, accents or spaces."""

    @abstractmethod
    def recognises(self, body: Body) -> bool:
        """From the row of headings alone."""

    @abstractmethod
    def read(self, body: Body, players: list[str]) -> tuple[list[str], list[dict[str, Any]]]:
        """The players and the lines. `players` is empty if the file does not list them."""

    @abstractmethod
    def blank_rows(self, options: Json, names: Sequence[str]) -> list[Sequence[Cell]]:
        """The headings of a template, and any rows that can be filled in beforehand."""

    def option(self, name: str, cells: list[str]) -> Any:
        return cells[0] if (flag := values.yes_or_no(cells[0])) is None else flag

    def with_headings_joined(self, rows: list[Row]) -> list[Row]:
        """For a layout whose headings may take two rows."""
        return rows

    # A game that is scored deal by deal on a pad can also be imported from one.

    boxes: ClassVar[Mapping[str, str]] = {}
    """What a player has in each deal, by field, in words."""

    def hand_columns(self, body: Body) -> dict[int, str]:
        """Each column's box, if a row is one player's deal."""
        return {}

    def pad_columns(self, body: Body) -> dict[int, tuple[str, str]]:
        """Each column's player and box, if a row is a whole deal."""
        return {}

    def sheets_from(self, deals: Sequence["PadDeal"], seats: int, stated: Json) -> Iterator[Json]:
        """The whole game under each set of options that it may have had, the likeliest first.

        `stated` has those that the file gives.
        """
        yield from ()

    def oddness(self, deals: Sequence["PadDeal"]) -> float:
        """How unlike a game's deals these scores are: 0 is ordinary, and infinity impossible."""
        return math.inf


class PadDeal(NamedTuple):
    label: str  # its cards, or else its number
    hands: Sequence[Mapping[str, str]]  # each seat's boxes
    scores: Sequence[int] | None


LAYOUTS: Mapping[str, SheetLayout] = Parts("spreadsheet")


def meaning(text: str, vocabulary: Mapping[str, str]) -> str | None:
    word = "".join(words_of(text))
    return next((each for each, words in vocabulary.items() if word in words.split()), None)


def number_in(cell: str) -> int | str | None:
    number = values.whole(cell)
    return cell[:20] or None if number is None else number


def player_in(cell: str, players: Sequence[str]) -> str:
    """By name, or by seat number."""
    by_seat = dict(enumerate(players, 1)).get(values.whole(cell) or 0, cell)
    return next((name for name in players if name_key(name) == name_key(cell)), by_seat)
