"""Finds how a table of results says who finished where, and which columns that takes."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from league.exchange.cells import values
from league.exchange.cells.body import Body
from league.exchange.cells.dates import date_in, spelling
from league.exchange.cells.grid import Grid, Row
from league.exchange.cells.headings import field_of, is_total
from league.exchange.records import Outcome
from league.exchange.results import outcomes
from league.exchange.results.outcomes import ABSENT, SeatColumns
from league.names.spelling import name_key
from league.wording import _
from league.wording.formats import listed

_CONTEXT = [
    "date",
    "time",
    "event",
    "round",
    "deal",
    "stage",
    "table",
    "game",
    "rated",
    "in_season",
]
_NUMBERED = re.compile(r"(\D*)(\d)(\D*)")
_NOT_PEOPLE = re.compile(
    r"note|comment|remarq|durat|duree|minutes|week|semaine|^id$|^#$|^n°?o?$|^$"
)
_MOST_SEATS = 8


@dataclass(frozen=True)
class Layout:
    body: Body
    outcomes: Callable[[Row], list[Outcome]]
    columns: Collection[int | None]
    whole_games: bool = True  # otherwise each row is one player's

    def unread_headings(self) -> list[str]:
        headed = enumerate(zip(self.body.headings.cells, self.body.fields, strict=True))
        return [
            text
            for at, (text, field) in headed
            if text and at not in self.columns and field not in _CONTEXT
        ]


def find(grid: Grid) -> Layout | None:
    body = Body.find(grid, _merit)
    if body is None or ("date" not in body.columns and any(map(date_in, body.headings.cells))):
        return None
    return _by_seats(body) or _by_player(body) or _by_names_across(body)


def what_is_missing(grid: Grid) -> str:
    body = Body.find(grid, _merit)
    headings = body.headings if body else grid.rows[0]
    return _(
        "%(where)s: results need headings such as date, table, player, and place or score; "
        "or date, 1st, 2nd, 3rd; or, for a grid, a name and whole dates. Found: %(headings)s.",
        where=headings,
        headings=listed([cell[:20] for cell in headings.cells if cell][:12]),
    )


def _merit(body: Body) -> int:
    """A row of data can read 1, 2, 3 too, but it has a date or no other heading."""
    worded = any(not body.headings.at(seat.name).isdigit() for seat in _seats(body))
    is_data = any(map(spelling, body.headings.cells)) or not (body.columns or worded)
    return len(body.columns) + (0 if is_data else len(_seats(body)))


def _by_seats(body: Body) -> Layout | None:
    seats, winner = _seats(body), body.columns.get("winner")
    if "players" in body.columns and winner is not None and len(seats) < 2:
        seats = [SeatColumns(body.columns["players"], several=True)]
    elif len(seats) < 2:
        return None
    if any(seat.name == winner for seat in seats):
        winner = None
    if winner is None and not any(seat.finished or seat.place or seat.score for seat in seats):
        return None
    used = {winner, *(at for seat in seats for at in (seat.name, seat.place, seat.score))}
    return Layout(body, partial(outcomes.of_seats, seats, winner), used)


def _seats(body: Body) -> list[SeatColumns]:
    """For headings such as Player 1, Score 1, Player 2; or 1st, Score, 2nd, Score, Last."""
    seats: dict[object, SeatColumns] = {}
    for column, (heading, field) in enumerate(zip(body.headings.cells, body.fields, strict=True)):
        number, label = _numbered(heading)
        if label == "name":
            seats[number] = SeatColumns(column)
        elif place := values.ordinal(heading) or (field == "winner" and 1):
            seats[place, "place"] = SeatColumns(column, finished=place, several=True)
        elif field in ("others", "last"):
            seats[field] = SeatColumns(column, last=field == "last", several=True)
        elif (kind := label or field) in ("place", "score") and seats:
            key = number if number in seats else next(reversed(seats))
            seats[key] = seats[key]._replace(**{str(kind): column})  # type: ignore[arg-type]
    if 1 in seats:  # beside Player 1, a winner is one of the players and not another
        seats.pop((1, "place"), None)
    places = sorted(seat.finished for seat in seats.values() if seat.finished)
    return list(seats.values()) if places == list(range(1, len(places) + 1)) else []


def _numbered(heading: str) -> tuple[int | None, str | None]:
    if parts := _NUMBERED.fullmatch(heading):
        label = f"{parts[1]} {parts[3]}".strip()
        field = "name" if label.upper() in ("P", "J") else field_of(label)
        if field in ("name", "place", "score") and not values.ordinal(heading):
            return int(parts[2]), field
    return None, None


def _by_player(body: Body) -> Layout | None:
    place, score, winner, result = map(body.columns.get, ("place", "score", "winner", "result"))
    if score is None:
        score = next((at for at, text in enumerate(body.headings.cells) if is_total(text)), None)
    figures = (values.whole(row.at(result)) or 0 for row in body.rows())
    if any(not 0 <= figure <= _MOST_SEATS for figure in figures):
        score = result if score is None else score
    elif place is None:
        place = result
    if not body.name_columns or {place, score, winner} == {None}:
        return None
    read = partial(outcomes.of_one_player, body, SeatColumns(0, place, score), winner)
    return Layout(body, read, {*body.name_columns, place, score, winner}, whole_games=False)


def _by_names_across(body: Body) -> Layout | None:
    rows = list(body.rows())
    people = [
        at
        for at, (heading, field) in enumerate(zip(body.headings.cells, body.fields, strict=True))
        if not (field or is_total(heading) or _NOT_PEOPLE.search(name_key(heading)))
        and any(values.ordinal(row.at(at)) is not None or row.at(at) in ("W", "L") for row in rows)
    ]
    if "date" not in body.columns or len(people) < 2 or len(_seats(body)) > 1:
        return None
    filled = ([row.at(at) for at in people if row.at(at) not in ABSENT] for row in rows)
    figures = [
        {1 if cell in ("W", "L") else values.ordinal(cell) for cell in cells}
        for cells in filled
        if cells
    ]
    rankings = [row for row in figures if 1 in row and row <= set(range(1, len(people) + 1))]
    as_places, winner = len(rankings) * 2 > len(figures), body.columns.get("winner")
    return Layout(
        body, partial(outcomes.under_names, body, people, as_places, winner), {*people, winner}
    )
