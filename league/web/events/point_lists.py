"""An event's own points by place, as typed: `7, 4, 2, 1`, or a line a table size: `5: 7, 4, 2`."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from wtforms.validators import ValidationError

from league.competition.points import ANY_SIZE
from league.web.widgets.forms import points, whole_number
from league.wording import _


def read_lists(text: str) -> dict[int, tuple[Fraction, ...]]:
    lists: dict[int, tuple[Fraction, ...]] = {}
    for line in filter(str.strip, text.splitlines()):
        label, colon, numbers = line.rpartition(":")
        size = whole_number(label) if colon else ANY_SIZE
        if size is None or size < 0:
            raise ValidationError(_("“%(text)s” is not a table size.", text=label))
        if size in lists:
            raise ValidationError(_("“%(text)s” is a second list for the same tables.", text=line))
        lists[size] = tuple(map(points, _numbers(numbers)))
        if list(lists[size]) != sorted(lists[size], reverse=True):
            raise ValidationError(
                _("In “%(text)s”, a lower place earns more than a higher one.", text=line)
            )
    if not lists or not all(lists.values()):
        raise ValidationError(_("Type the points for each place, such as 7, 4, 2, 1."))
    return lists


def write_lists(lists: Mapping[int, Sequence[Fraction]]) -> str:
    return "\n".join(
        ("" if size == ANY_SIZE else f"{size}: ") + ", ".join(map(write_points, by_place))
        for size, by_place in lists.items()
    )


def write_points(value: Fraction) -> str:
    return f"{float(value):.10g}"


def _numbers(text: str) -> list[str]:
    """A comma parts numbers, unless spaces or semicolons do and it sits between digits: 2,5."""
    words = re.split(r"[;\s]+", text.strip(" ;,\t"))
    return words[0].split(",") if len(words) == 1 else [w.strip(",") for w in words if w != ","]
