"""Improve a single round by swaps, a few neighbouring tables at a time."""

from collections.abc import Callable, Collection
from itertools import combinations

from .board import Board
from .dice import Dice
from .kinds import Round
from .prices import Tariff
from .tabu import search

WINDOW = 12  # tables
# Steps without a new best before a window is left. A large field's windows share ROUND_PATIENCE.
PATIENCE_PER_PLAYER = 10
ROUND_PATIENCE = 1200
LEAST_PATIENCE = 10


def improve(
    draft: Round,
    tariff: Tariff,
    pinned: Collection[int],
    dice: Dice,
    floor: Callable[[Round], int],
) -> Round:
    """Search overlapping windows of tables, so that the work grows in step with the field.

    `floor` gives a cost below which a window is not worth searching further.
    """
    tables = list(draft)
    stride = WINDOW // 2
    starts = range(0, max(1, len(tables) - stride), stride)
    share = max(LEAST_PATIENCE, ROUND_PATIENCE // len(starts))
    for start in starts:
        window = tables[start : start + WINDOW]
        slack = tariff.cost(window) - floor(window)
        if slack > 0 and len(window) > 1:
            patience = min(PATIENCE_PER_PLAYER * sum(map(len, window)), share)
            tables[start : start + WINDOW] = _search(window, tariff, pinned, dice, slack, patience)
    return tables


def _search(
    window: Round, tariff: Tariff, pinned: Collection[int], dice: Dice, slack: int, patience: int
) -> Round:
    """Search one window, with its players numbered afresh for a small board."""
    players = [p for table in window for p in table]
    local = {p: i for i, p in enumerate(players)}
    prices = [[0] * len(players) for _ in players]
    for (i, p), (j, q) in combinations(enumerate(players), 2):
        prices[i][j] = prices[j][i] = tariff.price(p, q)
    board = Board(
        [[local[p] for p in table] for table in window],
        prices,
        [tariff.tolls[p] for p in players],
        tariff.usual_size,
        {local[p] for p in players if p in pinned},
    )
    [best] = search([board], dice, slack=slack, trouble=tariff.trouble, patience=patience)
    return [[players[i] for i in table] for table in best]
