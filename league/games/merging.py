"""Compares and merges copies of one sheet that were typed on different screens.

Lines are matched by their position, and within a line box by box.
"""

import json
from collections.abc import Hashable
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from league.games import GAMES, Json

_Boxes = dict[Hashable, Any]


def same(one: Json, other: Json) -> bool:
    return (_boxes(one), one["time_called"]) == (_boxes(other), other["time_called"])


def holds_all_of(sheet: Json, earlier: Json) -> bool:
    """Whether every box of `earlier` is still there, as it was."""
    pairs = zip_longest(_boxes(sheet), _boxes(earlier), fillvalue=_Boxes())
    return all(now.get(box) == value for now, then in pairs for box, value in then.items())


def merged(seen: Json, mine: Json, theirs: Json) -> Json | None:
    """What both changed since `seen`, together. None if a person must choose.

    That is when they changed one box differently, or when one added lines after lines that the
    other removed or moved. If both added the same line, it is taken to be one.
    """
    if same(mine, seen):
        return theirs
    if same(theirs, seen):
        return mine
    base, ours, others = map(_boxes, (seen, mine, theirs))
    both_resized = len(base) not in (len(ours), len(others))
    if both_resized and not (holds_all_of(mine, seen) and holds_all_of(theirs, seen)):
        return None
    lines = []
    for was, my, their in zip_longest(base, ours, others, fillvalue=_Boxes()):
        values = {box: (was.get(box), my.get(box), their.get(box)) for box in my | their}
        if any(old != one != other != old for old, one, other in values.values()):
            return None
        new = {box: other if one == old else one for box, (old, one, other) in values.items()}
        lines.append({box: value for box, value in new.items() if value is not None})
    length = max(len(ours), len(others)) if both_resized else len(ours) + len(others) - len(base)
    if any(lines[length:]):
        return None
    game, seats = GAMES[mine["game"]], len(mine["players"])
    called = theirs if mine["time_called"] == seen["time_called"] else mine
    return {
        **mine,
        "lines": [game.line_from(boxes, seats) for boxes in lines[:length]],
        "time_called": called["time_called"],
    }


def one_after_the_other(seen: Json, mine: Json, theirs: Json) -> Json | None:
    """Their new lines and then mine, if each did nothing but add whole lines."""
    base, added = _boxes(seen), mine["lines"][len(seen["lines"]) :]
    only_added = all(_boxes(each)[: len(base)] == base for each in (mine, theirs))
    if not (only_added and added and len(theirs["lines"]) > len(base)):
        return None
    together = {**theirs, "lines": [*theirs["lines"], *added]}
    return together if GAMES[mine["game"]].judge(together).valid else None


def moved_to(earlier: Json, sheet: Json) -> dict[int, int]:
    """Where each line of `earlier` is now, from 0, unless it has been changed or removed."""
    then, now = (
        [json.dumps(line, sort_keys=True) for line in each["lines"]] for each in (earlier, sheet)
    )
    runs = SequenceMatcher(None, then, now, autojunk=False).get_matching_blocks()
    moved = {run.a + step: run.b + step for run in runs for step in range(run.size)}
    still = {at: at for at, (was, line) in enumerate(zip(then, now, strict=False)) if was == line}
    return max(
        still, moved, key=len
    )  # among lines that are alike, none has moved if none need have


def _boxes(sheet: Json) -> list[_Boxes]:
    return [GAMES[sheet["game"]].boxes(line) for line in sheet["lines"]]
