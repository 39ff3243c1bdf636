"""People's names, as they are typed and pasted."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
_LOOKALIKES = str.maketrans(
    {"’": "'", "‘": "'", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae"}
)
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_LIST_MARK = re.compile(r"^\s*(?:[-*•–]|\d{1,3}[.)])\s+")


def tidy(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())


def name_key(name: str) -> str:
    """Equal for two spellings that differ only by case, accents or spacing."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", tidy(name)).casefold())
    return bare.translate(_LOOKALIKES).replace(" ", "")


def pasted_names(text: str) -> list[str]:
    """Names are parted by lines, commas or semicolons. A tab is a space: first and last names
    copied from two columns of a spreadsheet make one name."""
    names = (tidy(_LIST_MARK.sub("", piece)) for piece in re.split(r"[\r\n,;]", text))
    return [name for name in names if name]
