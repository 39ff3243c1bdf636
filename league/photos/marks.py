"""Decides which box each mark was meant for.

Ink inside a box is not enough: a tick's tail crosses the box above, and a circle leaves its own box
empty. So the mark that explains the most ink is taken first, then the next, and so on. Then each
box is tried the other way round, marked or not, and the difference says how sure it is.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from league.photos import arrays
from league.photos.arrays import Array, blurred, pixels, spread, windows
from league.photos.ink import Ink
from league.photos.layout import BOX, Box
from league.photos.shapes import DOTS, REACH, shapes

_COARSER = arrays.DOTS // DOTS
_AIM = 4  # pixels each way that a mark's middle may be from its box's
_TOUCHING = 13  # millimetres, within which two boxes' marks can meet

# Against 1 for each millimetre of a pattern that lies on ink:
_ON_BARE_PAPER = 1.3  # for each millimetre
_OFF_CENTRE = 0.4  # for each square millimetre of that distance
_OUT_OF_HABIT = 2.0
_A_MARK = 2.0  # so that crumbs are not marks
_CLOSE_CALL = 1.0
_A_DOT = 2.6  # square millimetres


class Mark(NamedTuple):
    box: Box
    strength: float  # what it explains that no other mark does; under 0 if it is only possible
    alone: float  # how well it would fit if no other mark claimed its ink
    tone: float


class _Fit(NamedTuple):
    gain: float
    x: int = 0
    y: int = 0
    shape: int = 0


def marks_in(ink: Ink, boxes: list[Box], blacked: Array) -> list[Mark]:
    """`blacked` says which boxes are blacked out. What sticks out of one is no other's mark."""
    page = _Page(ink.strokes, ink.width, boxes, blacked)
    taken, margins = page.explain(page.inked, {}), dict[int, float]()
    for at in sorted(page.inked, key=lambda each: (each in taken, -page.alone[each].gain)):
        if at in taken or page.alone[at].gain > 1:
            taken, margins[at] = page.contested(taken, at)
    found, tone = [], ink.tone[::_COARSER, ::_COARSER]
    for at in (each for each in dict.fromkeys([*margins, *taken]) if not blacked[each]):
        fit, margin = page.alone[at], margins.get(at, 0)
        margin = max(margin, 0) if at in taken else min(margin, -0.01)
        lengths = shapes().lengths[fit.shape]
        darkness = (windows(tone, np.array(fit[1:3]), REACH) * lengths).sum() / lengths.sum()
        found.append(Mark(boxes[at], margin, fit.gain, float(darkness)))
    # Whatever else is dark and well inside a box, such as a dot, is at least asked about.
    dots, strength = page.unexplained(taken, ink, _A_DOT), 0.0
    firm = {at: fit for at, fit in taken.items() if fit.gain > _A_MARK}
    if len(page.unexplained(firm, ink, _A_DOT)) > max(len(firm), 3):  # this hand only makes dots
        dots, strength = page.unexplained(firm, ink, _A_DOT / 3), 2 * _CLOSE_CALL
    dotted = [Mark(boxes[at], strength, 0, 1) for at in dots if not blacked[at]]
    return dotted + [mark for mark in found if all(mark.box != dot.box for dot in dotted)]


def _out_of_habit(tables: list[Array]) -> Array:
    """A cost for each shape, since one hand mostly makes one kind of mark, of one size."""
    kinds, sizes = shapes().kinds, shapes().sizes
    plain = sorted(tables, key=lambda gains: -gains.max())[: len(tables) // 3 + 1]
    usual = [int(gains.max(axis=0).argmax()) for gains in plain] or [0]
    ((habit, _count),) = Counter(kinds[usual]).most_common(1)
    size = np.median([sizes[shape] for shape in usual if kinds[shape] == habit])
    larger = np.maximum(np.log(sizes / size) - 0.1, 0)
    return np.asarray(np.where(kinds == habit, np.minimum(25 * larger**2, 2.5), _OUT_OF_HABIT))


_Taken = dict[int, _Fit]


class _Page:
    def __init__(self, strokes: Array, width: float, boxes: list[Box], blacked: Array) -> None:
        # Every pen is made as wide as a felt tip, which leaves a pattern some play.
        widened = blurred(spread(strokes, 1 + (width < 1), np.maximum), 1)
        near_ink = np.minimum(widened[::_COARSER, ::_COARSER] * 1.3, 1).astype(np.float32)
        self._centres = (pixels([(box.x, box.y) for box in boxes]) + 1) // _COARSER
        self._blacked, self._ink = blacked, near_ink
        self._bare = (1 - near_ink) * np.float32(_ON_BARE_PAPER)
        for x, y in self._centres[blacked]:
            reach = round((BOX / 2 + 1.6) * DOTS)
            self._ink[y - reach : y + reach + 1, x - reach : x + reach + 1] = 0
        aims = np.mgrid[-_AIM : _AIM + 1, -_AIM : _AIM + 1].reshape(2, -1).T
        self._aims = aims[(aims**2).sum(axis=1) <= _AIM**2 + 4]
        self._patterns = shapes().lengths.reshape(len(shapes().kinds), -1).T.copy()
        self._costs = _OFF_CENTRE * (self._aims**2).sum(axis=1, keepdims=True) / DOTS**2 + _A_MARK
        self._fits: dict[object, _Fit] = {}
        amounts = windows(self._ink, self._centres, 4 * DOTS).sum(axis=(1, 2)) / DOTS**2
        tables = {
            at: self._gains(at, ()) for at in np.flatnonzero((amounts > 4) | blacked).tolist()
        }
        self._unusual = _out_of_habit(list(tables.values()))
        self.alone = {at: self._best(at, gains) for at, gains in tables.items()}
        self.inked = [at for at, fit in self.alone.items() if fit.gain > -_CLOSE_CALL]

    def explain(self, boxes: Iterable[int], taken: _Taken) -> _Taken:
        """Adds marks in these boxes, the best first. Each only lowers the others' gains."""
        taken, hopes = dict(taken), {at: self.alone[at].gain for at in boxes if at not in taken}
        while hopes:
            at = max(hopes, key=hopes.__getitem__)
            fit = self._fit(at, taken)
            if fit.gain <= 0:
                del hopes[at]
            elif fit.gain >= hopes[at] - 0.01:
                taken[at] = fit
                del hopes[at]
            else:
                hopes[at] = fit.gain
        return taken

    def contested(self, taken: _Taken, at: int) -> tuple[_Taken, float]:
        """The best reading around that box, and how much better one is with it than without."""
        rivals = [each for each in self.inked if each != at and self._share_ink(at, each)]
        if not rivals:
            return taken, self.alone[at].gain
        rest = {each: fit for each, fit in taken.items() if each != at and each not in rivals}
        without = self.explain(rivals, rest)
        first = self.explain(rivals, rest | {at: self._fit(at, rest)})
        readings = [taken, without, first, without | {at: self._fit(at, without)}]
        totals = [(self._total(each, [at, *rivals]), each) for each in readings]
        marked, unmarked = (max(t for t, each in totals if (at in each) == way) for way in (1, 0))
        return max(totals, key=lambda each: each[0])[1], float(marked - unmarked)

    def unexplained(self, taken: _Taken, ink: Ink, area: float) -> list[int]:
        firm, reach = (ink.strokes * (ink.tone > 1.1))[::_COARSER, ::_COARSER], 2 * DOTS
        inside, least, found = windows(firm, self._centres, reach), area * DOTS**2, []
        for at in np.flatnonzero(inside.sum(axis=(1, 2)) > least).tolist():
            x, y = self._centres[at].tolist()
            left = inside[at] * self._left_by(self._around(at, taken), x, y, reach)
            if left.sum() > least and not self._around(at, taken, 5 * DOTS):
                found.append(at)
        return found

    def _total(self, taken: _Taken, local: list[int]) -> float:
        before, total = {at: fit for at, fit in taken.items() if at not in local}, 0.0
        for at in (each for each in local if each in taken):
            fit = taken[at]
            seen = self._seen(at, self._around(at, before))
            x, y = np.subtract(fit[1:3], self._centres[at])
            under = seen[y + _AIM :, x + _AIM :][: 2 * REACH + 1, : 2 * REACH + 1]
            total += (under * shapes().lengths[fit.shape]).sum() - self._unusual[fit.shape]
            total -= _OFF_CENTRE * (x * x + y * y) / DOTS**2 + _A_MARK * (not self._blacked[at])
            before[at] = fit
        return total

    def _share_ink(self, one: int, other: int) -> bool:
        if abs(self._centres[one] - self._centres[other]).max() > _TOUCHING * DOTS:
            return False
        mine, theirs = self.alone[one], self.alone[other]
        left = self._left_by([theirs], mine.x, mine.y, REACH)
        ink = windows(self._ink, np.array(mine[1:3]), REACH)
        return bool((ink * (1 - left) * shapes().lengths[mine.shape]).sum() > 0.7)

    def _around(self, at: int, taken: _Taken, reach: int = 2 * REACH - 2) -> tuple[_Fit, ...]:
        x, y = self._centres[at].tolist()
        near = (f for f in taken.values() if abs(f.x - x) < reach and abs(f.y - y) < reach)
        return tuple(sorted(fit._replace(gain=0) for fit in near))

    def _fit(self, at: int, taken: _Taken) -> _Fit:
        around = self._around(at, taken)
        if not around:
            return self.alone[at]
        if (at, around) not in self._fits:
            self._fits[at, around] = self._best(at, self._gains(at, around))
        return self._fits[at, around]

    def _best(self, at: int, gains: Array) -> _Fit:
        gains = gains - self._unusual
        aim, shape = divmod(int(gains.argmax()), gains.shape[1])
        x, y = (self._centres[at] + self._aims[aim]).tolist()
        return _Fit(float(gains.max()) + _A_MARK * bool(self._blacked[at]), x, y, shape)

    def _gains(self, at: int, around: Iterable[_Fit]) -> Array:
        """For each aim and each shape."""
        seen = windows(self._seen(at, around), self._aims + REACH + _AIM, REACH)
        return np.asarray(seen.reshape(len(seen), -1) @ self._patterns - self._costs)

    def _seen(self, at: int, around: Iterable[_Fit]) -> Array:
        """What a pattern would gain at each pixel near a box. Another mark's ink is neutral."""
        (x, y), reach = self._centres[at].tolist(), REACH + _AIM
        near = np.s_[y - reach : y + reach + 1, x - reach : x + reach + 1]
        return np.asarray(self._ink[near] * self._left_by(around, x, y, reach) - self._bare[near])

    def _left_by(self, fits: Iterable[_Fit], x: int, y: int, reach: int) -> Array:
        margin = 3 * REACH
        left = np.ones((2 * (reach + margin) + 1,) * 2, np.float32)
        for fit in fits:
            top, side = fit.y - y + reach + margin - REACH, fit.x - x + reach + margin - REACH
            clear = np.clip(shapes().distances[fit.shape] * 2 - 2.6, 0, 1)
            left[top : top + len(clear), side : side + len(clear)] *= clear
        return left[margin:-margin, margin:-margin]
