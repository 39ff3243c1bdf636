"""Names among the bullets and e-mail addresses that they are pasted with."""

import re

from league.names.spelling import tidy

_LIST_MARK = re.compile(r"^\s*(?:[-*•–]|\d{1,3}[.)])\s+")
_SPREADSHEET_ERROR = re.compile(
    r"(?<![\w#])(#[A-ZÀ-Ý][A-ZÀ-Ý/0_]{2,15}[!?]|#(N/?A|N/D|NV|[nN]/a)\b|Err:\d{3}\b|#{4,})"
)
_ADDRESS = re.compile(r"[<(]?(?<![\w.+'-])[\w.+'-]+@[\w-]+\.[\w.-]+[>)]?")


def has_address(text: str) -> bool:
    return "@" in text and bool(_ADDRESS.search(text))


def error_in(text: str) -> str | None:
    """What a spreadsheet shows in a broken cell, such as #REF! or #N/A."""
    found = _SPREADSHEET_ERROR.search(text) if "#" in text or "Err:" in text else None
    return found[0] if found else None


def without_addresses(text: str) -> str:
    return tidy(_ADDRESS.sub(" ", text)).strip(" ,;-") if _ADDRESS.search(text) else text


def without_list_mark(text: str) -> str:
    return _LIST_MARK.sub("", text)


def pasted_names(text: str) -> list[str]:
    """Names are parted by lines, commas or semicolons. A tab is a space: first and last names
    copied from two columns of a spreadsheet make one name."""
    names = (
        without_addresses(tidy(without_list_mark(piece))) for piece in re.split(r"[\r\n,;]", text)
    )
    return [name for name in names if name]


def split_categories(text: str | None) -> list[str]:
    return [each for piece in re.split(r"[,;]", text or "") if (each := piece.strip())]
