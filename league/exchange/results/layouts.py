"""Finds how a table of results says who finished where, and which columns that takes."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from league.exchange.cells import values
from league.exchange.cells.body import Body, name_fields
from league.exchange.cells.dates import date_in, spelling
from league.exchange.cells.grid import Row
from league.exchange.cells.headings import field_of, is_total
from league.exchange.choices import PLACES, Shape
from league.exchange.ranking import StatedResult
from league.exchange.results import context, outcomes
from league.exchange.results.outcomes import ABSENT, SeatColumns
from league.exchange.results.seats import seats_of
from league.exchange.sheets.layout import LAYOUTS
from league.games import MOST_SEATS
from league.names.pasted import error_in
from league.names.spelling import name_key

_NOT_PEOPLE = re.compile(
    r"note|comment|remarq|durat|duree|minutes|week|semaine|^pot$|prize|winning|^id$|^#$|^n°?o?$|^$"
)
_ROWS_COMPARED = 10


@dataclass(frozen=True)
class Layout:
    body: Body
    outcomes: Callable[[Row], list[StatedResult]]
    reads: Mapping[int | None, str]  # the field of each column that says who did what
    whole_games: bool = True  # otherwise each row is one player's
    game: str | None = None  # if it has the boxes of that game's pad

    @cached_property
    def context(self) -> dict[str, int]:
        return context.columns_of(self.body, taken=self.reads.keys())

    @cached_property
    def fields(self) -> dict[int, str]:
        reads = {at: field for at, field in self.reads.items() if at is not None}
        return {at: field for field, at in reversed(self.context.items())} | reads

    @property
    def settled(self) -> list[int]:
        """Columns beyond doubt: one of several seats, a pad's box, or a total that adds up."""
        fields = dict(enumerate(self.body.fields))
        if self.whole_games or self.game:
            return [at for at in self.fields if at in self.reads and fields.get(at) != "winner"]
        return self.body.columns_of("total") if "score" in self.body.columns else []

    def unread_headings(self) -> list[str]:
        known = {*self.fields, *self.body.given}
        return [
            text
            for at, text in enumerate(self.body.headings.cells)
            if text and at not in known and field_of(text) not in context.FIELDS
        ]


def layout_of(body: Body, shape: Shape | None) -> Layout | None:
    if "date" not in body.columns and any(map(date_in, body.headings.cells)) and not body.given:
        return None
    finders = {
        Shape.PLAYER_ROWS: [_by_player],
        Shape.GAME_ROWS: [_by_seats, _by_names_across],
        Shape.GRID: [],
    }.get(shape, [_by_boxes, _by_seats, _by_player, _by_names_across])  # type: ignore[arg-type]
    return next(filter(None, (find(body) for find in finders)), None)


def merit_as_headings(body: Body) -> int:
    """A row of data can read 1, 2, 3 too, but it has a date or no other heading."""
    seats = seats_of(body)
    worded = any(not body.headings.at(seat.name).isdigit() for seat in seats)
    is_data = any(map(spelling, body.headings.cells)) or not (body.columns or worded)
    boxes = max(len(layout.pad_columns(body)) for layout in LAYOUTS.values())
    return len(body.columns) + boxes + (0 if is_data else len(seats))


def seat_fields(seats: list[SeatColumns]) -> dict[int | None, str]:
    def kind(seat: SeatColumns) -> str:
        by_heading = dict(enumerate(PLACES, 1)).get(seat.finished or 0)
        return by_heading or ("last" if seat.last else "others" if seat.several else "name")

    figures = {at: f for s in seats for at, f in ((s.place, "place"), (s.score, "score"))}
    return figures | {seat.name: kind(seat) for seat in seats}


def people_across(body: Body) -> dict[int, str]:
    """The columns that are each one person's, with their names."""
    rows, people = list(body.rows()), {}
    for at, (heading, field) in enumerate(zip(body.labelled_cells, body.fields, strict=True)):
        hint = body.hints.get(at)
        free = not field or hint in ("score", "place", "name", "winner")
        words = [
            word for word in re.split("[ _]", heading) if field_of(word.strip("()")) != "score"
        ]
        cells = (row.at(at) for row in rows)
        if field == "person" or (
            free
            and not (is_total(heading) or _NOT_PEOPLE.search(name_key(heading)))
            and any(_is_a_result(cell) for cell in cells)
        ):
            people[at] = " ".join(words) if hint == "score" else heading
    if sum(body.hints.get(at) == "score" for at in people) > 1:  # Ana_pts, Ana_rank
        people = {at: n for at, n in people.items() if body.hints.get(at) != "place"}
    worked_out = _worked_out({at: [row.at(at) for row in rows[:_ROWS_COMPARED]] for at in people})
    return {at: name for at, name in people.items() if at in body.given or at not in worked_out}


def _worked_out(columns: Mapping[int, list[str]]) -> set[int]:
    """A first column that counts the rows, and a last that adds the others up."""
    if len(columns) < 4:
        return set()
    figures = [[values.number(cell) or 0 for cell in cells] for cells in columns.values()]
    first, last = figures[0], figures[-1]
    counts = len(first) > MOST_SEATS and first == list(range(1, len(first) + 1))
    sums = max(last, default=0) > 2 * MOST_SEATS and last == [
        sum(row) for row in zip(*figures[:-1], strict=True)
    ]
    return {at for at, found in ((min(columns), counts), (max(columns), sums)) if found}


def _is_a_result(cell: str) -> bool:
    figure = values.ordinal(cell) is not None or values.number(cell) is not None
    return bool(cell) and (figure or cell in ("W", "L") or bool(error_in(cell)))


def _by_boxes(body: Body) -> Layout | None:
    for game, pad in LAYOUTS.items():
        if across := pad.pad_columns(body):
            reads: dict[int | None, str] = {at: box for at, (_name, box) in across.items()}
            return Layout(body, partial(outcomes.of_a_deal, across), reads, game=game)
        if body.name_columns and (boxes := pad.hand_columns(body)):
            boxes |= {} if (score := _score_column(body)) is None else {score: "score"}
            reads = {**name_fields(body.name_columns), **boxes}  # type: ignore[dict-item]
            return Layout(body, partial(outcomes.of_a_hand, body, boxes), reads, False, game)
    return None


def _by_seats(body: Body) -> Layout | None:
    seats, winner = seats_of(body), body.columns.get("winner")
    reads = seat_fields(seats)
    if "players" in body.columns and winner is not None and len(seats) < 2:
        seats = [SeatColumns(body.columns["players"], several=True)]
        reads = {seats[0].name: "players"}
    elif len(seats) < 2:
        return None
    if any(seat.name == winner for seat in seats):
        winner = None
    if winner is None and all((s.finished, s.place, s.score) == (None, None, None) for s in seats):
        return None
    return Layout(body, partial(outcomes.of_seats, seats, winner), reads | {winner: "winner"})


def _by_player(body: Body) -> Layout | None:
    place, winner, result = map(body.columns.get, ("place", "winner", "result"))
    score = _score_column(body)
    figures = (values.whole(row.at(result)) or 0 for row in body.rows())
    if any(not 0 <= figure <= MOST_SEATS for figure in figures):
        score = result if score is None else score
    elif place is None:
        place = result
    if not body.name_columns or {place, score, winner} == {None}:
        return None
    read = partial(outcomes.of_one_player, body, SeatColumns(0, place, score), winner)
    reads: dict[int | None, str] = {place: "place", score: "score", winner: "winner"}
    reads.update(name_fields(body.name_columns).items())
    return Layout(body, read, reads, whole_games=False)


def _score_column(body: Body) -> int | None:
    """Beside a score, a total may be a season's. It is the game's if the row adds up to it."""
    score, total = body.columns.get("score"), body.columns.get("total")
    if score is None or total is None or score in body.given:
        return total if score is None else score
    parts = [
        [values.number(cell) or 0 for cell in row.cells[score : total + 1]]
        for row in islice(body.rows(), _ROWS_COMPARED)
    ]
    return total if all(part[1:] and sum(part[:-1]) == part[-1] for part in parts) else score


def _by_names_across(body: Body) -> Layout | None:
    people, rows = people_across(body), list(body.rows())
    anchored = {"date", "deal", "round", "game", "cards", "person"} & set(body.columns)
    if not anchored or len(people) < 2 or len(seats_of(body)) > 1 or _has_a_column_of_names(body):
        return None
    filled = ([row.at(at) for at in people if row.at(at) not in ABSENT] for row in rows)
    figures = [
        {1 if cell in ("W", "L") else values.rank(cell) for cell in cells}
        for cells in filled
        if cells
    ]
    places = {half / 2 for half in range(2, 2 * len(people) + 1)}
    rankings = [row for row in figures if row & {1, 1.5} and row <= places]
    as_places, winner = len(rankings) * 2 > len(figures), body.columns.get("winner")
    winner = None if winner in people else winner
    reads: dict[int | None, str] = {**dict.fromkeys(people, "person"), winner: "winner"}
    return Layout(body, partial(outcomes.under_names, people, as_places, winner), reads)


def _has_a_column_of_names(body: Body) -> bool:
    """One that changes within a date. Beside it, figures are things scored and not people."""
    dates = body.sample(body.columns["date"]) if "date" in body.columns else []
    for at, field in enumerate(body.fields):
        cells, is_a_note = body.sample(at), _NOT_PEOPLE.search(name_key(body.headings.at(at)))
        if field in (None, "name") and len(cells) == len(dates) and not is_a_note:
            changes = len(set(zip(dates, cells, strict=True))) > len(set(dates)) * 2
            if changes and not any(map(_is_a_result, cells)):
                return "person" not in body.columns
    return False
