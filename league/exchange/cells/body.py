"""A grid's rows under its headings, read by what the columns mean."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from league.exchange.cells.grid import Grid, Row
from league.exchange.cells.headings import field_of, is_bare_name, is_french, is_total
from league.exchange.refusal import BadValue
from league.names.pasted import without_addresses
from league.names.spelling import LONGEST_NAME
from league.wording import _

_ROWS_SEARCHED = 30
_TICKS = {"yes", "no", "oui", "non", "true", "false", "x", "ok", "paid", "payé", "unpaid"}


@dataclass(frozen=True)
class Body:
    grid: Grid
    start: int  # of the headings, among the grid's rows

    @classmethod
    def find(cls, grid: Grid, merit: Callable[["Body"], int]) -> "Body | None":
        """Under whichever of the first rows has the most merit as headings."""
        best = max((cls(grid, at) for at in range(min(len(grid.rows), _ROWS_SEARCHED))), key=merit)
        return best if merit(best) else None

    @property
    def headings(self) -> Row:
        return self.grid.rows[self.start]

    @property
    def titles(self) -> list[str]:
        above = self.grid.rows[: self.start]
        return [cell for row in above for cell in row.cells if cell] + [self.grid.name]

    @cached_property
    def fields(self) -> list[str | None]:
        return [field_of(cell) for cell in self.headings.cells]

    @cached_property
    def columns(self) -> dict[str, int]:
        return {field: self.fields.index(field) for field in self.fields if field}

    @property
    def in_french(self) -> bool:
        return any(map(is_french, self.headings.cells))

    @cached_property
    def name_columns(self) -> list[int]:
        """Beside a first name, “Name” is the last name, and beside a last name the first."""
        first, last = self.columns.get("first_name"), self.columns.get("last_name")
        whole = [at for at, field in enumerate(self.fields) if field == "name"]
        whole.sort(key=lambda at: not self._holds_names(at))  # “Member” may hold numbers
        bare = next((at for at in whole if is_bare_name(self.headings.at(at))), None)
        halves = [
            at for at in (first, bare if None in (first, last) else None, last) if at is not None
        ]
        return halves if len(halves) == 2 else whole[:1] or halves

    def _holds_names(self, column: int) -> bool:
        sample = [row.at(column) for row in islice(self.rows(), _ROWS_SEARCHED) if row.at(column)]
        return sum(map(could_be_a_name, sample)) * 2 > len(sample)

    def rows(self) -> Iterator[Row]:
        """Without totals, and without the headings where they are repeated."""
        for row in islice(self.grid.rows, self.start + 1, None):
            if row.cells != self.headings.cells and not is_total(next(filter(None, row.cells))):
                yield row

    def cell(self, row: Row, field: str) -> str:
        return row.at(self.columns.get(field))

    def name(self, row: Row) -> str:
        parts = [row.at(column) for column in self.name_columns]
        if len(parts) == 2 and parts[1].startswith(f"{parts[0]} "):  # that “Name” was a full one
            del parts[0]
        return read_name(" ".join(filter(None, parts)))


def could_be_a_name(cell: str) -> bool:
    return cell.casefold() not in _TICKS and any(map(str.isalpha, without_addresses(cell)))


def read_name(text: str) -> str:
    name = without_addresses(text)
    if not name:
        raise BadValue(
            _("There is an e-mail address, which is never stored, but no name.")
            if text
            else _("The player’s name is missing.")
        )
    if name.startswith("#") and name.upper() == name and name.endswith(("!", "?", "N/A")):
        raise BadValue(_("“%(text)s” is a spreadsheet’s error, not a name.", text=name[:20]))
    if len(name) > LONGEST_NAME:
        message = _(
            "“%(start)s…” is too long: the limit is %(longest)s characters.",
            start=name[:20],
            longest=LONGEST_NAME,
        )
        raise BadValue(message)
    return name
