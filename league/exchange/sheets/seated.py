"""A sheet from a file, put in terms of one table's seats."""

from collections.abc import Sequence
from typing import Any

from league.exchange.refusal import FileRefused
from league.exchange.sheets.files import sheets_in
from league.games import DEFAULT_GAME, GAMES, MOST_LINES, Game, Json
from league.names.spelling import name_key
from league.wording import _, formats
from league.wording.sheets import ANY_GAME, WORDS
from skull_engine import Fault


def sheet_for_table(content: bytes, game: str, seated: Sequence[str]) -> tuple[list[Json], bool]:
    """The lines of the file's one sheet for these players, and whether time was called."""
    sheets, keys = [], list(map(name_key, seated))
    for sheet in sheets_in(content, seated):
        if isinstance(sheet, Fault):
            raise FileRefused(ANY_GAME.explain(sheet))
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
        raise FileRefused(WORDS[game].explain(fault))
    for number, line in enumerate(sheet["lines"], 1):
        if number > MOST_LINES or not _fits_the_form(line, len(keys)):
            raise FileRefused(WORDS[game].explain(Fault("not_a_line", number)))
    lines = [_by_seat(GAMES[game], line, keys, order) for line in sheet["lines"]]
    return lines, bool(sheet.get("time_called"))


def _fits_the_form(line: Any, seats: int) -> bool:
    """An impossible line is for the entry page to flag, but it must be able to show it."""

    def is_a_box(value: Any) -> bool:
        return isinstance(value, int | None) or (isinstance(value, str) and value.isprintable())

    return isinstance(line, dict) and all(
        is_a_box(value)
        or (isinstance(value, list) and len(value) == seats and all(map(is_a_box, value)))
        for value in line.values()
    )


def _by_seat(game: Game, line: Any, keys: list[str], order: list[int]) -> Json:
    def seated(field: str, value: Any) -> Any:
        if field in game.naming_fields and name_key(str(value)) in keys:
            return keys.index(name_key(str(value))) + 1
        return [value[at] for at in order] if isinstance(value, list) else value

    return {field: seated(field, value) for field, value in line.items()}
