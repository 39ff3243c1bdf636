"""The dates of a night that comes back, and of a season that follows another."""

from collections.abc import Collection, Iterable
from datetime import date, datetime, time, timedelta
from enum import StrEnum

from dateutil import rrule
from dateutil.relativedelta import relativedelta


class Rhythm(StrEnum):
    """On the weekday of the first night."""

    WEEKLY = "weekly"
    FORTNIGHTLY = "fortnightly"
    THREE_WEEKLY = "three_weekly"
    FOUR_WEEKLY = "four_weekly"
    MONTHLY = "monthly"  # such as the second Thursday
    MONTHS_LAST = "months_last"


class Period(StrEnum):
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"


_WEEKS = {Rhythm.WEEKLY: 1, Rhythm.FORTNIGHTLY: 2, Rhythm.THREE_WEEKLY: 3, Rhythm.FOUR_WEEKLY: 4}
_MONTHS = {Period.MONTH: 1, Period.QUARTER: 3, Period.YEAR: 12}


def week_of_month(rhythm: Rhythm, first: date) -> int:
    """-1 is the last. Not every month has a fifth."""
    return -1 if rhythm is Rhythm.MONTHS_LAST or first.day > 28 else (first.day + 6) // 7


def dates_of(rhythm: Rhythm, first: date, since: date, until: date) -> list[date]:
    """Both included.

    >>> [str(d) for d in dates_of(Rhythm.MONTHLY, date(2027, 1, 14), date.min, date(2027, 3, 31))]
    ['2027-01-14', '2027-02-11', '2027-03-11']
    """
    start, end = datetime.combine(first, time()), datetime.combine(until, time())
    if rhythm in _WEEKS:
        rule = rrule.rrule(rrule.WEEKLY, start, _WEEKS[rhythm], until=end)
    else:
        weekday = rrule.weekday(first.weekday(), week_of_month(rhythm, first))
        rule = rrule.rrule(rrule.MONTHLY, start, until=end, byweekday=weekday)
    return [each.date() for each in rule if each.date() >= since]


def paired(old: Collection[date], new: Iterable[date]) -> dict[date, date]:
    """Which new date stands for each old one: the nearest within a week, each used once."""
    near = sorted((abs(n - o), o, n) for n in new for o in old if abs(n - o).days < 7)
    pairs: dict[date, date] = {}
    for _gap, one, other in near:
        if one not in pairs and other not in pairs.values():
            pairs[one] = other
    return pairs


def period_from(period: Period, first: date) -> tuple[date, date]:
    return first, first + relativedelta(months=_MONTHS[period]) - timedelta(days=1)


def period_around(period: Period, day: date) -> tuple[date, date]:
    """The calendar's own."""
    return period_from(period, date(day.year, day.month - (day.month - 1) % _MONTHS[period], 1))


def period_after(period: Period, last: date, today: date) -> tuple[date, date]:
    """Passing over any that is wholly in the past."""
    while (following := period_from(period, last + timedelta(days=1)))[1] < today:
        last = following[1]
    return following
