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
        picture = weights[0] * shifted[0]
        for weight, each in zip(weights[1:], shifted[1:], strict=True):
            picture += weight * each
    return picture


def spread(
    picture: Array, reach: int, pick: Callable[..., Array], axes: tuple[int, ...] = (0, 1)
) -> Array:
    """The greatest or the least value nearby, with `np.maximum` or `np.minimum`."""
    for axis in axes:
        first, *others = _shifted(picture, reach, axis)
        picture = first.copy()
        for each in others:
            pick(picture, each, out=picture)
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


def peak(window: Array) -> Array:
    """Where it is greatest, as (x, y) from its middle, to a fraction of a pixel."""
    y, x = np.unravel_index(window[1:-1, 1:-1].argmax(), np.subtract(window.shape, 2))
    found = []
    for at, (before, here, after) in (x, window[y + 1, x : x + 3]), (y, window[y : y + 3, x + 1]):
        bend = min(before - 2 * here + after, -1e-9)
        found.append(at + 1 + np.clip((before - after) / bend / 2, -1, 1))
    return np.asarray(np.subtract(found, len(window) // 2))


def _shifted(picture: Array, reach: int, axis: int) -> list[Array]:
    padding = [(reach, reach) if each == axis else (0, 0) for each in range(picture.ndim)]
    padded, size = np.pad(picture, padding, "edge"), picture.shape[axis]
    before = (slice(None),) * axis
    return [padded[(*before, slice(at, at + size))] for at in range(2 * reach + 1)]
