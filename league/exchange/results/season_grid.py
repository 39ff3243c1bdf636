"""A season kept as a grid: names down, dates across, and a night's points in each cell."""

import re
from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from league.exchange import values
from league.exchange.body import Body, read_name
from league.exchange.dates import DateOrder, read_date, settle_order, spelling
from league.exchange.grid import Grid, Row
from league.exchange.names import name_key
from league.exchange.records import Night
from league.exchange.refusal import BadValue, Problems
from league.wording import _

_ABSENT = {"", "-", "–", "—", "/", ".", "x", "a", "abs", "abs.", "absent", "absente", "n/a", "dnp"}


def find(grid: Grid) -> Body | None:
    """Rows of points can look like dates (12.5), so a heading for the names counts for more."""
    return Body.find(grid, lambda body: bool(_dated(body)) * (1 + bool(body.name_columns)))


def read_nights(bodies: Sequence[Body], game: str, order: DateOrder | None) -> list[Night]:
    headings = (body.headings.at(column) for body in bodies for column in _dated(body))
    order = settle_order(headings, order, in_french=any(body.in_french for body in bodies))
    problems, nights = Problems(), dict[date, Night]()
    for body in bodies:
        days: dict[int, date] = {}
        with problems.at(body.headings):
            days = _days(body, order, taken=set(nights))
        nights |= {day: Night(game, day, rated=False) for day in days.values()}
        seen = set()
        for row in body.rows():
            cells = {
                day: row.at(at) for at, day in days.items() if row.at(at).lower() not in _ABSENT
            }
            if not cells:
                continue
            with problems.at(row):
                name = body.name(row) if body.name_columns else _unheaded_name(row, min(days))
                if name_key(name) in seen:
                    raise BadValue(_("%(name)s has a second row.", name=name))
                seen.add(name_key(name))
                for day, cell in cells.items():
                    nights[day].points[name] = _points(cell)
    problems.raise_any()
    return [night for night in nights.values() if night.points]


def _dated(body: Body) -> list[int]:
    cells = body.headings.cells
    dated = [
        at for at, cell in enumerate(cells) if spelling(cell) and not re.fullmatch(r"\d+,\d+", cell)
    ]
    return dated if dated and (body.name_columns or (dated[0] > 0 and len(dated) > 1)) else []


def _days(body: Body, order: DateOrder, taken: set[date]) -> dict[int, date]:
    """Dates without a year take the title's, and move on a year when they wrap round."""
    titled = re.search(r"\b(19|20)\d\d\b", " ".join(body.titles))
    days: dict[int, date] = {}
    last = date(int(titled[0]), 1, 1) if titled else None
    for column in _dated(body):
        text = body.headings.at(column)
        day = read_date(text, order, last.year if last else None)
        if last and day < last:
            day = read_date(text, order, last.year + 1)
        if day in taken or day in days.values():
            raise BadValue(_("“%(text)s” heads a second column for the same date.", text=text))
        days[column] = last = day
    return days


def _unheaded_name(row: Row, first_date: int) -> str:
    words = [cell for cell in row.cells[:first_date] if cell and values.ordinal(cell) is None]
    return read_name(" ".join(word for word in words if values.number(word) is None))


def _points(cell: str) -> Fraction:
    """Brackets often mark a dropped night, and sometimes a negative, so they are not guessed at."""
    points = None if cell.startswith("(") else values.number(cell)
    if points is None or abs(points) > values.HIGHEST_SCORE:
        raise BadValue(_("“%(text)s” is not a number of points.", text=cell[:20]))
    return points.limit_denominator(1000)
