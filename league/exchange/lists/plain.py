"""A list without headings: a name a line, running text, or two columns."""

import re
from collections.abc import Iterator

from league.exchange.cells.body import could_be_a_name
from league.exchange.cells.grid import Grid, Row
from league.games import GAMES
from league.names.pasted import without_list_mark
from league.names.spelling import words_of

_TITLE = re.compile(
    r"\b(20\d\d|list|liste|club|players|joueurs|members|membres|inscrits|"
    + "|".join(words_of(game.name)[0] for game in GAMES.values())
    + r")\b"
)
_A_COUNT = re.compile(
    r"\d+ (players|people|joueurs|personnes|inscrits|participants)", re.IGNORECASE
)


def title_of(grid: Grid) -> str | None:
    title = " ".join(filter(None, grid.rows[0].cells))
    is_one = grid.rows[1:] and (_TITLE.search(" ".join(words_of(title))) or title.endswith(":"))
    return title if is_one else None


def is_a_figure(text: str) -> bool:
    return (not any(map(str.isalpha, text)) and any(map(str.isdigit, text))) or bool(
        _A_COUNT.fullmatch(text)
    )


def fields_of(grid: Grid) -> dict[int, str] | None:
    """In running text each part is a name. In a table, one column or two can be, or else None."""
    columns = [[at for at, cell in enumerate(row.cells) if _is_a_name(cell)] for row in grid.rows]
    used = sorted({at for row in columns for at in row})
    widths, filled = (
        set(map(len, columns)) - {0},
        [r for r in grid.rows if any(map(_is_a_name, r.cells))],
    )
    pairs = [
        [row.at(at) for at in ats]
        for row, ats in zip(grid.rows, columns, strict=True)
        if len(ats) == 2
    ]
    if (
        grid.typed
        and len(used) == 2
        and len(pairs) * 2 > len(filled) > 1
        and _have_first_names(pairs, 1)
    ):
        return {used[0]: "last_name", used[1]: "first_name"}  # “Lopez, Ana”
    is_a_table = len(filled) > 1 and len({len(row.cells) for row in filled}) == 1
    if not is_a_table or widths <= {1}:
        return dict.fromkeys(used, "name")
    if widths == {2} and len(used) == 2 and _have_first_names(pairs, 0):
        return {used[0]: "first_name", used[1]: "last_name"}
    return None


def names_in(row: Row, columns: list[int]) -> Iterator[str]:
    names = [without_list_mark(row.at(at)) for at in columns if _is_a_name(row.at(at))]
    yield from names or [cell for cell in row.cells if "@" in cell]


def _is_a_name(cell: str) -> bool:
    return could_be_a_name(cell) and not _A_COUNT.fullmatch(cell)


def _have_first_names(pairs: list[list[str]], at: int) -> bool:
    alike = sum(" " not in pair[at] and pair[0].islower() == pair[1].islower() for pair in pairs)
    others = {pair[1 - at] for pair in pairs}
    return alike * 2 > len(pairs) and len(others) * 2 > len(pairs) - 1
