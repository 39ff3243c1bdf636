"""Lists of players: typed, kept in a spreadsheet, or exported by a ticket office or a form."""

import re
from collections import Counter
from collections.abc import Iterator

from league.exchange.cells import values
from league.exchange.cells.body import Body, could_be_a_name, read_name
from league.exchange.cells.grid import Grid, Row, read_grids
from league.exchange.cells.headings import field_of
from league.exchange.records import Contents
from league.exchange.refusal import FileRefused, Problems
from league.games import GAMES
from league.names.pasted import without_list_mark
from league.names.spelling import name_key, words_of
from league.wording import _, formats, ngettext

_NOT_COMING = re.compile(
    r"(?<!partially )(?<!not )(?<!partiellement )(?<!non )\b(refunded|cancel|rembours|annul)"
    r"|not attending|deleted|declined|transferred|abandon|supprim|refus|ne participe pas"
)
_TITLE = re.compile(
    r"\b(20\d\d|list|liste|club|players|joueurs|members|membres|inscrits|"
    + "|".join(words_of(game.name)[0] for game in GAMES.values())
    + r")\b"
)
_NOT_NAMED_YET = "inforequested"  # Eventbrite's filler for a ticket bought for someone else


def read_players(content: bytes) -> Contents:
    grids = read_grids(content)
    wanted = [grid for grid in grids if not _NOT_COMING.match(name_key(grid.name))] or grids
    bodies = [body for grid in wanted if (body := Body.find(grid, _merit))]
    problems = Problems()
    names, notes = _under_headings(bodies, problems) if bodies else _plain_list(wanted[0], problems)
    problems.raise_any()
    notes += skipped_sheets(grids, [body.grid for body in bodies] or wanted[:1])
    if not names:
        raise FileRefused(_("The file has no names."), *notes)
    times = Counter(map(name_key, names))
    if repeated := {name_key(name): name for name in names if times[name_key(name)] > 1}:
        listed = formats.listed(list(repeated.values())[:20])
        notes.append(
            _("Listed more than once, and taken as one person each: %(names)s.", names=listed)
        )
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


def _under_headings(bodies: list[Body], problems: Problems) -> tuple[list[str], list[str]]:
    names, notes, not_coming = [], [], 0
    for body in bodies:
        for row in body.rows():
            if _is_not_coming(body, row):
                not_coming += 1
            elif any(name_key(row.at(at)) == _NOT_NAMED_YET for at in body.name_columns):
                notes.append(_("%(where)s has no name yet, and is left out.", where=row))
            elif not all(field_of(cell) for cell in row.cells if cell):
                with problems.at(row):
                    listed = body.cell(row, "players")
                    names.append(body.name(row) if body.name_columns else read_name(listed))
    note = ngettext(
        "%(num)s refunded or cancelled row is left out.",
        "%(num)s refunded or cancelled rows are left out.",
        not_coming,
    )
    return names, [note] * bool(not_coming) + notes


def _is_not_coming(body: Body, row: Row) -> bool:
    for heading, field, cell in zip(body.headings.cells, body.fields, row.cells, strict=False):
        if field == "status" and _NOT_COMING.search(" ".join(words_of(cell))):
            return True
        if values.yes_or_no(cell) and _NOT_COMING.match(" ".join(words_of(heading))):
            return True
    return False


def _plain_list(grid: Grid, problems: Problems) -> tuple[list[str], list[str]]:
    rows, names, notes = grid.rows, [], []
    title = " ".join(filter(None, rows[0].cells))
    if rows[1:] and (_TITLE.search(" ".join(words_of(title))) or title.endswith(":")):
        rows, notes = (
            rows[1:],
            [_("“%(title)s” is read as a title, not as a name.", title=title[:60])],
        )
    for row, name in _without_headings(rows):
        with problems.at(row):
            names.append(read_name(name))
    return names, notes


def _without_headings(rows: list[Row]) -> Iterator[tuple[Row, str]]:
    """In a table, only one column or two can be the name. In running text, each part is one."""
    cells = [
        [without_list_mark(cell) for cell in row.cells if could_be_a_name(cell)] for row in rows
    ]
    widths = set(map(len, cells)) - {0}
    is_a_table = len(rows) > 1 and len({len(row.cells) for row in rows}) == 1
    if is_a_table and widths - {1}:
        if widths != {2} or not _are_first_and_last_names([pair for pair in cells if pair]):
            raise FileRefused(_("No column is headed “Name”. Add that heading above the names."))
        cells = [[" ".join(pair)] * bool(pair) for pair in cells]
    for row, names in zip(rows, cells, strict=True):
        for name in names or [cell for cell in row.cells if "@" in cell]:
            yield row, name


def _are_first_and_last_names(pairs: list[list[str]]) -> bool:
    alike = sum(" " not in first and first.islower() == last.islower() for first, last in pairs)
    return alike * 2 > len(pairs) and len({last for _first, last in pairs}) * 2 > len(pairs) - 1
