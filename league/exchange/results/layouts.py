"""The ways in which a table of results says who finished where."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from league.exchange import values
from league.exchange.body import Body, read_name
from league.exchange.dates import date_in, spelling
from league.exchange.grid import Grid, Row
from league.exchange.headings import field_of, is_total
from league.exchange.names import name_key
from league.exchange.records import Outcome
from league.exchange.refusal import BadValue
from league.wording import _
from league.wording.formats import listed

_BETWEEN_NAMES = re.compile(r"[,;/&+|]| and | et ")
_NUMBERED = re.compile(r"(\D*)(\d)(\D*)")
_ABSENT = ("", "-", "–", "—", "/")
_NOT_PEOPLE = re.compile(r"note|comment|remarq|durat|duree|minutes|^id$|^#$|^n°?o?$|^$")


@dataclass(frozen=True)
class Layout:
    body: Body
    outcomes: Callable[[Row], list[Outcome]]
    whole_games: bool = True  # otherwise each row is one player's


def find(grid: Grid) -> Layout | None:
    body = Body.find(grid, _merit)
    if body is None or ("date" not in body.columns and any(map(date_in, body.headings.cells))):
        return None
    seats, places = _seat_columns(body), _place_columns(body)
    if len(places) > 1 and not seats:
        return Layout(body, partial(_names_under_places, places))
    if len(seats) > 1 and ("winner" in body.columns or any(len(seat) > 1 for seat in seats)):
        return Layout(body, partial(_numbered_seats, body, seats))
    if {"players", "winner"} <= set(body.columns):
        return Layout(body, partial(_players_in_one_cell, body))
    if body.name_columns and {"place", "result", "score", "winner"} & set(body.columns):
        return Layout(body, partial(_one_player, body), whole_games=False)
    if "date" in body.columns and not seats and len(people := _people_columns(body)) > 1:
        return Layout(body, partial(_under_names, body, people, _holds_places(body, people)))
    return None


def what_is_missing(grid: Grid) -> str:
    body = Body.find(grid, _merit)
    headings = body.headings if body else grid.rows[0]
    return _(
        "%(where)s: results need headings such as date, table, player, and place or score; "
        "or date, 1st, 2nd, 3rd. Found: %(headings)s.",
        where=headings,
        headings=listed([cell[:20] for cell in headings.cells if cell][:12]),
    )


def _merit(body: Body) -> int:
    """A row of data can read 1, 2, 3 too, but it has a date or no other heading."""
    named = len(body.columns) + len(_seat_columns(body))
    places = _place_columns(body)
    worded = any(not body.headings.at(column).isdigit() for column in places)
    is_data = any(map(spelling, body.headings.cells)) or not (named or worded)
    return named + (0 if is_data else len(places))


def _seat_columns(body: Body) -> list[dict[str, int]]:
    """For headings such as Player 1, Score 1, Player 2."""
    seats: dict[str, dict[str, int]] = {}
    for column, heading in enumerate(body.headings.cells):
        if parts := _NUMBERED.fullmatch(heading):
            label = f"{parts[1]} {parts[3]}".strip()
            field = "name" if label.upper() in ("P", "J") else field_of(label)
            if field in ("name", "place", "score"):
                seats.setdefault(parts[2], {})[field] = column
    return [seat for seat in seats.values() if "name" in seat]


def _place_columns(body: Body) -> dict[int, int]:
    places = {column: values.ordinal(cell) for column, cell in enumerate(body.headings.cells)}
    in_order = {column: place for column, place in places.items() if place}
    return in_order if sorted(in_order.values()) == list(range(1, len(in_order) + 1)) else {}


def _people_columns(body: Body) -> list[int]:
    rows = list(body.rows())
    return [
        column
        for column, (heading, field) in enumerate(
            zip(body.headings.cells, body.fields, strict=True)
        )
        if not (field or is_total(heading) or _NOT_PEOPLE.search(name_key(heading)))
        and any(values.ordinal(row.at(column)) is not None for row in rows)
    ]


def _holds_places(body: Body, people: list[int]) -> bool:
    """Places, if most rows have a 1 and nothing above their number of players. Else scores."""
    filled = ([row.at(at) for at in people if row.at(at) not in _ABSENT] for row in body.rows())
    figures = [set(map(values.ordinal, cells)) for cells in filled if cells]
    rankings = [row for row in figures if 1 in row and row <= set(range(1, len(people) + 1))]
    return len(rankings) * 2 > len(figures)


def _one_player(body: Body, row: Row) -> list[Outcome]:
    place = body.cell(row, "place") or body.cell(row, "result")
    outcome = _outcome(body.name(row), "", body.cell(row, "score"))
    won = None if values.ordinal(place) else values.yes_or_no(place)
    if place and (won is None or place == "0"):
        return [outcome._replace(place=values.place(place))]
    winner = body.cell(row, "winner")
    if values.yes_or_no(winner) is None:  # the column may repeat the winner's name on every row
        won = won or name_key(outcome.name) in map(name_key, _names_in(winner))
    return [outcome._replace(place=1 if won or values.yes_or_no(winner) else None)]


def _names_under_places(places: dict[int, int], row: Row) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for column, place in sorted(places.items(), key=lambda pair: pair[1]):
        outcomes += [Outcome(name, place) for name in _names_in(row.at(column))]
    return outcomes


def _numbered_seats(body: Body, seats: list[dict[str, int]], row: Row) -> list[Outcome]:
    cells = ([row.at(seat.get(field)) for field in ("name", "place", "score")] for seat in seats)
    outcomes = [
        _outcome(read_name(name), *rest)
        for name, *rest in cells
        if name not in _ABSENT or any(rest)
    ]
    return _with_winners(outcomes, body.cell(row, "winner"))


def _players_in_one_cell(body: Body, row: Row) -> list[Outcome]:
    outcomes = [Outcome(name, None) for name in _names_in(body.cell(row, "players"))]
    return _with_winners(outcomes, body.cell(row, "winner"))


def _under_names(body: Body, people: list[int], places: bool, row: Row) -> list[Outcome]:
    played = [(body.headings.at(at), row.at(at)) for at in people if row.at(at) not in _ABSENT]
    return [
        _outcome(read_name(name), *((cell, "") if places else ("", cell))) for name, cell in played
    ]


def _outcome(name: str, place: str, score: str) -> Outcome:
    return Outcome(
        name, values.place(place) if place else None, values.score(score) if score else None
    )


def _with_winners(outcomes: list[Outcome], cell: str) -> list[Outcome]:
    winners = {name_key(name): name for name in _names_in(cell)}
    for key in winners.keys() - {name_key(outcome.name) for outcome in outcomes}:
        raise BadValue(_("The winner, %(name)s, is not among the players.", name=winners[key]))
    return [each._replace(place=1) if name_key(each.name) in winners else each for each in outcomes]


def _names_in(cell: str) -> list[str]:
    parts = (part.strip() for part in _BETWEEN_NAMES.split(cell))
    return [read_name(part) for part in parts if part not in _ABSENT]
