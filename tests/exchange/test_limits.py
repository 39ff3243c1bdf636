"""Small files that would take gigabytes are refused before they are read."""

from io import BytesIO
from zipfile import ZipFile

import pytest
import xlwt
from xlsxwriter import Workbook

from league.exchange import refusal
from league.exchange.cells import workbooks
from league.exchange.cells.grid import read_grids
from league.exchange.lists.players import read_players
from league.exchange.refusal import FileRefused
from league.exchange.results import read_results

LONG = "x" * 32_000


def xlsx(*tabs):
    with Workbook(file := BytesIO(), {"in_memory": True}) as book:
        for cells in tabs:
            sheet = book.add_worksheet()
            for cell in cells:
                sheet.write(*cell)
    return file.getvalue()


def xls():
    book, file = xlwt.Workbook(), BytesIO()
    sheet = book.add_sheet("One")
    for row in range(2000):
        sheet.write(row, 0, LONG)
    book.save(file)
    return file.getvalue()


def ods():
    cell = (
        f'<table:table-cell table:number-columns-repeated="2000" office:value-type="string">{LONG}'
    )
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("content.xml", f"<table:table><table:table-row>{cell}")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx([(row, 0, LONG) for row in range(2000)]), "characters"),
        (xls, "characters"),
        (ods, "characters"),
        (lambda: xlsx(*[[(0, 0, "a"), (1000, 1000, "b")]] * 3), "cells"),
        (lambda: b"a," * 2_600_000, "cells"),
        (lambda: b"a," * 3000 + b"\nb" * 1000, "cells"),
    ],
    ids=["xlsx", "xls", "ods", "tabs", "wide", "ragged"],
)
def test_what_would_swell_is_refused_unread(monkeypatch, make, cause):
    monkeypatch.delattr(workbooks, "CalamineWorkbook")
    with pytest.raises(FileRefused, match=f"more than [0-9]+ {cause}"):
        read_grids(make())


def test_one_long_note_among_many_numbers_is_read():
    cells = [(0, 1, LONG), *((row, 2, 0) for row in range(3, 3000))]
    rows = read_grids(xlsx(cells))[0].rows
    assert (len(rows), rows[1].number, rows[1].cells) == (2998, 4, ["", "", "0"])


def test_too_many_names_are_refused():
    with pytest.raises(FileRefused, match="more than 10000 people"):
        read_players("".join(f"Player {n}\n" for n in range(10_001)).encode()).names()


@pytest.mark.parametrize(
    "file",
    [
        "date,1st,2nd,3rd\n2026-03-01,A,B,C\n2026-03-08,C,B,A",
        "name,2026-03-01,2026-03-08\nAna,1,2\nBen,3,4\nDev,5,6",
    ],
    ids=["games", "grid"],
)
def test_results_are_counted_and_not_only_rows(monkeypatch, file):
    monkeypatch.setattr(refusal, "MOST_RESULTS", 6)
    assert len(read_results(file.encode()).nights) == 2
    monkeypatch.setattr(refusal, "MOST_RESULTS", 5)
    with pytest.raises(FileRefused, match="more than 5 players’ results"):
        read_results(file.encode())
