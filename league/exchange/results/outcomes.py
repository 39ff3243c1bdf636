"""Who finished where, according to one row."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from league.exchange.cells import values
from league.exchange.cells.body import Body, read_name
from league.exchange.cells.grid import Row
from league.exchange.records import Outcome
from league.exchange.refusal import BadValue
from league.names.spelling import name_key
from league.wording import _

ABSENT = ("", "-", "–", "—", "/")
_BETWEEN_NAMES = re.compile(r"[,;/&|]|\+(?!\d)| and | et ")
_WITH_A_SCORE = re.compile(r"(.+?) ?\(([-+−]?\d+)\)")


class SeatColumns(NamedTuple):
    name: int
    place: int | None = None
    score: int | None = None
    finished: int | None = None  # the place that the heading itself gives
    last: bool = False
    several: bool = False  # names in the one cell


def of_seats(seats: Sequence[SeatColumns], winner: int | None, row: Row) -> list[Outcome]:
    found = []
    for seat in seats:
        cell, place, score = row.at(seat.name), row.at(seat.place), row.at(seat.score)
        if cell in ABSENT and not (place or score):
            continue
        for name in _names_in(cell) if seat.several and cell else [read_name(cell)]:
            beside = _WITH_A_SCORE.fullmatch(name) if seat.finished and not score else None
            outcome = _outcome(beside[1], "", beside[2]) if beside else _outcome(name, place, score)
            found.append((seat, outcome._replace(place=seat.finished or outcome.place)))
    return _with_winners(_with_the_last(found), row.at(winner))


def of_one_player(body: Body, columns: SeatColumns, winner: int | None, row: Row) -> list[Outcome]:
    outcome = _outcome(body.name(row), row.at(columns.place), row.at(columns.score))
    said = row.at(winner)
    if outcome.place or not said:
        return [outcome]
    if values.yes_or_no(said) is None and values.whole(said) is None:  # the winner's name
        won = name_key(outcome.name) in map(name_key, _names_in(said))
    else:
        won = values.flag(said)
    return [outcome._replace(place=1 if won else None)]


def under_names(
    body: Body, people: list[int], as_places: bool, winner: int | None, row: Row
) -> list[Outcome]:
    played = [
        (read_name(body.headings.at(at)), row.at(at)) for at in people if row.at(at) not in ABSENT
    ]
    found = [
        _outcome(name, cell, "") if as_places else _outcome(name, "", cell) for name, cell in played
    ]
    return _with_winners(found, row.at(winner))


def _outcome(name: str, place: str, score: str) -> Outcome:
    won = None if place == "0" or values.ordinal(place) else values.yes_or_no(place)
    unplaced = won is False or name_key(place) in ("", "dnf", "abandon")
    return Outcome(
        name,
        1 if won else None if unplaced else values.place(place),
        values.score(score) if score else None,
    )


def _with_the_last(found: list[tuple[SeatColumns, Outcome]]) -> list[Outcome]:
    """Above whoever came last, those without a place tie."""
    above = [outcome for seat, outcome in found if not seat.last]
    if len(above) == len(found):
        return above
    placed = sum(outcome.place is not None for outcome in above)
    return [
        outcome._replace(place=len(above) + 1 if seat.last else outcome.place or placed + 1)
        for seat, outcome in found
    ]


def _with_winners(found: list[Outcome], cell: str) -> list[Outcome]:
    winners = {name_key(name): name for name in _names_in(cell)}
    for key in sorted(winners.keys() - {name_key(outcome.name) for outcome in found}):
        raise BadValue(_("The winner, %(name)s, is not among the players.", name=winners[key]))
    return [each._replace(place=1) if name_key(each.name) in winners else each for each in found]


def _names_in(cell: str) -> list[str]:
    parts = (part.strip() for part in _BETWEEN_NAMES.split(cell))
    return [read_name(part) for part in parts if part not in ABSENT]
