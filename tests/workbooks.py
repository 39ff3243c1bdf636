"""Spreadsheet files, made in memory."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import xlwt
from xlsxwriter import Workbook


class Broken(str):
    """A cell whose formula gives this error."""


def xls(*rows):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("List")
    for number, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if isinstance(cell, Broken):
                sheet.row(number).set_cell_error(column, str(cell))
            else:
                sheet.write(number, column, cell)
    workbook.save(output := BytesIO())
    return output.getvalue()


def xlsx(**sheets):
    output = BytesIO()
    with Workbook(output, {"in_memory": True, "default_date_format": "dd/mm/yyyy"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, [None if isinstance(c, Broken) else c for c in row])
                for column in (at for at, cell in enumerate(row) if isinstance(cell, Broken)):
                    sheet.write_formula(number, column, "=NA()", None, str(row[column]))
    return output.getvalue()


def ods(*rows, repeated=1):
    def cell(text):
        error = ' office:string-value="" calcext:value-type="error"' * isinstance(text, Broken)
        tag = f'<table:table-cell office:value-type="string"{error}>'
        return f"{tag}<text:p>{text}</text:p></table:table-cell>"

    row = f'<table:table-row table:number-rows-repeated="{repeated}">{{}}</table:table-row>'
    body = "".join(row.format("".join(map(cell, cells))) for cells in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "calcext")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="List">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": content,
        }
    )


def zipped(parts):
    output = BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()
