"""The few operations on pictures that the reader needs. A picture is rows of floats."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

Array: TypeAlias = NDArray[Any]

DOTS = 4  # pixels a millimetre, once a sheet is straightened
MARGIN = 12  # millimetres around it, so that no window falls off the edge


def pixels(millimetres: Any) -> Array:
    """Of a place on the straightened sheet."""
    return np.asarray(np.floor((np.asarray(millimetres) + MARGIN) * DOTS + 0.501), int)


def blurred(picture: Array, sigma: float, axes: tuple[int, ...] = (0, 1)) -> Array:
    reach = max(round(sigma * 2.5), 1)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2).astype(np.float32)
    weights /= weights.sum()
    for axis in axes:
        shifted = _shifted(picture, reach, axis)
        picture = weights[reach] * shifted[reach]
        pair = np.empty_like(picture)
        for at in range(reach):
            np.add(shifted[at], shifted[-1 - at], out=pair)
            pair *= weights[at]
            picture += pair
    return picture


def spread(
    picture: Array, reach: int, pick: Callable[..., Array], axes: tuple[int, ...] = (0, 1)
) -> Array:
    """The greatest or the least value nearby, with `np.maximum` or `np.minimum`."""
    for axis in axes:
        picture, covered = _padded(picture, reach, axis).swapaxes(0, axis), 1
        while step := min(covered, 2 * reach + 1 - covered):  # each pass doubles what is covered
            picture, covered = pick(picture[step:], picture[:-step]), covered + step
        picture = picture.swapaxes(0, axis)
    return picture


def resized(picture: Array, shape: tuple[int, ...]) -> Array:
    image = Image.fromarray(picture.astype(np.float32))
    return np.asarray(image.resize((shape[1], shape[0]), Image.Resampling.BILINEAR))


def windows(picture: Array, centres: Array, reach: int) -> Array:
    """A square around each (x, y), in pixels."""
    side = 2 * reach + 1
    every = sliding_window_view(picture, (side, side))
    x = np.clip(centres[..., 0] - reach, 0, every.shape[1] - 1)
    y = np.clip(centres[..., 1] - reach, 0, every.shape[0] - 1)
    return np.asarray(every[y, x])


def peaks(squares: Array) -> Array:
    """Where each is greatest, as (x, y) from its middle, to a fraction of a pixel."""
    each, side = np.arange(len(squares)), squares.shape[1]
    best = squares[:, 1:-1, 1:-1].reshape(len(squares), -1).argmax(axis=1)
    y, x = best // (side - 2) + 1, best % (side - 2) + 1
    before = np.c_[squares[each, y, x - 1], squares[each, y - 1, x]]
    after = np.c_[squares[each, y, x + 1], squares[each, y + 1, x]]
    bend = np.minimum(before - 2 * squares[each, y, x][:, None] + after, -1e-9)
    return np.asarray(np.c_[x, y] - side // 2 + np.clip((before - after) / bend / 2, -1, 1))


def _padded(picture: Array, reach: int, axis: int) -> Array:
    padding = [(reach, reach) if each == axis else (0, 0) for each in range(picture.ndim)]
    return np.pad(picture, padding, "edge")


def _shifted(picture: Array, reach: int, axis: int) -> list[Array]:
    padded, size = _padded(picture, reach, axis), picture.shape[axis]
    before = (slice(None),) * axis
    return [padded[(*before, slice(at, at + size))] for at in range(2 * reach + 1)]
