"""The language being spoken, and its catalog."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = {"en": "English", "fr": "Français"}
CATALOGS = Path(__file__).parent.parent / "translations"

_language = ContextVar("language", default="en")


def current_language() -> str:
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def catalog() -> NullTranslations:
    return _load(current_language())


def _(message: str, /, **facts: object) -> str:
    return catalog().gettext(message) % facts


def ngettext(singular: str, plural: str, num: int, /, **facts: object) -> str:
    return catalog().ngettext(singular, plural, num) % {"num": num, **facts}


def N_(message: str) -> str:  # noqa: N802 (gettext's own convention)
    """Marks a message for the catalog, to be translated where it is used."""
    return message


def Nn_(singular: str, plural: str) -> tuple[str, str]:  # noqa: N802
    return singular, plural


@cache
def _load(language: str) -> NullTranslations:
    """Compiles in memory, so that there is no built file to forget or to go stale."""
    source = CATALOGS / f"{language}.po"
    if not source.exists():
        return NullTranslations()
    compiled = BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file, locale=language))
    compiled.seek(0)
    return GNUTranslations(compiled)
