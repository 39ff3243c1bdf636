"""Finds the sheet in a photo, by the rings in its corners and by its label."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from league.photos import layout
from league.photos.arrays import Array, blurred, peaks, spread
from league.photos.label import Label
from league.photos.reading import Flaw, Unusable

# Rings are sought at this radius in pixels, in copies of the photo of several sizes.
_ON_THE_RING, _OUTSIDE_IT = 4, 8
_LONG_SIDES = 400, 470, 550, 650, 770, 910, 1080
_FAINTEST_RING, _PLAIN_RING = 0.12, 0.3  # as shares of the paper's brightness
_RINGS_TRIED = 7
_FEWEST_DOTS = 2.4  # pixels a millimetre, below which a ballpoint's line is lost
# How far the label's far end, then its middle, may be from where the corners put it: (x, y) in mm.
_CURLS = np.mgrid[-5:5.1:0.5, -5:5.1:0.5, :1, :1].reshape(4, -1).T
_CRUMPLES = np.mgrid[-5:6, -5:6, -2:3, -4:5].reshape(4, -1).T


class Found(NamedTuple):
    label: Label
    perspective: Array  # takes millimetres on the sheet to pixels in the photo
    dots: float  # pixels a millimetre


def find_sheet(photo: Image.Image) -> Found:
    rings, picture = _rings(photo), np.asarray(photo)
    fours = list(_quadrilaterals([at for _strength, at in rings[:_RINGS_TRIED]]))
    for corners, bends in [*product(fours, [_CURLS]), *product(fours[:4], [_CRUMPLES])]:
        perspective = _perspective(np.array(layout.CORNERS), corners)
        if label := _read_label(picture, perspective, bends):
            height = np.linalg.norm(corners[:2] - corners[2:], axis=1).mean()
            if (dots := float(height) / layout.HEIGHT) < _FEWEST_DOTS:
                raise Unusable(Flaw.TOO_FAR)
            return Found(label, perspective, dots)
    plain = sum(strength > _PLAIN_RING for strength, _at in rings)
    if not _is_sharp(photo):
        raise Unusable(Flaw.BLURRED)
    raise Unusable(
        Flaw.NOT_A_SHEET if plain < 2 else Flaw.CORNER_MISSING if plain < 4 else Flaw.LABEL_HIDDEN
    )


def project(perspective: Array, points: Array) -> Array:
    moved = points @ perspective[:, :2].T + perspective[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def _is_sharp(photo: Image.Image) -> bool:
    """Blurring a sharp photo flattens its steepest edges. A blurred one has none to lose."""
    small = np.asarray(ImageOps.fit(photo, (700, 700)), np.float32)
    before, after = (
        np.quantile(np.hypot(*np.gradient(blurred(small, sigma))), 0.97) for sigma in (0.6, 2)
    )
    return bool(after <= 0.9 * before)


def _rings(photo: Image.Image) -> list[tuple[float, Array]]:
    """The plainest first."""
    found, small = [], photo
    for side in reversed(_LONG_SIDES):
        scale = max(photo.size) / side
        size = max(round(photo.width / scale), 24), max(round(photo.height / scale), 24)
        small = small.resize(size, Image.Resampling.BILINEAR)
        response = _like_a_ring(np.asarray(small))
        for y, x in _summits(response):
            at = (
                np.add((x, y), peaks(response[None, y - 1 : y + 2, x - 1 : x + 2])[0])
                + _OUTSIDE_IT
                + 0.5
            )
            found.append((float(response[y, x]), at * photo.size / np.array(size)))
    apart: list[tuple[float, Array]] = []
    for strength, at in sorted(found, key=lambda each: -each[0]):
        if all(np.linalg.norm(at - other) > max(photo.size) / 50 for _s, other in apart):
            apart.append((strength, at))
    return apart


def _like_a_ring(picture: Array) -> Array:
    """By how much the middle, and all the paper around, is lighter than all of the ring."""
    edge, (height, width) = _OUTSIDE_IT, picture.shape

    def around(radius: int) -> Iterator[Array]:
        for angle in np.arange(12) * np.pi / 6:
            x, y = (edge + round(radius * part) for part in (np.cos(angle), np.sin(angle)))
            yield picture[y : y + height - 2 * edge, x : x + width - 2 * edge]

    paper = np.minimum.reduce([picture[edge:-edge, edge:-edge], *around(_OUTSIDE_IT)])
    ring = np.maximum.reduce(list(around(_ON_THE_RING)))
    return np.asarray((paper.astype(np.float32) - ring) / (paper + np.float32(8)))


def _summits(response: Array) -> list[tuple[int, int]]:
    is_one = (response > _FAINTEST_RING) & (response == spread(response, 1, np.maximum))
    ys, xs = np.nonzero(is_one[1:-1, 1:-1])
    best = np.argsort(-response[ys + 1, xs + 1])[:20]
    return list(zip(ys[best] + 1, xs[best] + 1, strict=True))


def _quadrilaterals(rings: list[Array]) -> Iterator[Array]:
    """Each four of the rings, each way up, in the order of the layout's corners."""
    for chosen in sorted(combinations(range(len(rings)), 4), key=max):
        four = np.array([rings[at] for at in chosen])
        around = four[np.argsort(np.arctan2(*(four - four.mean(axis=0)).T[::-1]))]
        sides = np.roll(around, -1, axis=0) - around
        turns = sides[:, 0] * np.roll(sides[:, 1], -1) - sides[:, 1] * np.roll(sides[:, 0], -1)
        if turns.min() > turns.max() / 4:
            yield from (np.roll(around, turn, axis=0)[[0, 1, 3, 2]] for turn in range(4))


def _perspective(on_paper: Array, in_photo: Array) -> Array:
    equations = []
    for (x, y), (u, v) in zip(on_paper, in_photo, strict=True):
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    return np.append(np.linalg.solve(equations, in_photo.ravel()), 1).reshape(3, 3)


def _read_label(picture: Array, perspective: Array, bends: Array) -> Label | None:
    rows, columns = np.divmod(
        np.arange(layout.LABEL_ROWS * layout.LABEL_COLUMNS), layout.LABEL_COLUMNS
    )
    top_left = layout.LABEL_LEFT, layout.LABEL_TOP
    squares = (np.c_[columns, rows] + 0.5) * layout.LABEL_CELL + top_left
    from_corner = layout.CORNERS[-1][0] - squares[:, :1]
    along = from_corner / from_corner.max()
    tried = squares + bends[:, None, :2] * along + bends[:, None, 2:] * 4 * along * (1 - along)
    darkness = _darkness_of_squares(picture, perspective, tried)
    clearest = np.argsort(-abs(darkness).sum(axis=1))[:5]
    return next(filter(None, (Label.read((darkness[at] > 0).tolist()) for at in clearest)), None)


def _darkness_of_squares(picture: Array, perspective: Array, tried: Array) -> Array:
    """For each set of places for the label's squares. Above 0 is black."""
    middle = tried[0].mean(axis=0)
    spots = np.array([(-0.45, -0.45), (0.45, -0.45), (-0.45, 0.45), (0.45, 0.45)])
    offsets = project(perspective, middle + spots) - project(perspective, middle)
    xs, ys = np.moveaxis(project(perspective, tried), -1, 0)
    seen = np.zeros(xs.shape, np.float32)
    for dx, dy in offsets:
        x, y = (xs + dx).astype(int), (ys + dy).astype(int)
        seen += picture[y.clip(0, len(picture) - 1), x.clip(0, picture.shape[1] - 1)]
    # A shadow can cross it, so each square is held against those in the columns near it.
    by_column = seen.reshape(-1, layout.LABEL_ROWS, layout.LABEL_COLUMNS)
    lightest = spread(by_column.max(axis=1), 2, np.maximum, axes=(1,))
    darkest = spread(by_column.min(axis=1), 2, np.minimum, axes=(1,))
    return np.asarray((lightest + darkest)[:, None] / 2 - by_column).reshape(len(seen), -1)
