"""Line-by-line scoresheets kept in a spreadsheet, put into the JSON notation.

Above its headings, a sheet has a row for its players and one for each option.
"""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from typing import Any

from league.exchange.cells.body import Body
from league.exchange.cells.grid import Grid, Row, read_grids
from league.exchange.cells.headings import field_of
from league.exchange.refusal import FileRefused
from league.exchange.sheets.layout import LAYOUTS, meaning
from league.wording import _, formats

_TIME_CALLED = {"time_called": "timecalled timewascalled tempsecoule"}


def sheets_in_grids(content: bytes, seated: Sequence[str] = ()) -> list[dict[str, Any]]:
    """One for each row of headings. `seated` stands in for a missing row of players."""
    sheets = [_sheet(body, seated) for grid in read_grids(content) for body in _bodies(grid)]
    if not sheets:
        needed = formats.listed((f"“{_(layout.needs)}”" for layout in LAYOUTS.values()), "or")
        raise FileRefused(
            _("This is not a scoresheet: it needs the headings %(needed)s.", needed=needed)
        )
    return sheets


def stated_options(body: Body, game: str) -> dict[str, Any]:
    """In the rows above its headings."""
    layout, rows = (
        LAYOUTS[game],
        (list(filter(None, r.cells)) for r in body.grid.rows[: body.start]),
    )
    given = {meaning(cells[0], layout.options): cells[1:] for cells in rows if cells[1:]}
    return {name: layout.option(name, cells) for name, cells in given.items() if name}


def _bodies(grid: Grid) -> Iterator[Body]:
    """Settings belong to the headings below them."""
    above: list[Row] = []
    block: list[Row] = []
    start, rows = 0, grid.rows
    for layout in LAYOUTS.values():
        rows = layout.with_headings_joined(rows)
    for row in rows:
        if _game_of(Body(Grid("", [row]), 0)):
            if block:
                yield Body(Grid(grid.name, block), start)
            block, start, above = [*above, row], len(above), []
        elif _setting(row):
            above.append(row)
        elif block:
            block.append(row)
    if block:  # “Time was called” is often written last
        yield Body(Grid(grid.name, above + block), start + len(above))


def _game_of(body: Body) -> str | None:
    return next((game for game, layout in LAYOUTS.items() if layout.recognises(body)), None)


def _setting(row: Row) -> str | None:
    """Any game's, so that an option of the wrong game is refused and not passed over."""
    label = next(filter(None, row.cells))
    known = ChainMap(_TIME_CALLED, *(dict(layout.options) for layout in LAYOUTS.values()))
    return "players" if field_of(label) == "players" else meaning(label, known)


def _sheet(body: Body, seated: Sequence[str]) -> dict[str, Any]:
    above = body.grid.rows[: body.start]
    given = {_setting(row) or "": list(filter(None, row.cells))[1:] for row in above}
    game, listed = _game_of(body) or "", given.pop("players", None) or list(seated)
    options = {name: LAYOUTS[game].option(name, cells) for name, cells in given.items() if cells}
    players, lines = LAYOUTS[game].read(body, listed)
    time_called = options.pop("time_called", False)
    return {
        "game": game,
        "options": options,
        "players": players,
        "lines": lines,
        "time_called": time_called,
    }
