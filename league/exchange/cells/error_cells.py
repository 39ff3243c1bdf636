"""calamine reads a cell such as #REF! as an empty one, which would drop a player without a word."""

import re
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZipFile

import xlrd

_XLSX_ERROR = re.compile(rb"""(<(?:\w+:)?c [^<>]*?\bt=)["']e["']""")
_ODS_ERROR = re.compile(rb'<table:table-cell [^<>]*?calcext:value-type="error"[^<>]*>')
_ODS_VALUE = re.compile(rb' (?:office|calcext):[\w-]+="[^"]*"')


def errors_as_text(zipped: bytes) -> bytes:
    """The same xlsx or ods, with each error made a cell of text."""
    with ZipFile(BytesIO(zipped)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    mended = {
        name: _ODS_ERROR.sub(_ods_text, _XLSX_ERROR.sub(rb'\1"str"', part))
        for name, part in parts.items()
    }
    if mended == parts:
        return zipped
    with ZipFile(output := BytesIO(), "w") as archive:
        for name, part in mended.items():
            archive.writestr(name, part)
    return output.getvalue()


def add_xls_errors(content: bytes, sheets: dict[str, list[list[Any]]]) -> None:
    for sheet in xlrd.open_workbook(file_contents=content, logfile=StringIO()).sheets():
        for at, row in enumerate(sheets.get(sheet.name, [])[: sheet.nrows]):
            for column, cell in enumerate(sheet.row(at)[: len(row)]):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    row[column] = xlrd.error_text_from_code.get(cell.value, "#VALUE!")


def _ods_text(tag: re.Match[bytes]) -> bytes:
    return _ODS_VALUE.sub(b"", tag[0]).replace(b"-cell", b'-cell office:value-type="string"', 1)
