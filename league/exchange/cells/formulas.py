"""Keeps a spreadsheet from running text, in a way that importing undoes."""

import re

# After a separator too: a spreadsheet set for the other separator would start a cell there.
_RUNNABLE = re.compile(r"(^|[;,])(?=['\"\s]*[-=+@])")
_ESCAPED = re.compile(r"(^|[;,])'(?=['\"\s]*[-=+@])")


def escaped(text: str) -> str:
    return _RUNNABLE.sub(r"\1'", text)


def unescaped(text: str) -> str:
    return _ESCAPED.sub(r"\1", text) if "'" in text else text
