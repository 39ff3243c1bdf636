"""Skull sheets to and from their JSON notation."""

from typing import Any

from skull_engine import notation
from skull_engine.notation import Json
from skull_engine.skull.sheet import Challenge, Departure, Line, Sheet
from skull_engine.verdict import Unreadable

_FIELDS = ("challenger", "bid", "result", "skull", "left")


def read_sheet(data: Json) -> Sheet:
    """Raises `UnreadableSheet` if there is no sheet. A bad line is left for the judge to find."""
    options = notation.read_options(data, known=("last_chance",))
    return Sheet(
        players=notation.read_players(data),
        lines=tuple(map(_read_line, notation.read_lines(data))),
        last_chance=notation.read_flag(options, "last_chance"),
        time_called=notation.read_flag(data, "time_called"),
    )


def write_sheet(sheet: Sheet) -> dict[str, Any]:
    return {
        "game": "skull",
        "options": {"last_chance": sheet.last_chance},
        "players": list(sheet.players),
        "lines": [_write_line(line) for line in sheet.lines],
        "time_called": sheet.time_called,
    }


def _read_line(data: Any) -> Line:
    if unreadable := notation.misshapen(data, _FIELDS):
        return unreadable
    challenger, bid, result, skull, left = (data.get(name) for name in _FIELDS)
    for named in (challenger, skull, left):
        if named is not None and not notation.is_player(named):
            return Unreadable("unknown_player", {"name": named})
    if left is not None:
        if any(value is not None for value in (challenger, bid, result, skull)):
            return Unreadable("left_and_challenged", {"player": left})
        return Departure(left)
    if challenger is None:
        return Unreadable("no_challenger")
    if result not in ("won", "lost"):
        return Unreadable("no_result", {"player": challenger})
    if bid is not None and notation.whole(bid) is None:
        return Unreadable("bid_not_a_number", {"player": challenger, "value": bid})
    return Challenge(challenger, result == "won", notation.whole(bid), skull)


def _write_line(line: Line) -> dict[str, Any]:
    match line:
        case Challenge(challenger, won, bid, skull):
            result = "won" if won else "lost"
            fields = {"challenger": challenger, "bid": bid, "result": result, "skull": skull}
            return {name: value for name, value in fields.items() if value is not None}
        case Departure(player):
            return {"left": player}
        case Unreadable():
            return {}
