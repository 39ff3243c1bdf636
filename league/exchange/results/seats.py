"""The columns of a row a game: Player 1, Score 1, Player 2; or 1st, Score, 2nd, Score, Last."""

from league.exchange.cells import values
from league.exchange.cells.body import Body
from league.exchange.cells.headings import field_of, split_words
from league.exchange.choices import PLACES
from league.exchange.results.outcomes import SeatColumns

_A_SEAT = {"p", "j", "pl", "seat", "siege"}


def seats_of(body: Body) -> list[SeatColumns]:
    seats: dict[object, SeatColumns] = {}
    figures: list[tuple[int, int | None, str]] = []
    told = [at for at, field in body.given.items() if field == "name"]
    numbered = [_numbered(heading) for heading in body.labelled_cells]
    several = len(told) > 1 or any(label == "name" for _number, label in numbered)
    for column, (heading, field) in enumerate(zip(body.labelled_cells, body.fields, strict=True)):
        number, label = numbered[column]
        place = values.ordinal(heading)
        if column in body.given:
            label = field if field in ("place", "score") or (field == "name" and several) else None
            place = PLACES.index(field) + 1 if field in PLACES else None
        elif field is None and field_of(heading) in ("place", "score"):  # one of them was chosen
            label = field_of(heading)
        if label == "name":
            seats[number or -column] = SeatColumns(column)
        elif place := place or (field == "winner" and 1):
            seats[place, "place"] = SeatColumns(column, finished=place, several=True)
        elif field in ("others", "last"):
            seats[field] = SeatColumns(column, last=field == "last", several=True)
        elif (kind := label or field) in ("place", "score"):
            figures.append((column, number, str(kind)))
    if any(not (seat.finished or seat.several) for seat in seats.values()) and (1 in seats or told):
        seats.pop((1, "place"), None)  # beside Player 1, a winner is one of them and not another
    for kind in "place", "score":
        _hand_out(seats, kind, [(at, number) for at, number, each in figures if each == kind])
    places = sorted(seat.finished for seat in seats.values() if seat.finished)
    return list(seats.values()) if places == list(range(1, len(places) + 1)) else []


def _hand_out(
    seats: dict[object, SeatColumns], kind: str, columns: list[tuple[int, int | None]]
) -> None:
    """By the number in the heading; in order, if each seat has one; or else to the seat before."""
    for at, (column, number) in enumerate(columns):
        before = [key for key, seat in seats.items() if seat.name < column]
        in_order = list(seats)[at : at + 1] if len(columns) == len(seats) else []
        for key in [number] if number in seats else in_order or before[-1:]:
            seats[key] = seats[key]._replace(**{kind: column})  # type: ignore[arg-type]


def _numbered(heading: str) -> tuple[int | None, str | None]:
    words = split_words(heading)
    digits = [word for word in words if word.isascii() and word.isdigit()]
    if len(digits) != 1 or len(digits[0]) > 1 or values.ordinal(heading):
        return None, None
    label = [word for word in words if word not in digits and word not in _A_SEAT]
    field = field_of(" ".join(label)) if label else "name" if words[1:] else None
    return (int(digits[0]), field) if field in ("name", "place", "score") else (None, None)
