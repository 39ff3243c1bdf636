"""Scoresheets in a JSON file: one, a list of them, or one a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from league.exchange.text import decode
from skull_engine import Fault

_SPACE = re.compile(r"\s*")


def sheets_in(content: bytes) -> Iterator[dict[str, Any] | Fault]:
    """Each sheet in turn. A broken one gives a fault in its place, and the rest are still read."""
    text = decode(content) + "\n"
    one_a_line = all(line.lstrip().startswith("{") for line in text.split("\n") if line.strip())
    at = _after_space(text, 0)
    while at < len(text):
        line_end = text.index("\n", at) if one_a_line else len(text)
        try:
            value, end = json.JSONDecoder().raw_decode(text[at:line_end])
        except (ValueError, RecursionError) as error:
            where = at + getattr(error, "pos", 0)
            facts = {
                "row": text.count("\n", 0, where) + 1,
                "column": where - text.rfind("\n", 0, where),
            }
            yield Fault("not_json", facts=facts)
            end = line_end - at
        else:
            for sheet in value if isinstance(value, list) else [value]:
                yield sheet if isinstance(sheet, dict) else Fault("not_a_sheet")
        at = _after_space(text, at + end)


def _after_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at
