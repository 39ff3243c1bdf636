"""Spreadsheet files: xlsx, xls and ods."""

import re
import zlib
from datetime import date, datetime, time
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from league.exchange.cells.error_cells import add_xls_errors, errors_as_text
from league.exchange.refusal import MOST_UNPACKED_MEGABYTES, FileRefused, require_rows
from league.wording import _

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,9})(\d{1,12})"[^<>]*(?<!/)>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([ /][^<>]*)?>")
_ODS_REPEAT = re.compile(rb'-repeated="(\d{1,12})')


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(content: bytes) -> dict[str, list[list[Any]]]:
    if content.startswith(_ZIP):
        _require_modest(content)
        content = errors_as_text(content)
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(content))
        shown = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {name: workbook.get_sheet_by_name(name).to_python(False) for name in shown}
        if content.startswith(_OLD_EXCEL):
            add_xls_errors(content, sheets)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the reader's Rust is not an Exception
        raise _unreadable() from error
    require_rows(sum(map(len, sheets.values())))
    return sheets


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


def _require_modest(content: bytes) -> None:
    """A small file can unpack to gigabytes, or have one far cell that the reader pads out to."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 10**6:
                most = MOST_UNPACKED_MEGABYTES
                raise FileRefused(_("The workbook unpacks to more than %(most)s MB.", most=most))
            for name in archive.namelist():
                part = archive.read(name)
                require_rows(*(_ods_extent(part) if name == "content.xml" else _xlsx_extent(part)))
    except (
        BadZipFile,
        EOFError,
        NotImplementedError,
        RuntimeError,
        ValueError,
        zlib.error,
    ) as error:
        raise _unreadable() from error


def _xlsx_extent(xml: bytes) -> tuple[int, int]:
    rows, letters = 0, {b"A"}
    for cell in _FILLED_XLSX_CELL.finditer(xml):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    last = max(letters, key=lambda column: (len(column), column))
    return rows, sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last)))


def _ods_extent(xml: bytes) -> tuple[int, int]:
    row = column = rows = columns = 0
    for tag in _ODS_TAG.finditer(xml):
        repeat = _ODS_REPEAT.search(tag[0])
        step = int(repeat[1]) if repeat else 1
        if tag[1] == b"table":
            row = 0
        elif tag[1] == b"table-row":
            row, column = row + step, 0
        else:
            column += step
            if b"office:" in tag[0]:
                rows, columns = max(rows, row), max(columns, column)
    return rows, columns


def _unreadable() -> FileRefused:
    return FileRefused(
        _("This workbook is damaged, locked or of another kind. Save it again as xlsx or CSV.")
    )
