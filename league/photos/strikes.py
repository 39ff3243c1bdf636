"""Finds the rows that are struck through."""

import numpy as np

from league.photos.arrays import DOTS, Array, pixels, spread
from league.photos.layout import Layout

_STEP = 6  # pixels along, in which a stroke rises or falls by one at most
_SWAY = round(3.6 * DOTS)
_BENDING = 0.3  # the cost of each rise or fall, against 1 for a step on ink


def longest_strokes(strokes: Array, layout: Layout) -> list[tuple[float, Array]]:
    """For each row, the nearly level path with the most ink: the share of it that is on ink, and
    its points in pixels."""
    first, last = layout.rows[0][0], layout.rows[0][-1]
    left, right = pixels((first.x, last.x))
    count = (right - left) // _STEP
    level = spread(strokes[:, left : left + count * _STEP], 1, np.maximum, axes=(0,))
    steps = level.reshape(len(strokes), count, _STEP).mean(axis=2)
    ys = pixels([row[0].y for row in layout.rows])[:, None] + np.arange(-_SWAY, _SWAY + 1)
    on_ink, rows = steps[ys], np.arange(len(ys))
    best, came_from = on_ink[..., 0], []
    for step in range(1, count):
        padded = np.pad(best, ((0, 0), (1, 1)), constant_values=-np.inf)
        ways = np.stack([padded[:, :-2] - _BENDING, best, padded[:, 2:] - _BENDING])
        came_from.append(ways.argmax(axis=0) - 1)
        best = ways.max(axis=0) + on_ink[..., step]
    path = [best.argmax(axis=1)]
    for moves in reversed(came_from):
        path.append(path[-1] + moves[rows, path[-1]])
    heights, xs = np.array(path[::-1]).T, left + _STEP * (np.arange(count) + 0.5)
    shares = np.take_along_axis(on_ink, heights[:, None], axis=1)[:, 0]
    return [
        (float(shares[row].mean()), np.c_[xs, ys[row, heights[row]]][shares[row] > 0.3])
        for row in rows
    ]
