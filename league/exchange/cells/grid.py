"""Any table that people save, as rows of text. The content decides how, never the file's name."""

import csv
import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple

from league.exchange.cells import workbooks
from league.exchange.cells.formulas import unescaped
from league.exchange.cells.headings import field_of
from league.exchange.cells.text import decode
from league.exchange.refusal import FileRefused, require_cells, require_rows, require_size
from league.names.spelling import tidy
from league.wording import _

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_ROWS_SAMPLED = 40
_DECLARED = re.compile(r'\A"?sep=(.)"?$', re.IGNORECASE | re.MULTILINE)
_CODE_FENCE = re.compile(r"^```.*$", re.MULTILINE)
_NOT_TEXT = re.compile(
    r"\A(%PDF|.PNG|GIF8|.{6}(JFIF|Exif)|\x1f.\x08|SQLite format|\{\\rtf|\s*<(\?xml|!|html|table))",
    re.DOTALL,
)


class Row(NamedTuple):
    number: int
    cells: Sequence[str]
    sheet: str = ""  # named only in a workbook that has several

    def __str__(self) -> str:
        if self.sheet:
            return _("“%(sheet)s”, row %(row)s", sheet=self.sheet, row=self.number)
        return _("Row %(row)s", row=self.number)

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    name: str
    rows: list[Row]  # without the empty ones
    typed: bool = False  # its commas have a space after them, so a person wrote it

    def with_rows(self, rows: list[Row]) -> "Grid":
        return replace(self, rows=rows)


def read_grids(content: bytes) -> list[Grid]:
    """One for a text file, and one for each visible sheet of a workbook."""
    require_size(len(content))
    if workbooks.is_workbook(content):
        sheets = workbooks.read_sheets(content)
        named = len(sheets) > 1
        grids = [Grid(name, _rows(cells, name if named else "")) for name, cells in sheets.items()]
    else:
        text = decode(content)
        grids = [Grid("", _text_rows(text), typed=0 < text.count(", ") == text.count(","))]
    if not any(grid.rows for grid in grids):
        raise FileRefused(_("The file is empty."))
    return [grid for grid in grids if grid.rows]


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[\[{"\]])', text))


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        message = _(
            "This is not valid JSON: see line %(row)s, column %(column)s of the file.",
            row=getattr(error, "lineno", 1),
            column=getattr(error, "colno", 1),
        )
        raise FileRefused(message) from error


def _text_rows(text: str) -> list[Row]:
    if _NOT_TEXT.match(text):
        raise FileRefused(_("This is not a table. Save it as CSV, xlsx or ods."))
    if is_json(text):
        require_cells(text.count(","))
        return _json_rows(parse_json(text))
    require_rows(text.rstrip().count("\n"))
    text = _CODE_FENCE.sub("", text.replace("\0", ""))
    declared = _DECLARED.match(text)
    separator = declared[1] if declared and declared[1] in _SEPARATORS else _separator(text)
    require_cells(text.count(separator))
    records, line, has_odd_quote = [], 1, text.count('"') % 2
    reader = csv.reader(
        StringIO(_DECLARED.sub("", text)), delimiter=separator, skipinitialspace=True
    )
    try:
        for record in reader:
            if reader.line_num > line and has_odd_quote:
                raise csv.Error  # it would swallow the rows below into one cell
            records.append([sys.intern(unescaped(cell)) for cell in record])
            line = reader.line_num + 1
    except csv.Error as error:
        message = _("Row %(row)s has a quotation mark that is never closed.", row=len(records) + 1)
        raise FileRefused(message) from error
    require_rows(len(records), max(map(len, records), default=0))
    return _rows(records)


def _separator(text: str) -> str:
    """The one that shows the most headings, or else that splits the most lines alike."""
    lines = [line[:5000] for line in islice(filter(str.strip, StringIO(text)), _ROWS_SAMPLED)]

    def merit(separator: str) -> tuple[int, int, int]:
        split = [next(csv.reader([line], delimiter=separator), []) for line in lines]
        headings = sum(field_of(cell) is not None for row in split for cell in row)
        if separator == _NO_SEPARATOR:  # under a lone heading, "Díaz, Ana" is one name
            first = next((row for row in split if row and field_of(row[0])), None)
            return headings, len(lines) * bool(first and not set(first[0]) & set(_SEPARATORS)), 1
        widths = Counter(len(row) for row in split if len(row) > 1)
        width, times = widths.most_common(1)[0] if widths else (0, 0)
        return headings, times, width if separator == "," else width * 2

    return max(_NO_SEPARATOR + _SEPARATORS, key=merit)


def _json_rows(data: Any) -> list[Row]:
    """A list of objects, as exported from here, or a list of names."""
    if not isinstance(data, list):
        raise FileRefused(_("This JSON file is neither a list of rows nor a BG Stats export."))
    objects = [item if isinstance(item, dict) else {"name": item} for item in data]
    columns = list(dict.fromkeys(key for item in objects for key in item))
    require_rows(len(objects), len(columns))
    return _rows([columns, *([item.get(key) for key in columns] for item in objects)])


def _rows(records: Iterable[Sequence[Any]], sheet: str = "", first: int = 1) -> list[Row]:
    """Cells repeat a great deal, so equal ones share their memory."""
    sheet = tidy(sheet)
    rows = (
        Row(number, [sys.intern(tidy(workbooks.as_text(cell))) for cell in record], sheet)
        for number, record in enumerate(records, first)
    )
    return [row for row in rows if any(row.cells)]
