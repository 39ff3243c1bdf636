"""How one game's sheet is laid out in a spreadsheet. Each game's is in its `spreadsheet.py`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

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
