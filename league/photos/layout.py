"""Where everything is on a printed sheet, in millimetres from its top left corner."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from league.games.paper import PAPERS

WIDTH, HEIGHT = 190, 258  # with margins of 10, what A4 and Letter have in common
BOX = 6.05

RING_RADIUS, RING_HOLE = 4.5, 1.9
CORNERS = [(x, y) for y in (4.5, HEIGHT - 4.5) for x in (4.5, WIDTH - 4.5)]

LABEL_COLUMNS, LABEL_ROWS, LABEL_CELL = 19, 4, 2.5
LABEL_LEFT, LABEL_TOP = 129, 248

# The part that is kept. Every name is above or below it.
GRID_TOP, GRID_BOTTOM = 35, 246
HANDWRITING_TOP = 40

WHOLE_SHEET = 0  # in place of a row's number
TIME_CALLED, YES = "time_called", "yes"

_LAST_ROW_ENDS = 238
_NUMBERS, _GAP, _WIDEST = 5.5, 3.5, 10


class Box(NamedTuple):
    row: int
    field: str
    value: str
    x: float  # of its centre
    y: float


@dataclass(frozen=True)
class Layout:
    rows: list[list[Box]]
    time_called: Box
    pitch: tuple[float, float]  # across, and down

    @property
    def boxes(self) -> list[Box]:
        return [*(box for row in self.rows for box in row), self.time_called]

    @property
    def top(self) -> float:
        return GRID_TOP if self.rows else HANDWRITING_TOP

    def boxes_of(self, row: int, field: str | None = None) -> list[Box]:
        boxes = self.rows[row - 1] if row else [self.time_called]
        return [box for box in boxes if field in (None, box.field)]


@cache
def layout_of(game: str, seats: int) -> Layout:
    """Boxes are as far apart as the page allows, since marks overshoot."""
    fields, lines = PAPERS[game].fields(seats), PAPERS[game].lines(seats)
    count = sum(map(len, fields.values()))
    across = _pitch(WIDTH - _NUMBERS - _GAP * (len(fields) - 1), count)
    down = _pitch(_LAST_ROW_ENDS - GRID_TOP, lines)
    columns: list[tuple[str, str, float]] = []
    for gaps, (field, values) in enumerate(fields.items()):
        left = _NUMBERS + _GAP * gaps + across * (len(columns) + 0.5)
        columns += [(field, value, left + across * at) for at, value in enumerate(values)]
    rows = [
        [Box(row, field, value, x, GRID_TOP + down * (row - 0.5)) for field, value, x in columns]
        for row in range(1, lines + 1)
    ]
    time_called = Box(WHOLE_SHEET, TIME_CALLED, YES, _NUMBERS + across / 2, _LAST_ROW_ENDS + 4.5)
    return Layout(rows, time_called, (across, down))


def _pitch(length: float, count: int) -> float:
    """In quarters of a millimetre, which are the reader's pixels."""
    exact = min(length / max(count, 1), _WIDEST)
    return int(exact * 4) / 4
