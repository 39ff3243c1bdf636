"""A season kept as a grid: names down, dates across, and a night's points in each cell."""

import re
from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from league.exchange.cells import values
from league.exchange.cells.body import Body, read_name
from league.exchange.cells.dates import LEAP_YEAR, DateOrder, date_in, read_date, settle_order
from league.exchange.cells.grid import Grid, Row
from league.exchange.cells.headings import is_total
from league.exchange.records import Night
from league.exchange.refusal import BadValue, Problems
from league.names.spelling import name_key
from league.wording import _

_FIRST_MONTH_OF_A_SEASON = 8
_ABSENT = {"", "-", "–", "—", "/", ".", "x", "a", "abs", "abs.", "absent", "absente", "n/a", "dnp"}


def find(grid: Grid) -> Body | None:
    """Rows of points can look like dates (12.5), so a heading for the names counts for more."""
    return Body.find(grid, lambda body: bool(_dated(body)) * (1 + bool(body.name_columns)))


def read_nights(bodies: Sequence[Body], game: str, order: DateOrder | None) -> list[Night]:
    written = (text for body in bodies for text, _name in _dated(body).values())
    order = settle_order(written, order, in_french=any(body.in_french for body in bodies))
    problems, nights = Problems(), list[Night]()
    for body in bodies:
        columns: dict[int, Night] = {}
        with problems.at(body.headings):
            columns = _empty_nights(body, game, order, nights)
        nights += columns.values()
        seen = set()
        for row in body.rows():
            if attended := [at for at in columns if row.at(at).lower() not in _ABSENT]:
                with problems.at(row):
                    name = (
                        body.name(row) if body.name_columns else _unheaded_name(row, min(columns))
                    )
                    if name_key(name) in seen:
                        raise BadValue(_("%(name)s has a second row.", name=name))
                    seen.add(name_key(name))
                    for at in attended:
                        columns[at].points[name] = _points(row.at(at))
    problems.raise_any()
    return [night for night in nights if night.points]


def unread_headings(body: Body) -> list[str]:
    """Any that might have been a night's."""
    dated = _dated(body)
    others = (
        at for at in range(min(dated), len(body.fields)) if at not in dated and not body.fields[at]
    )
    return [text for text in map(body.headings.at, others) if text and not is_total(text)]


def _dated(body: Body) -> dict[int, tuple[str, str]]:
    """Each night's column, with its date as written and any name beside it."""
    cells = enumerate(body.headings.cells)
    dated = {
        at: found
        for at, cell in cells
        if not re.fullmatch(r"\d+,\d+", cell) and (found := date_in(cell))
    }
    return dated if dated and (body.name_columns or (min(dated) > 0 and len(dated) > 1)) else {}


def _empty_nights(
    body: Body, game: str, order: DateOrder, earlier: list[Night]
) -> dict[int, Night]:
    taken, nights = {(night.day, name_key(night.name)) for night in earlier}, {}
    last = None
    for column, (text, name) in _dated(body).items():
        day = _in_its_year(text, order, " ".join(body.titles), last)
        if (day, name_key(name)) in taken:
            raise BadValue(_("“%(text)s” heads a second column for the same date.", text=text))
        taken.add((last := day, name_key(name)))
        nights[column] = Night(values.game_key(body.grid.name) or game, day, name, rated=False)
    return nights


def _in_its_year(text: str, order: DateOrder, title: str, last: date | None) -> date:
    """Without a year of its own, a date takes the title's. “2025-26” turns in the summer."""
    years = re.search(r"\b((?:19|20)\d\d)\b( ?[-–/] ?(?:20)?\d\d\b)?", title)
    if years and years[2]:
        month = read_date(text, order, LEAP_YEAR).month
        return read_date(text, order, int(years[1]) + (month < _FIRST_MONTH_OF_A_SEASON))
    day = read_date(text, order, last.year if last else int(years[1]) if years else None)
    wrapped = last and (last - day).days > 183
    return read_date(text, order, day.year + 1) if wrapped else day


def _unheaded_name(row: Row, first_date: int) -> str:
    words = [cell for cell in row.cells[:first_date] if cell and values.ordinal(cell) is None]
    return read_name(" ".join(word for word in words if values.number(word) is None))


def _points(cell: str) -> Fraction:
    """Brackets often mark a dropped night, and sometimes a negative, so they are not guessed at."""
    points = None if cell.startswith("(") else values.number(cell)
    if points is None or abs(points) > values.HIGHEST_SCORE:
        raise BadValue(_("“%(text)s” is not a number of points.", text=cell[:20]))
    return points.limit_denominator(1000)
