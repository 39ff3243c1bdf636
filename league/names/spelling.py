"""Tidies typed text, and gives each name the key that identifies its player."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

LONGEST_NAME = 60
_NORMALISED_AT_ONCE = 512  # more than any text that is kept

_ACCENTS = re.compile("[\u0300-\u036f]")
_LOOKALIKES = str.maketrans(
    {"’": "'", "‘": "'", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae"}
)
_BLANK = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"  # letters and signs that print as nothing
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m"  # a terminal's colours
    "|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
    "|[\ud800-\udfff\ufffe\uffff]"  # not characters at all
)


def tidy(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    return " ".join(_INVISIBLE.sub("", normalised("NFC", text)).split())


def is_visible(text: str) -> bool:
    return any(unicodedata.category(each)[0] in "LNPS" and each not in _BLANK for each in text)


def name_key(name: str) -> str:
    """Equal for two spellings that differ only by case, accents or spacing."""
    return _remembered_key(name) if len(name) <= LONGEST_NAME else _key(name)


def _key(name: str) -> str:
    return folded(tidy(name)).replace(" ", "")


_remembered_key = lru_cache(maxsize=8192)(_key)


def normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """A piece at a time, because Unicode sorts a run of accents in quadratic time."""
    size = _NORMALISED_AT_ONCE
    if len(text) <= size:
        return unicodedata.normalize(form, text)
    return "".join(normalised(form, text[at : at + size]) for at in range(0, len(text), size))


def folded(text: str) -> str:
    return _ACCENTS.sub("", normalised("NFKD", text).casefold()).translate(_LOOKALIKES)


def words_of(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    return re.findall(r"[^\W_]+", folded(text))
