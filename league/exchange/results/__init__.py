"""Past results: a row a player, a row a game, a season's grid, or a BG Stats export."""

from league.exchange.cells.dates import DateOrder
from league.exchange.cells.grid import Grid, is_json, parse_json, read_grids
from league.exchange.cells.text import decode
from league.exchange.lists.players import skipped_sheets
from league.exchange.records import Contents
from league.exchange.refusal import FileRefused, require_size
from league.exchange.results import bg_stats, context, game_rows, layouts, season_grid
from league.games import DEFAULT_GAME
from league.wording import _, formats


def read_results(
    content: bytes, game: str = DEFAULT_GAME, order: DateOrder | None = None
) -> Contents:
    """`game` is for files that do not name it."""
    require_size(len(content))
    if is_json(text := decode(content)) and isinstance(data := parse_json(text), dict):
        return bg_stats.read_export(data)
    contents = _read_tables(read_grids(content), game, order)
    if not contents.nights:
        raise FileRefused(_("The file has headings, but no results under them."))
    return contents


def _read_tables(grids: list[Grid], game: str, order: DateOrder | None) -> Contents:
    found = [layout for grid in grids if (layout := layouts.find(grid))]
    if dated := [layout for layout in found if context.is_dated(layout.body)]:
        nights, notes = game_rows.read_nights(dated, game, order)
        read = [layout.body for layout in dated]
        unread = [heading for layout in dated for heading in layout.unread_headings()]
    elif read := [body for grid in grids if (body := season_grid.find(grid))]:
        nights, notes = season_grid.read_nights(read, game, order), []
        unread = [heading for body in read for heading in season_grid.unread_headings(body)]
    elif found:
        raise FileRefused(
            _("%(where)s: a column headed “date” is needed.", where=found[0].body.headings)
        )
    else:
        raise FileRefused(layouts.what_is_missing(grids[0]))
    if unread := list(dict.fromkeys(heading[:40] for heading in unread)):
        notes.append(_("Columns that are not read: %(columns)s.", columns=formats.listed(unread)))
    return Contents(
        nights=nights, notes=notes + skipped_sheets(grids, [body.grid for body in read])
    )
