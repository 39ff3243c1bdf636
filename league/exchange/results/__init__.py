"""Past results: a table in any of its layouts, or the plays logged in an app."""

from league.exchange.cells.dates import DateOrder
from league.exchange.cells.grid import is_json, parse_json, read_grids
from league.exchange.cells.text import decode
from league.exchange.cells.workbooks import is_workbook
from league.exchange.choices import Choices
from league.exchange.plays import bg_stats, board_game_geek
from league.exchange.records import Contents
from league.exchange.refusal import require_size
from league.exchange.results.tables import read_tables
from league.games import DEFAULT_GAME


def read_results(
    content: bytes,
    game: str = DEFAULT_GAME,
    order: DateOrder | None = None,
    choices: Choices | None = None,
) -> Contents:
    """`game` is for files that do not name it."""
    require_size(len(content))
    text = "" if is_workbook(content) else decode(content)
    if is_json(text) and isinstance(data := parse_json(text), dict):
        return bg_stats.read_export(data)
    if board_game_geek.is_a_log(text):
        return board_game_geek.read_log(text)
    return read_tables(read_grids(content), game, order, choices or Choices())
