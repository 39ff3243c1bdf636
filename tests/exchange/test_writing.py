import csv
import io
import zipfile
from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from league.exchange.cells.formulas import escaped, unescaped
from league.exchange.cells.grid import read_grids
from league.exchange.writing import Export, FileFormat, write

TABLE = Export(
    ["name", "points", "date"], [["=1+1", -2.5, date(2026, 3, 14)], ["Zoë; A", -3, None]]
)


def test_csv_suits_english_and_french_excel():
    assert write(TABLE, FileFormat.CSV).decode() == (
        "\ufeffname,points,date\r\n'=1+1,-2.5,2026-03-14\r\nZoë; A,-3,\r\n"
    )
    assert write(TABLE, FileFormat.CSV, french=True).decode() == (
        '\ufeffname;points;date\r\n\'=1+1;-2,5;2026-03-14\r\n"Zoë; A";-3;\r\n'
    )


def test_a_workbook_has_no_formula_and_reads_back():
    workbook = write(TABLE, FileFormat.XLSX)
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(workbook)).read("xl/worksheets/sheet1.xml")
    assert read_grids(workbook)[0].rows[1].cells == ["=1+1", "-2.5", "2026-03-14"]


@given(st.text("=+-@'\";, a", max_size=8))
def test_no_text_starts_a_formula_with_either_separator_and_all_of_it_comes_back(text):
    assert unescaped(escaped(text)) == text
    file = write(Export(["rank", "name"], [[1, text]]), FileFormat.CSV).decode()
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(file), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]
