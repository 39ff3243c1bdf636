"""How much a workbook would become in memory, found before it is read.

A small file can unpack to gigabytes, have one far cell that the reader pads out to, or show one
long text in many cells, each of which the reader copies.
"""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO, StringIO
from itertools import chain, islice, pairwise
from typing import NamedTuple
from zipfile import ZipFile

import xlrd

from league.exchange.refusal import (
    MOST_CELLS,
    MOST_UNPACKED_MEGABYTES,
    FileRefused,
    require_cells,
    require_characters,
    require_rows,
)
from league.wording import _

_FILLED_XLSX_CELL = re.compile(
    rb"""<(?:\w+:)?c [^<>]*?\br=["']([A-Z]{1,9})(\d{1,12})["'][^<>]*(?<!/)>"""
)
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si\b")
_USES_ONE = re.compile(rb"""\bt\s*=\s*["']s["'](?:[^<>]{0,200}><(?:\w+:)?v>(\d{1,9})<)?""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([ /][^<>]*)?>")
_ODS_REPEAT = re.compile(rb'-repeated="(\d{1,12})')
_ODS_SPACES = re.compile(rb'text:c="(\d{1,12})')
_ODS_MARKUP = 250  # around a cell's text, generously
_SMALLEST_BINARY_CELL = 12


class Extent(NamedTuple):
    rows: int = 0
    cells: int = 0
    characters: int = 0


def require_modest_zip(content: bytes) -> None:
    with ZipFile(BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 10**6:
            most = MOST_UNPACKED_MEGABYTES
            raise FileRefused(_("The workbook unpacks to more than %(most)s MB.", most=most))
        _require(_parts(archive))


def require_modest_xls(content: bytes) -> None:
    """xlrd, unlike calamine, shares a text between its cells, and pads no row."""
    book = xlrd.open_workbook(file_contents=content, logfile=StringIO(), ragged_rows=True)
    _require(
        Extent(
            sheet.nrows,
            sheet.nrows * sheet.ncols,
            sum(len(str(value)) for at in range(sheet.nrows) for value in sheet.row_values(at)),
        )
        for sheet in book.sheets()
    )


def _require(tabs: Iterator[Extent]) -> None:
    rows = cells = characters = 0
    for tab in tabs:
        require_rows(rows := rows + tab.rows)
        require_cells(cells := cells + tab.cells)
        require_characters(characters := characters + tab.characters)


def _parts(archive: ZipFile) -> Iterator[Extent]:
    shared = [part for part in archive.infolist() if "sharedstrings" in part.filename.lower()]
    lengths = [length for part in shared for length in _text_lengths(archive.read(part))]
    for part in archive.infolist():
        if part.filename.endswith(".bin") and "worksheets/" in part.filename:
            cells = part.file_size // _SMALLEST_BINARY_CELL
            yield Extent(0, cells, cells * sum(each.file_size for each in shared) // 1000)
        elif part.filename == "content.xml":
            yield from _ods_tabs(archive.read(part))
        elif part not in shared:
            yield from _xlsx_tab(archive.read(part), lengths)


def _text_lengths(xml: bytes) -> list[int]:
    starts = [found.start() for found in islice(_SHARED_TEXT.finditer(xml), MOST_CELLS + 1)]
    require_cells(len(starts))
    return [
        max(end - start - len("<si><t></t></si>"), 0)
        for start, end in pairwise([*starts, len(xml)])
    ]


def _xlsx_tab(xml: bytes, lengths: list[int]) -> Iterator[Extent]:
    require_cells(filled := xml.count(b"c>"))
    rows, letters = 0, {b"A"}
    for cell in _FILLED_XLSX_CELL.finditer(xml):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    last = max(letters, key=lambda column: (len(column), column))
    columns = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last)))
    yield Extent(rows, max(rows * columns, filled))
    longest = max(lengths, default=0)
    uses = Counter(int(found[1] or len(lengths)) for found in _USES_ONE.finditer(xml))
    yield Extent(
        characters=sum(
            n * (lengths[at] if at < len(lengths) else longest) for at, n in uses.items()
        )
    )


def _ods_tabs(xml: bytes) -> Iterator[Extent]:
    row = column = rows = columns = height = 0
    characters = sum(int(found[1]) for found in _ODS_SPACES.finditer(xml))
    for tag, following in pairwise(chain(_ODS_TAG.finditer(xml), [None])):
        assert tag
        repeat = _ODS_REPEAT.search(tag[0])
        step = int(repeat[1]) if repeat else 1
        if tag[1] == b"table":
            yield Extent(rows, rows * columns)
            row = rows = columns = 0
        elif tag[1] == b"table-row":
            row, column, height = row + step, 0, step
        else:
            column += step
            if b"office:" in tag[0]:
                rows, columns = max(rows, row), max(columns, column)
                size = (following.start() if following else len(xml)) - tag.start()
                characters += step * height * max(size - _ODS_MARKUP, 0)
    yield Extent(rows, rows * columns, characters)
