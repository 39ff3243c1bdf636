"""Reads the parts of the JSON notation that both games share."""

import re
from collections.abc import Collection, Mapping
from typing import Any, TypeGuard

from skull_engine.verdict import Player, Unreadable, UnreadableSheet

Json = Mapping[str, Any]


def is_player(value: object) -> TypeGuard[Player]:
    return is_whole(value) or (isinstance(value, str) and bool(value.strip()))


def is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


def whole(value: object) -> int | None:
    """The value as a whole number, if it is one. Spreadsheets write 3 as 3.0, or as text."""
    if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9]{1,9}\s*", value):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if is_whole(value) else None


def read_players(sheet: Json) -> tuple[Player, ...]:
    players = sheet.get("players")
    if not isinstance(players, list) or not all(map(is_player, players)):
        raise UnreadableSheet("no_players")
    return tuple(players)


def read_lines(sheet: Json) -> list[Any]:
    lines = sheet.get("lines")
    if not isinstance(lines, list):
        raise UnreadableSheet("no_lines")
    return lines


def read_options(sheet: Json, known: Collection[str]) -> Json:
    for name in known:
        # One level too high, an option would be ignored and the sheet judged by other rules.
        if name in sheet:
            raise UnreadableSheet("misplaced_option", option=name)
    options = sheet.get("options")
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise UnreadableSheet("bad_option", option="options", value=options)
    for name in options:
        if name not in known:
            raise UnreadableSheet("unknown_option", option=name, known=", ".join(known))
    return options


def read_flag(data: Json, name: str) -> bool:
    value = data.get(name)
    if value is not None and not isinstance(value, bool):
        raise UnreadableSheet("bad_option", option=name, value=value)
    return bool(value)


def misshapen(line: object, known: Collection[str]) -> Unreadable | None:
    """A misspelt field is refused, since ignoring it would leave that part unchecked."""
    if not isinstance(line, Mapping):
        return Unreadable("not_a_line")
    for name in line:
        if name not in known:
            return Unreadable("unknown_field", {"field": name, "known": ", ".join(known)})
    return None
