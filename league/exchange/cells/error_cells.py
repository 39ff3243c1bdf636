"""calamine reads a cell such as #REF! as an empty one, which would drop a player without a word."""

import re
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import xlrd

_MAY_BE_AN_ERROR = re.compile(rb"""=["']e(?:rror)?["']""")
_XLSX_ERROR = re.compile(rb"""(<(?:\w+:)?c [^<>]*?\bt=)["']e["']""")
_ODS_ERROR = re.compile(rb'<table:table-cell [^<>]*?calcext:value-type="error"[^<>]*>')
_ODS_VALUE = re.compile(rb' (?:office|calcext):[\w-]+="[^"]*"')


def errors_as_text(zipped: bytes) -> bytes:
    """The same xlsx or ods, with each error made a cell of text."""
    with ZipFile(BytesIO(zipped)) as archive:
        names = archive.namelist()
        if not any(_MAY_BE_AN_ERROR.search(archive.read(name)) for name in names):
            return zipped
        with ZipFile(output := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as mended:
            for name in names:
                part = _XLSX_ERROR.sub(rb'\1"str"', archive.read(name))
                mended.writestr(name, _ODS_ERROR.sub(_ods_text, part))
    return output.getvalue()


def add_xls_errors(content: bytes, sheets: dict[str, list[list[Any]]]) -> None:
    for sheet in xlrd.open_workbook(file_contents=content, logfile=StringIO()).sheets():
        for at, row in enumerate(sheets.get(sheet.name, [])[: sheet.nrows]):
            for column, cell in enumerate(sheet.row(at)[: len(row)]):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    row[column] = xlrd.error_text_from_code.get(cell.value, "#VALUE!")


def _ods_text(tag: re.Match[bytes]) -> bytes:
    return _ODS_VALUE.sub(b"", tag[0]).replace(b"-cell", b'-cell office:value-type="string"', 1)
