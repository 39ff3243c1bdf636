"""Lays out line charts, for `templates/widgets/charts.html` to draw as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 358, 14, 226  # within a view box of 400 by 250
_MOST_GRID_STEPS = 6
_LABEL_HEIGHT = 17


@dataclass(frozen=True)
class Series:
    points: list[tuple[float, float]]
    label_y: float


@dataclass(frozen=True)
class LineChart:
    series: list[Series]
    x_ticks: list[tuple[int, float]]  # each value, and where it falls
    y_ticks: list[tuple[int, float]]


def line_chart(series: Sequence[Sequence[int]]) -> LineChart:
    """Each series has a value for x = 0, 1, 2…, and at least two of them."""
    grid = _round_values(min(map(min, series)), max(map(max, series)))
    steps = len(series[0]) - 1

    def x(step: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * step / steps, 1)

    def y(value: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - grid[0]) / (grid[-1] - grid[0]), 1)

    labels = _spread([y(values[-1]) for values in series])
    return LineChart(
        [
            Series([(x(step), y(value)) for step, value in enumerate(values)], label)
            for values, label in zip(series, labels, strict=True)
        ],
        x_ticks=[(step, x(step)) for step in range(1, steps + 1)],
        y_ticks=[(value, y(value)) for value in grid],
    )


def _round_values(low: int, high: int) -> range:
    sizes = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step: int = next(size for size in sizes if high - low <= size * _MOST_GRID_STEPS)
    first = low // step * step
    return range(first, max(high, first + 1) + step, step)


def _spread(heights: list[float]) -> list[float]:
    """Moves labels apart so that none covers another, and none leaves the chart."""
    spread, order = list(heights), sorted(range(len(heights)), key=heights.__getitem__)
    lowest: float = _TOP - _LABEL_HEIGHT
    for position, at in enumerate(order):
        room_for_the_rest = _BOTTOM - _LABEL_HEIGHT * (len(order) - 1 - position)
        spread[at] = lowest = min(max(heights[at], lowest + _LABEL_HEIGHT), room_for_the_rest)
    return spread
