"""Lists of players: typed, kept in a spreadsheet, or exported by a ticket office or a form."""

import re
from collections.abc import Iterator

from league.exchange import values
from league.exchange.body import Body, read_name
from league.exchange.grid import Grid, Row, read_grids
from league.exchange.headings import field_of
from league.exchange.names import without_addresses, without_list_mark, words_of
from league.exchange.records import Contents
from league.exchange.refusal import FileRefused, Problems
from league.wording import _, ngettext

_NOT_COMING = re.compile(
    r"(?<!partially )(?<!not )(?<!partiellement )(?<!non )\b(refunded|cancel|rembours|annul)"
    r"|not attending|deleted|declined|transferred|abandon|supprim|refus|ne participe pas"
)
_TITLE = re.compile(r"\b(20\d\d|list|liste|club|players|joueurs|members|membres|inscrits)\b")


def read_players(content: bytes) -> Contents:
    grids = read_grids(content)
    bodies = [body for grid in grids if (body := Body.find(grid, _merit))]
    problems, names, notes, not_coming = Problems(), [], list[str](), 0
    for body in bodies:
        for row in body.rows():
            if _is_not_coming(body, row):
                not_coming += 1
            elif not all(field_of(cell) for cell in row.cells if cell):
                with problems.at(row):
                    listed = body.cell(row, "players")
                    names.append(body.name(row) if body.name_columns else read_name(listed))
    if not bodies:
        rows, notes = _under_any_title(grids[0])
        for row, name in _without_headings(rows):
            with problems.at(row):
                names.append(read_name(name))
    problems.raise_any()
    if not_coming:
        notes.append(
            ngettext(
                "%(num)s refunded or cancelled row is left out.",
                "%(num)s refunded or cancelled rows are left out.",
                not_coming,
            )
        )
    notes += skipped_sheets(grids, [body.grid for body in bodies] or grids[:1])
    if not names:
        raise FileRefused(_("The file has no names."), *notes)
    return Contents(names, notes=notes)


def skipped_sheets(grids: list[Grid], read: list[Grid]) -> list[str]:
    return [
        _("The sheet “%(sheet)s” is left out.", sheet=grid.name)
        for grid in grids
        if not any(grid is each for each in read)
    ]


def _merit(body: Body) -> int:
    has_names = body.name_columns or "players" in body.columns
    return 2 * len(body.columns) + bool(body.name_columns) if has_names else 0


def _is_not_coming(body: Body, row: Row) -> bool:
    for heading, field, cell in zip(body.headings.cells, body.fields, row.cells, strict=False):
        if field == "status" and _NOT_COMING.search(" ".join(words_of(cell))):
            return True
        if values.yes_or_no(cell) and _NOT_COMING.match(" ".join(words_of(heading))):
            return True
    return False


def _under_any_title(grid: Grid) -> tuple[list[Row], list[str]]:
    first, *rest = grid.rows
    title = " ".join(filter(None, first.cells))
    if rest and (_TITLE.search(" ".join(words_of(title))) or title.endswith(":")):
        return rest, [_("“%(title)s” is read as a title, not as a name.", title=title[:60])]
    return grid.rows, []


def _without_headings(rows: list[Row]) -> Iterator[tuple[Row, str]]:
    """Two columns all the way down are first and last names. Otherwise each cell is a name."""
    cells = [
        [without_list_mark(cell) for cell in row.cells if _could_be_a_name(cell)] for row in rows
    ]
    widths = set(map(len, cells))
    if len(rows) > 1 and len(widths) == 1 and widths != {0}:
        one_word_each = sum(" " not in first for first, *_rest in cells) * 2 > len(rows)
        if widths == {2} and one_word_each:
            cells = [[" ".join(pair)] for pair in cells]
        elif widths != {1}:
            raise FileRefused(_("No column is headed “Name”. Add that heading above the names."))
    for row, names in zip(rows, cells, strict=True):
        for name in names or [next(filter(None, row.cells))]:
            yield row, name


def _could_be_a_name(cell: str) -> bool:
    is_a_tick = cell.casefold() in ("yes", "no", "oui", "non", "true", "false", "x")
    return not is_a_tick and any(letter.isalpha() for letter in without_addresses(cell))
