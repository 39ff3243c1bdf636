"""The scripts keep to what Safari 15.4, Chrome 105 and Firefox 121 have."""

import re
from pathlib import Path

import league
from e2e.old_browsers import TOO_NEW

SYNTAX = r"\(\?<[=!]|\bstatic\s*\{|\bwith\s*\{\s*type|new FormData\([^()]*,"


def test_no_script_names_anything_newer():
    names = (name.rpartition(".")[2] if "prototype" in name else name for name in TOO_NEW)
    too_new = re.compile("|".join([SYNTAX, *(rf"\b{re.escape(name)}\b" for name in names)]))
    scripts = list(Path(league.__file__).with_name("static").rglob("*.js"))
    assert len(scripts) > 20
    assert [
        (each.name, found) for each in scripts for found in too_new.findall(each.read_text())
    ] == []
