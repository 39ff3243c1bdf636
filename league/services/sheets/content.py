"""What is written on a table's sheet, in the game's JSON notation with seat numbers for players."""

from collections.abc import Sequence
from typing import Any

from league.db.models import Event, Table
from league.games import GAMES, Json
from league.wording.sheets import Namer
from skull_engine import Verdict


def blank_sheet(event: Event, seats: int) -> Json:
    return GAMES[event.game].sheet(event.options, seats, [], time_called=False)


def table_sheet(table: Table, lines: Sequence[Json], *, time_called: bool = False) -> Json:
    blank = blank_sheet(table.round.event, len(table.seats))
    return {**blank, "lines": list(lines), "time_called": time_called}


def judge(content: Json) -> Verdict[Any]:
    return GAMES[content["game"]].judge(content)


def seat_namer(names: Sequence[str]) -> Namer:
    by_seat = dict(enumerate(names, 1))
    return lambda seat: by_seat.get(seat, str(seat))


def fits(table: Table, content: Json) -> bool:
    """With a seat more or fewer, its seat numbers would mean other people, or nobody."""
    return len(content["players"]) == len(table.seats)


def as_at(table: Table, content: Json) -> Json:
    """Lines typed earlier, with the table's seats and options as they are now."""
    return table_sheet(table, content["lines"], time_called=content["time_called"])
