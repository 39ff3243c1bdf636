"""Past results: a row a player, a row a game, a season's grid, or a BG Stats export."""

from league.exchange.dates import DateOrder
from league.exchange.grid import is_json, parse_json, read_grids
from league.exchange.player_lists import skipped_sheets
from league.exchange.records import Contents
from league.exchange.refusal import FileRefused, require_size
from league.exchange.results import bg_stats, game_rows, layouts, season_grid
from league.exchange.text import decode
from league.games import DEFAULT_GAME
from league.wording import _


def read_results(
    content: bytes, game: str = DEFAULT_GAME, order: DateOrder | None = None
) -> Contents:
    """`game` is for files that do not name it."""
    require_size(len(content))
    if is_json(text := decode(content)) and isinstance(data := parse_json(text), dict):
        return bg_stats.read_export(data)
    grids, notes = read_grids(content), []
    if found := [layout for grid in grids if (layout := layouts.find(grid))]:
        nights, read = game_rows.read_nights(found, game, order), [each.body for each in found]
    elif read := [body for grid in grids if (body := season_grid.find(grid))]:
        nights = season_grid.read_nights(read, game, order)
        notes = [note for body in read for note in season_grid.skipped_columns(body)]
    else:
        raise FileRefused(layouts.what_is_missing(grids[0]))
    if not nights:
        raise FileRefused(_("The file has headings, but no results under them."))
    return Contents(
        nights=nights, notes=notes + skipped_sheets(grids, [body.grid for body in read])
    )
