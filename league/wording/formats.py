"""Numbers, dates and lists, as the current language writes them."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from babel import dates, lists, numbers

from league.wording.language import _, current_language

_LOCALES = {"en": "en_GB", "fr": "fr_FR"}


def number(value: Fraction | float, decimals: int = 1) -> str:
    return _number(round(float(value) * 10**decimals), decimals, current_language())


def signed(value: Fraction | float, decimals: int = 1) -> str:
    text = number(value, decimals)
    return f"+{text}" if value > 0 and text != "0" else text


def percent(share: float) -> str:
    return _percent(round(share * 100), _locale())


def megabytes(size: int) -> str:
    return _("%(size)s MB", size=number(max(size / 1_000_000, 0.1)))


def ordinal(place: int) -> str:
    return _ordinal(place, current_language())


@lru_cache(maxsize=1024)
def _ordinal(place: int, _language: str) -> str:
    if place == 1:
        return _("1st")
    last_digit = 0 if place % 100 in (11, 12, 13) else place % 10
    match last_digit:
        case 1:
            return _("%(place)sst", place=place)
        case 2:
            return _("%(place)snd", place=place)
        case 3:
            return _("%(place)srd", place=place)
    return _("%(place)sth", place=place)


def day(value: date, length: str = "long") -> str:
    return _day(value, length, _locale())


def hour(value: time) -> str:
    return f"{value:%H:%M}"


def moment(value: datetime) -> str:
    return dates.format_datetime(value, "d MMM y, HH:mm", locale=_locale())


def in_utc(instant: datetime | None) -> str:
    """For a host, whose clubs may be in any time zone."""
    return f"{moment(instant.astimezone(UTC))} UTC" if instant else _("Never")


def day_and_hour(value: datetime) -> str:
    return dates.format_datetime(value, "EEE d MMM, HH:mm", locale=_locale())


def days(first: date, last: date) -> str:
    return (
        dates.format_interval(first, last, "yMMMd", locale=_locale())
        if first < last
        else day(first)
    )


def listed(items: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    return _listed(tuple(map(str, items)), style, _locale())


def _locale() -> str:
    return _LOCALES[current_language()]


@lru_cache(maxsize=4096)
def _number(digits: int, decimals: int, language: str) -> str:
    """Rounded first, so that ratings are found in the cache."""
    pattern = "0." + "#" * decimals if decimals else "0"
    text = numbers.format_decimal(digits / 10**decimals, pattern, locale=_LOCALES[language])
    return text.replace("-", "−")


@lru_cache(maxsize=256)
def _listed(items: tuple[str, ...], style: Literal["standard", "or"], locale: str) -> str:
    return lists.format_list(items, style, locale=locale)


@lru_cache(maxsize=2048)
def _day(value: date, length: str, locale: str) -> str:
    written = dates.format_date(value, length, locale=locale)
    # Babel has no ordinal days, and French has just this one.
    return re.sub(r"\b1(?= [a-zé])", "1er", written) if locale.startswith("fr") else written


@lru_cache(maxsize=1024)
def _percent(hundredths: int, locale: str) -> str:
    return numbers.format_percent(hundredths / 100, locale=locale)
