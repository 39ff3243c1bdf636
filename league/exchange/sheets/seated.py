"""A sheet from a file, put in terms of one table's seats."""

from collections.abc import Sequence
from typing import Any

from league.exchange.refusal import FileRefused
from league.exchange.sheets.files import NAMING_FIELDS, sheets_in
from league.games import DEFAULT_GAME, GAMES, MOST_LINES, Json
from league.names.spelling import name_key
from league.wording import _, formats
from league.wording.sheets import explain
from skull_engine import Fault


def sheet_for_table(content: bytes, game: str, seated: Sequence[str]) -> tuple[list[Json], bool]:
    """The lines of the file's one sheet for these players, and whether time was called."""
    sheets, keys = [], list(map(name_key, seated))
    for sheet in sheets_in(content, seated):
        if isinstance(sheet, Fault):
            raise FileRefused(explain(sheet))
        players = sheet.get("players")
        named = [name_key(str(name)) for name in players] if isinstance(players, list) else []
        if sheet.get("game", DEFAULT_GAME) == game and sorted(named) == sorted(keys):
            sheets.append((sheet, [named.index(key) for key in keys]))
    if len(sheets) != 1:
        message = _(
            "The file should hold one sheet of %(game)s for %(names)s, and it holds %(count)s.",
            game=GAMES[game].name,
            names=formats.listed(seated),
            count=len(sheets),
        )
        raise FileRefused(message)
    sheet, order = sheets[0]
    if (fault := GAMES[game].judge(sheet).fault) and fault.line is None:
        raise FileRefused(explain(fault))
    for number, line in enumerate(sheet["lines"], 1):
        if number > MOST_LINES or not _fits_the_form(line, len(keys)):
            raise FileRefused(explain(Fault("not_a_line", number)))
    return [_by_seat(line, keys, order) for line in sheet["lines"]], bool(sheet.get("time_called"))


def _fits_the_form(line: Any, seats: int) -> bool:
    """An impossible line is for the entry page to flag, but it must be able to show it."""

    def is_a_box(value: Any) -> bool:
        return isinstance(value, int | None) or (isinstance(value, str) and value.isprintable())

    return isinstance(line, dict) and all(
        is_a_box(value)
        or (isinstance(value, list) and len(value) == seats and all(map(is_a_box, value)))
        for value in line.values()
    )


def _by_seat(line: Any, keys: list[str], order: list[int]) -> Json:
    def seated(field: str, value: Any) -> Any:
        if field in NAMING_FIELDS and name_key(str(value)) in keys:
            return keys.index(name_key(str(value))) + 1
        return [value[at] for at in order] if isinstance(value, list) else value

    return {field: seated(field, value) for field, value in line.items()}
