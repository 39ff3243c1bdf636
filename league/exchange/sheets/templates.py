"""Blank scoresheets for a spreadsheet, in the layout that `grids` reads."""

from collections.abc import Sequence

from league.exchange.sheets.layout import LAYOUTS
from league.exchange.writing import Cell, Export
from league.games import Json


def sheet_template(game: str, options: Json, names: Sequence[str]) -> Export:
    rows: list[Sequence[Cell]] = [
        [
            name.replace("_", " ").capitalize(),
            *(value if isinstance(value, list) else [_word(value)]),
        ]
        for name, value in {**options, "time_called": False}.items()
    ]
    rows += [[], *LAYOUTS[game].blank_rows(options, names)]
    return Export(["Players", *names], rows)


def _word(value: bool | str) -> str:
    return value if isinstance(value, str) else "yes" if value else "no"
