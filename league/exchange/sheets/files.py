"""Scoresheets in a file: a spreadsheet, or JSON with one, a list of them, or one a line."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from league.exchange.cells.text import decode
from league.exchange.sheets.grids import sheets_in_grids
from league.games import DEFAULT_GAME, GAMES
from league.names.spelling import name_key
from skull_engine import Fault

_WHOLE_SHEET = re.compile(r'^[ \t]*\{.*"lines".*\}[ \t]*$', re.MULTILINE)

_SPACE = re.compile(r"\s*")


def sheets_in(content: bytes, seated: Sequence[str] = ()) -> Iterator[dict[str, Any] | Fault]:
    """Each sheet in turn. A broken one gives a fault in its place, and the rest are still read."""
    text = decode(content) + "\n"
    if text.strip() and not (text.lstrip().startswith(("{", "[")) or _WHOLE_SHEET.search(text)):
        yield from sheets_in_grids(content, seated)
        return
    one_a_line = not text.lstrip().startswith("[") and bool(_WHOLE_SHEET.search(text))
    at = _after_space(text, 0)
    while at < len(text):
        line_end = text.index("\n", at) if one_a_line else len(text)
        try:
            value, end = json.JSONDecoder().raw_decode(text[at:line_end])
        except (ValueError, RecursionError) as error:
            where = at + getattr(error, "pos", 0)
            facts = {
                "row": text.count("\n", 0, where) + 1,
                "column": where - text.rfind("\n", 0, where),
            }
            yield Fault("not_json", facts=facts)
            end = line_end - at
        else:
            for sheet in value if isinstance(value, list) else [value]:
                yield (
                    _with_names_matched(sheet) if isinstance(sheet, dict) else Fault("not_a_sheet")
                )
        at = _after_space(text, at + end)


def _with_names_matched(sheet: dict[str, Any]) -> dict[str, Any]:
    """A line's "chloe" is the sheet's Chloé, unless that could be two of its players."""
    players, lines = sheet.get("players"), sheet.get("lines")
    if not (isinstance(players, list) and isinstance(lines, list)):
        return sheet
    keys = [name_key(player) if isinstance(player, str) else None for player in players]
    game = GAMES.get(str(sheet.get("game", DEFAULT_GAME)))
    for line in lines:
        for field in game.naming_fields if game else ():
            named = line.get(field) if isinstance(line, dict) else None
            if isinstance(named, str) and keys.count(key := name_key(named)) == 1:
                line[field] = players[keys.index(key)]
    return sheet


def _after_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at
