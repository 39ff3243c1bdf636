"""The marks that people make, as patterns to lay over the ink."""

from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from league.photos.arrays import Array

DOTS = 2  # pixels a millimetre: coarse, since no hand follows a pattern closely
REACH = 9 * DOTS

_SIZES = 1.7, 2.2, 2.8, 3.4, 4.1  # half a mark's width
_SLANTS = -0.4, -0.2, 0, 0.2, 0.4
_RISING, _FALLING = [(-1.0, 1.0), (1.0, -1.0)], [(-1.0, -1.0), (1.0, 1.0)]
_OF_LINES = [
    *(("tick", [[(-0.8, 0.0), (-0.3, 0.7), (tail, -tail - 0.1)]]) for tail in (0.9, 1.35, 1.8)),
    ("cross", [_RISING, _FALLING]),
    ("slash", [_RISING]),
    ("backslash", [_FALLING]),
]
_SCRIBBLE_SPACING = 2.6  # millimetres between the strokes of a patch of ink


class Shapes(NamedTuple):
    kinds: Array
    sizes: Array
    lengths: Array  # for each shape and pixel, the millimetres of its line there
    distances: Array  # of each pixel from its lines


@cache
def shapes() -> Shapes:
    points = (np.mgrid[-REACH : REACH + 1, -REACH : REACH + 1].T / DOTS).astype(np.float32)
    drawn = [
        (kind, size, *_drawn(points, [np.array(line) @ _turn(slant) * size for line in lines]))
        for (kind, lines), size, slant in product(_OF_LINES, _SIZES, _SLANTS)
    ]
    from_centre = np.hypot(points[..., 0], points[..., 1])
    drawn += [("circle", r, abs(from_centre - r), 2 * np.pi * r) for r in np.arange(2.2, 6.6, 0.35)]
    drawn += [
        ("scribble", r, np.maximum(from_centre - r, 0), np.pi * (r + 0.3) ** 2 / _SCRIBBLE_SPACING)
        for r in (1.2, 1.7, 2.2, 2.7, 3.2, 3.7, 4.2)
    ]
    kinds, sizes, distances, totals = (np.array(each) for each in zip(*drawn, strict=True))
    on_it = np.clip(1 - distances * DOTS, 0, 1)
    lengths = on_it * (totals / on_it.sum(axis=(1, 2)))[:, None, None]
    return Shapes(kinds, sizes, lengths.astype(np.float32), distances.astype(np.float32))


def _turn(angle: float) -> Array:
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _drawn(points: Array, lines: list[Array]) -> tuple[Array, float]:
    distances, length = [], 0.0
    for start, end in (pair for line in lines for pair in pairwise(line)):
        along, offsets = end - start, points - start
        part = np.clip(offsets @ along / (along @ along), 0, 1)
        away = offsets - part[..., None] * along
        distances.append(np.hypot(away[..., 0], away[..., 1]))
        length += float(np.hypot(*along))
    return np.minimum.reduce(distances), length
