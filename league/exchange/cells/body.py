"""A grid's rows under its headings, read by what the columns mean."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from league.exchange.cells import values
from league.exchange.cells.dates import has_year, is_time
from league.exchange.cells.grid import Grid, Row
from league.exchange.cells.headings import (
    field_hinted_by,
    field_of,
    is_bare_name,
    is_footer,
    is_french,
    may_be_a_part,
    may_be_a_total,
    split_words,
)
from league.exchange.choices import (
    IGNORE,
    NO_HEADINGS,
    Choices,
    columns_labelled,
    label_of,
    signature,
)
from league.exchange.refusal import BadValue
from league.names.pasted import error_in, without_addresses
from league.names.spelling import LONGEST_NAME
from league.wording import _
from league.wording.names import fault_in_name, too_long

_ROWS_SEARCHED = 30
_TICKS = {"yes", "no", "oui", "non", "true", "false", "x", "ok", "paid", "payé", "unpaid"}
NAMING = "name", "first_name", "last_name", "players"
BETWEEN_NAMES = re.compile(r"[,;/&|]|\+(?!\d)| and | et ")
_REPEATABLE = "person", "night", "status", IGNORE
_HALVES = {"first_name", "last_name"}
_RESULTS = {"score": ("score", "total"), "total": ("score", "total"), "place": ("place",)}


def role_of(field: str | None) -> str:
    """A field as people choose it."""
    return "player" if field == "name" else (field or IGNORE).replace("_", "-")


def field_for(role: str) -> str:
    return "name" if role == "player" else role.replace("-", "_")


def name_fields(columns: list[int]) -> dict[int, str]:
    return dict(zip(columns, NAMING[1:3] if len(columns) == 2 else NAMING[:1], strict=False))


@dataclass(frozen=True)
class Body:
    grid: Grid
    start: int  # of the headings, among the grid's rows
    given: Mapping[int, str] = field(default_factory=dict)  # fields that are not guessed

    @classmethod
    def find(
        cls, grid: Grid, merit: Callable[["Body"], int], choices: Choices, kind: str
    ) -> "Body | None":
        """Under the row that the person chose, or else the one with the most merit as headings."""
        if choices.heading_row == NO_HEADINGS:
            return cls.without_headings(grid).told(choices, kind)
        top = [cls(grid, at).told(choices, kind) for at in range(len(grid.rows[:_ROWS_SEARCHED]))]
        if choices.heading_row is not None:
            return next((b for b in top if b.headings.number == choices.heading_row), None)

        def named(body: Body) -> int:
            by_heading = (label for label in choices.columns if not label.startswith("#"))
            known = signature(kind, body.headings.cells) in choices.remembered
            return known + sum(bool(columns_labelled(body.headings.cells, n)) for n in by_heading)

        best = max(top, key=lambda body: (named(body), merit(Body(grid, body.start))))
        return best if named(best) or merit(Body(grid, best.start)) else None

    @classmethod
    def without_headings(cls, grid: Grid) -> "Body":
        blank = Row(NO_HEADINGS, [""] * max(len(row.cells) for row in grid.rows))
        return cls(grid.with_rows([blank, *grid.rows]), 0)

    @classmethod
    def likeliest(cls, grid: Grid) -> "Body":
        """For a table of which no heading is known: under the first of its widest rows."""
        widths = [sum(map(bool, row.cells)) for row in grid.rows[:_ROWS_SEARCHED]]
        return cls(grid, next(at for at, width in enumerate(widths) if width * 2 > max(widths)))

    def told(self, choices: Choices, kind: str) -> "Body":
        earlier = choices.remembered.get(signature(kind, self.headings.cells), {})
        roles = {int(at): role for at, role in earlier.get("roles", {}).items()}
        for label, role in choices.columns.items():
            roles |= dict.fromkeys(columns_labelled(self.labelled_cells, label), role)
        given = {**self.given, **{at: field_for(role) for at, role in roles.items()}}
        return Body(self.grid, self.start, given)

    @property
    def headings(self) -> Row:
        return self.grid.rows[self.start]

    @cached_property
    def labelled_cells(self) -> list[str]:
        """The headings, and a blank for each column that has none."""
        width = max(len(row.cells) for row in self.grid.rows[self.start :][:_ROWS_SEARCHED])
        return [self.headings.at(at) for at in range(width)]

    @property
    def titles(self) -> list[str]:
        above = self.grid.rows[: self.start]
        return [cell for row in above for cell in row.cells if cell] + [self.grid.name]

    @cached_property
    def fields(self) -> list[str | None]:
        """What the person said comes first, then a known heading, and then a known word in one."""
        taken = set(self.given.values()) - set(_REPEATABLE)
        if "name" in taken:
            taken |= _HALVES
        known = [None if each in taken else each for each in map(field_of, self.labelled_cells)]
        fields = [self.given.get(at, each) for at, each in enumerate(known)]
        for at, each in enumerate(fields):
            if at in self.given:
                continue
            if each == "time" and "date" not in fields and self.holds_dates(at):
                fields[at] = "date"
            elif each == "players" and "name" not in fields and any(known[:at] + known[at + 1 :]):
                fields[at] = "name" if self._mostly(at, _is_one_name) else each
        taken |= self._without_room_for_a_hint(fields)
        for at, hint in self.hints.items():
            if hint not in taken and (hint == "date" or hint in NAMING or hint not in fields):
                fields[at] = hint
        return fields

    def _without_room_for_a_hint(self, fields: list[str | None]) -> set[str]:
        """A total is the score. Half a name leaves room only for the other half."""
        named = {
            each
            for at, each in enumerate(fields)
            if each in NAMING and (at in self.given or self.holds_names(at))
        }
        room = _HALVES - named if named <= _HALVES else set()
        return (set(NAMING) - room if named else set()) | (
            {"score"} if "total" in fields else set()
        )

    @cached_property
    def hints(self) -> dict[int, str]:
        """The columns whose heading has a known word, and whose cells bear it out."""
        if not self._could_be_headings:
            return {}
        found = {}
        for at, heading in enumerate(self.headings.cells):
            hint = None if at in self.given or field_of(heading) else field_hinted_by(heading)
            hint = "date" if hint == "time" and self.holds_dates(at) else hint
            if hint and self._mostly(at, _FITS.get(hint, bool)):
                found[at] = hint
        return found

    @property
    def _could_be_headings(self) -> bool:
        """Or else “Table tennis cup”, in a row of results, would be one."""
        filled = [cell for cell in self.headings.cells if cell]
        if len(filled) == 1:
            return self.start == 0 and filled[0].endswith("?")
        return any(map(field_of, filled)) or (self.is_first and not any(map(values.number, filled)))

    @property
    def is_first(self) -> bool:
        """Whether the rows above the headings are all narrower, as titles are."""
        widths = [sum(map(bool, row.cells)) for row in self.grid.rows[: self.start + 1]]
        return widths.pop() > max(widths, default=0)

    def rivals(self, column: int) -> list[int]:
        """The columns with as good a claim to its field, itself included."""
        field = self.fields[column]
        is_guessed = field == "score" and column not in self.given
        if is_guessed and may_be_a_part(self.headings.at(column)) and "total" not in self.fields:
            unread = (at for at, each in enumerate(self.fields) if each in (None, "result", field))
            return sorted({column, *filter(self._holds_figures, unread)})
        if column in self.hints:
            totals = enumerate(self.headings.cells if field == "score" else ())
            others = {at for at, text in totals if not self.fields[at] and may_be_a_total(text)}
            return sorted(others.union(at for at, hint in self.hints.items() if hint == field))
        # Where two headings say the same of a result, each could crown another player.
        alike = _RESULTS.get(field or "") if column not in self.given else None
        found = [at for at, each in enumerate(self.fields) if each in (alike or ())]
        return [at for at in found if at not in self.hints and self.sample(at)] or [column]

    @cached_property
    def columns(self) -> dict[str, int]:
        return {each: self.fields.index(each) for each in self.fields if each and each != IGNORE}

    def columns_of(self, field: str) -> list[int]:
        return [at for at, each in enumerate(self.fields) if each == field]

    @property
    def in_french(self) -> bool:
        return any(map(is_french, self.headings.cells))

    @cached_property
    def name_columns(self) -> list[int]:
        return self._naming(dict(enumerate(self.fields)))

    def _naming(self, fields: Mapping[int, str | None]) -> list[int]:
        """Beside a first name, “Name” is the last name, and beside a last name the first."""
        first, last = (next((at for at in fields if fields[at] == f), None) for f in NAMING[1:3])
        whole = [at for at in fields if fields[at] == "name"]
        whole.sort(key=lambda at: not self.holds_names(at))  # “Member” may hold numbers
        bare = next((at for at in whole if is_bare_name(self.headings.at(at))), None)
        halves = [
            at for at in (first, bare if None in (first, last) else None, last) if at is not None
        ]
        return halves if len(halves) == 2 else whole[:1] or halves

    def holds_names(self, column: int) -> bool:
        return self._mostly(column, could_be_a_name)

    def _holds_figures(self, column: int) -> bool:
        is_an_id = "id" in split_words(self.headings.at(column))
        return not is_an_id and self._mostly(column, lambda cell: values.number(cell) is not None)

    def holds_dates(self, column: int) -> bool:
        return self._mostly(column, has_year)

    def sample(self, column: int) -> list[str]:
        return [row.at(column) for row in self._first_rows if row.at(column)]

    @cached_property
    def _first_rows(self) -> list[Row]:
        return list(islice(self.rows(), _ROWS_SEARCHED))

    def _mostly(self, column: int, fits: Callable[[str], object]) -> bool:
        sample = self.sample(column)
        return sum(bool(fits(cell)) for cell in sample) * 2 > len(sample)

    def rows(self) -> Iterator[Row]:
        """Without totals, and without the headings where they are repeated."""
        for row in islice(self.grid.rows, self.start + 1, None):
            if row.cells != self.headings.cells and not is_footer(row.cells):
                yield row

    def cell(self, row: Row, field: str) -> str:
        return row.at(self.columns.get(field))

    def name(self, row: Row) -> str:
        parts = [row.at(column) for column in self.name_columns]
        if not any(parts):  # a ticket office may name only whoever paid
            parts = [row.at(column) for column in self._naming(self.hints)]
        if len(parts) == 2 and parts[1].startswith(f"{parts[0]} "):  # that “Name” was a full one
            del parts[0]
        return read_name(" ".join(filter(None, parts)))

    def require_no_error(self, row: Row, columns: Iterable[int]) -> None:
        for column in columns:
            if error := error_in(row.at(column)):
                message = _(
                    "“%(text)s”, under “%(heading)s”, is a spreadsheet’s error. Fix that "
                    "cell, or empty it.",
                    text=error,
                    heading=label_of(self.labelled_cells, column)[:30],
                )
                raise BadValue(message)


def could_be_a_name(cell: str) -> bool:
    return cell.casefold() not in _TICKS and any(map(str.isalpha, without_addresses(cell)))


def _is_one_name(cell: str) -> bool:
    return could_be_a_name(cell) and not BETWEEN_NAMES.search(cell)


def read_name(text: str) -> str:
    name = without_addresses(text)
    if not name:
        raise BadValue(
            _("There is an e-mail address, which is never stored, but no name.")
            if text
            else _("The player’s name is missing.")
        )
    if len(name) > LONGEST_NAME:
        raise BadValue(too_long(name, LONGEST_NAME))
    if not name.strip("? "):
        raise BadValue(_("“%(text)s” does not say who. Give a name, or empty the cell.", text=name))
    if fault := fault_in_name(name):
        raise BadValue(fault)
    return name


_FITS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(NAMING, could_be_a_name),
    "date": has_year,
    "time": is_time,
    "score": lambda cell: values.number(cell) is not None,
    "place": values.rank,
}
