"""Tables written as CSV, xlsx or JSON. Text never becomes a formula."""

import csv
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from io import BytesIO, StringIO
from itertools import zip_longest
from typing import TypeAlias

from league.exchange.cells.formulas import escaped

Cell: TypeAlias = str | int | float | bool | date | None

_ROWS_FOR_WIDTHS, _WIDEST = 2000, 60


class FileFormat(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"
    JSON = "json"


@dataclass(frozen=True)
class Export:
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def write(export: Export, format_: FileFormat, *, french: bool = False) -> bytes:
    """French Excel wants semicolons and decimal commas. Any Excel wants the byte-order mark."""
    match format_:
        case FileFormat.CSV:
            return _csv(export, french).encode("utf-8-sig")
        case FileFormat.XLSX:
            return _xlsx(export)
        case FileFormat.JSON:
            encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
            objects = (encode(dict(zip(export.columns, row, strict=True))) for row in export.rows)
            return b"[" + b", ".join(each.encode() for each in objects) + b"]\n"


def _csv(export: Export, french: bool) -> str:
    def text(cell: Cell) -> object:
        match cell:
            case str():
                return escaped(cell)
            case bool():
                return str(cell).lower()
            case float():
                return f"{cell:.10g}".replace(".", "," if french else ".")
        return cell

    output = StringIO()
    writer = csv.writer(output, delimiter=";" if french else ",")
    writer.writerows(map(text, row) for row in [export.columns, *export.rows])
    return output.getvalue()


def _xlsx(export: Export) -> bytes:
    from xlsxwriter import Workbook  # a club night does not pay for it

    output = BytesIO()
    options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}
    with Workbook(output, options) as workbook:
        sheet, bold = workbook.add_worksheet(), workbook.add_format({"bold": True})
        sampled = zip_longest(export.columns, *export.rows[:_ROWS_FOR_WIDTHS])
        for column, cells in enumerate(sampled):
            sheet.set_column(
                column, column, min(max(len(str(c or "")) for c in cells) + 2, _WIDEST)
            )
        for number, row in enumerate([export.columns, *export.rows]):
            for column, cell in enumerate(row):
                put = sheet.write_string if isinstance(cell, str) else sheet.write
                put(number, column, cell, None if number else bold)
        sheet.freeze_panes(1, 0)
    return output.getvalue()
