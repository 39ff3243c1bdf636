"""Spreadsheet files: xlsx, xls and ods."""

import sys
from datetime import date, datetime, time
from io import BytesIO
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from league.exchange.cells.error_cells import add_xls_errors, errors_as_text
from league.exchange.cells.extent import require_modest_xls, require_modest_zip
from league.exchange.refusal import FileRefused, require_rows
from league.wording import _

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(content: bytes) -> dict[str, list[list[Any]]]:
    try:
        if content.startswith(_ZIP):
            require_modest_zip(content)
            content = errors_as_text(content)
        else:
            require_modest_xls(content)
        workbook = CalamineWorkbook.from_filelike(BytesIO(content))
        shown = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {name: _cells(workbook.get_sheet_by_name(name)) for name in shown}
        if content.startswith(_OLD_EXCEL):
            add_xls_errors(content, sheets)
    except (FileRefused, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the reader's Rust is not an Exception
        raise _unreadable() from error
    require_rows(sum(map(len, sheets.values())))
    return sheets


def _cells(sheet: CalamineSheet) -> list[list[Any]]:
    """From A1. Row by row, so that equal texts can share their memory."""
    left = [""] * (sheet.start[1] if sheet.start else 0)
    rows = sheet.iter_rows() if sheet.start else ()
    return [left + [sys.intern(c) if isinstance(c, str) else c for c in row] for row in rows]


def as_text(cell: Any) -> str:
    match cell:
        case str():
            return cell
        case None:
            return ""
        case float() if cell.is_integer():
            return str(int(cell))
        case datetime():
            return f"{cell:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        case date() | time():
            return cell.isoformat()
    return str(cell)


def _unreadable() -> FileRefused:
    return FileRefused(
        _("This workbook is damaged, locked or of another kind. Save it again as xlsx or CSV.")
    )
