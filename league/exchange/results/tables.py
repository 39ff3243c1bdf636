"""Chooses how to read each table of a file of results, as far as the person has not said."""

from dataclasses import replace

from league.exchange.cells import values
from league.exchange.cells.body import Body
from league.exchange.cells.dates import DateOrder
from league.exchange.cells.grid import Grid
from league.exchange.choices import PLACES, Choices, Shape, signature
from league.exchange.proposal import (
    Proposal,
    Unclear,
    chosen_tabs,
    headings_found,
    proposing,
    require_known_columns,
    require_no_rivals,
    skipped_tabs,
    uncontested,
)
from league.exchange.records import Contents
from league.exchange.refusal import FileRefused
from league.exchange.results import context, game_rows, layouts, season_grid
from league.exchange.results.grid_headings import are_weeks
from league.exchange.results.layouts import Layout
from league.exchange.results.season_grid import SeasonGrid, Undated
from league.exchange.results.seats import seats_of
from league.exchange.sheets.layout import LAYOUTS
from league.games import GAMES, MOST_SEATS
from league.wording import _, formats

KIND = "results"
ROLES = (
    *("date", "time", "event", "round", "table", "game", "stage", "rated", "in-season"),
    *("player", "first-name", "last-name", "place", "score", "winner"),
    *(*PLACES, "others", "last", "players", "person", "night", "deal", "cards"),
)


def all_roles() -> list[str]:
    return [*ROLES, *(box for layout in LAYOUTS.values() for box in layout.boxes)]


def read_tables(
    grids: list[Grid], game: str, order: DateOrder | None, choices: Choices
) -> Contents:
    tabs = [_with_headings_joined(grid) for grid in chosen_tabs(grids, choices)]
    choices = _with_remembered_shape(tabs, choices)
    found = [each for grid in tabs if (each := _reading_of(grid, game, choices))]
    games = [each for each in found if isinstance(each, Layout)]
    dated = [layout for layout in games if context.is_dated(layout.body)]
    season = [] if dated else [each for each in found if isinstance(each, SeasonGrid)]
    games = [] if season else dated or games[:1]
    read: list[Layout | SeasonGrid] = [*games, *season]
    proposal = _proposal(grids, read[0] if read else _unread(tabs[0], choices), choices)
    with proposing(proposal):
        require_known_columns([each.body for each in read] or [_unread(tabs[0], choices)], choices)
        if not read:
            raise Unclear(_what_is_missing(_unread(tabs[0], choices)))
        for layout in games:
            require_no_rivals(layout.body, layout.fields, layout.settled)
        if games and not (dated or choices.day):
            message = _(
                "%(where)s: the results have no date, in a column or in a title.",
                where=games[0].body.headings,
            )
            raise Undated(f"{message} {headings_found(games[0].body)}")
        if games:
            nights, notes = game_rows.read_nights(games, game, order, choices)
        else:
            nights, notes = season_grid.read_nights(season, game, order, choices.day), []
        if not nights:
            raise FileRefused(_("The file has headings, but no results under them."))
    if unread := list(dict.fromkeys(text[:40] for each in read for text in each.unread_headings())):
        notes.append(_("Columns that are not read: %(columns)s.", columns=formats.listed(unread)))
    notes += skipped_tabs(grids, [each.body for each in read])
    return Contents(nights=nights, notes=notes, proposal=proposal)


def _with_headings_joined(grid: Grid) -> Grid:
    for layout in LAYOUTS.values():
        grid = grid.with_rows(layout.with_headings_joined(grid.rows[:30]) + grid.rows[30:])
    return grid


def _with_remembered_shape(tabs: list[Grid], choices: Choices) -> Choices:
    marks = (signature(KIND, row.cells) for grid in tabs for row in grid.rows[:30])
    shape = next(
        filter(None, (choices.remembered.get(mark, {}).get("shape") for mark in marks)), None
    )
    return replace(choices, shape=Shape(shape)) if shape and not choices.shape else choices


def _reading_of(grid: Grid, game: str, choices: Choices) -> Layout | SeasonGrid | None:
    body = Body.find(grid, layouts.merit_as_headings, choices, KIND)
    layout = layouts.layout_of(body, choices.shape) if body else None
    if choices.shape not in (None, Shape.GRID):
        return layout
    headed = Body.find(grid, season_grid.merit_as_headings, choices, KIND)
    across = season_grid.across(headed) if headed else None
    if layout is None:
        found = across or season_grid.down(body or _unread(grid, choices))
        if found and found is not across and not choices.shape and _are_deals(found):
            return layouts.layout_of(
                replace(found.body, given={**found.body.given, 0: "round"}), None
            )
        return found
    if across and "date" not in layout.body.columns and _is_a_season(across, layout, choices):
        return across
    down = season_grid.down(layout.body) if "person" in layout.fields.values() else None
    return down if down and _cannot_be_games(down, game) else layout


def _are_deals(grid: SeasonGrid) -> bool:
    """A pad's corner is often empty, with bare numbers under it."""
    numbers = all(when.name.isdecimal() for when in grid.nights.values())
    return numbers and not grid.body.headings.at(0)


def _is_a_season(grid: SeasonGrid, layout: Layout, choices: Choices) -> bool:
    """Under 1, 2, 3 and Total, a few names with one date are one game."""
    if layout.whole_games and not grid.body.name_columns:
        return False
    has_a_date = context.is_dated(layout.body) or choices.day
    crowd = sum(1 for _row in grid.body.rows()) > MOST_SEATS and "table" not in layout.context
    return are_weeks(grid.nights) or crowd or not has_a_date


def _cannot_be_games(grid: SeasonGrid, game: str) -> bool:
    """With dates down and names across, a row is a game unless no game seats that many or few."""
    played, people = GAMES[values.game_key(grid.body.grid.name) or game], grid.people or {}
    most = played.seat_limits(played.options_seating(MOST_SEATS)).most
    fewest = played.seat_limits(played.options_seating(2)).fewest
    rows = [
        [n for at in people if (n := values.number(row.at(at))) is not None]
        for row in grid.body.rows()
    ]
    once_each = len(set(grid.nights.values())) == len(grid.nights) and "date" in grid.body.columns
    too_few = sum(0 < len(row) < fewest for row in rows) * 2 > len(rows) > 1
    too_many = any(len(row) > most or any(n.denominator > 1 for n in row) for row in rows)
    return once_each and (too_few or too_many)


def _unread(grid: Grid, choices: Choices) -> Body:
    found = Body.find(grid, layouts.merit_as_headings, choices, KIND)
    return found or Body.likeliest(grid).told(choices, KIND)


def _proposal(grids: list[Grid], read: Layout | SeasonGrid | Body, choices: Choices) -> Proposal:
    if isinstance(read, Body):
        seats = layouts.seat_fields(seats_of(read)) if len(seats_of(read)) > 1 else {}
        fields = {at: seats.get(at, field) for at, field in enumerate(read.fields)}
        fields |= dict.fromkeys(read.columns_of("total")[:1], "score")
        return Proposal.of(
            KIND, grids, read, fields, choices, choices.shape, "date" not in read.columns
        )
    if isinstance(read, SeasonGrid):
        undated = not all(each.has_year for each in read.nights.values())
        return Proposal.of(KIND, grids, read.body, read.fields, choices, Shape.GRID, undated)
    plain = Shape.GAME_ROWS if read.whole_games else Shape.PLAYER_ROWS
    shape = choices.shape or (Shape.DEALS if read.game else plain)
    sure = uncontested(read.body, read.fields, read.settled)
    return Proposal.of(KIND, grids, read.body, sure, choices, shape, "date" not in read.context)


def _what_is_missing(body: Body) -> str:
    if body.name_columns or len(seats_of(body)) > 1 or "players" in body.columns:
        cause = _("no column gives the places, the scores or the winner.")
    else:
        cause = _("it is not clear which columns have the players and their results.")
    where = _("%(where)s: %(problem)s", where=body.headings, problem=cause)
    return f"{where} {headings_found(body)}"
