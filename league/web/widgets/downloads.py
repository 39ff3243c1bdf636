"""Tables sent as files."""

from flask import Response

from league.exchange.writing import Export, FileFormat, write
from league.names.spelling import words_of
from league.wording import current_language

_MEDIA_TYPES = {
    FileFormat.CSV: "text/csv",
    FileFormat.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    FileFormat.JSON: "application/json",
}
EXTENSION = f"<any({', '.join(FileFormat)}):extension>"


def table_download(table: Export, title: str, extension: str) -> Response:
    format_ = FileFormat(extension)
    content = write(table, format_, french=current_language() == "fr")
    return as_attachment(Response(content, mimetype=_MEDIA_TYPES[format_]), title, extension)


def as_attachment(response: Response, title: str, extension: str) -> Response:
    """Only plain letters and digits of the title reach the header."""
    stem = "-".join(word for word in words_of(title) if word.isascii()) or "league"
    response.headers.set("Content-Disposition", "attachment", filename=f"{stem}.{extension}")
    return response
