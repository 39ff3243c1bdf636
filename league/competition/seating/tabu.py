"""Tabu search: take the best swap, even uphill, and do not take it back for a few steps."""

from collections.abc import Callable, Sequence
from math import inf

from .board import Board
from .dice import Dice
from .kinds import Round

# Pricing the swaps of a few players, and not of all, makes for more steps in the same time.
PLAYERS_PER_STEP = 6
LONGEST_REST = 4


def search(
    boards: Sequence[Board],
    dice: Dice,
    *,
    slack: int,
    trouble: int,
    patience: int,
    swap: Callable[[Board, int, int], None] = Board.swap,
) -> list[Round]:
    """The cheapest tables seen, one round for each board.

    The search stops once it has saved `slack`, the most that can be saved, or after `patience`
    steps without a new best. It looks first at the players who pay `trouble` or more.
    """
    best = _snapshot(boards)
    movable = [(b, p) for b, board in enumerate(boards) for p in board.movable]
    resting_until = [[0] * len(board.table_of) for board in boards]
    above_best = step = best_step = 0
    while movable and slack > 0 and step - best_step < patience:
        step += 1
        troubled = [(b, p) for b, board in enumerate(boards) for p in board.paying(trouble)]
        if len(troubled) > PLAYERS_PER_STEP:
            troubled = [dice.pick(troubled) for _ in range(PLAYERS_PER_STEP)]
        others = [dice.pick(movable) for _ in range(PLAYERS_PER_STEP - len(troubled))]

        least = inf
        options: list[tuple[int, int, int, int]] = []
        for b, p in troubled + others:
            rest = resting_until[b]
            for change, q in boards[b].swaps(p, least):
                allowed = (rest[p] < step and rest[q] < step) or above_best + change < 0
                if allowed and change <= least:
                    if change < least:
                        least, options = change, []
                    options.append((change, b, p, q))
        if not options:
            continue

        change, b, p, q = dice.pick(options)
        swap(boards[b], p, q)
        resting_until[b][p] = step + 1 + dice.below(LONGEST_REST)
        resting_until[b][q] = step + 1 + dice.below(LONGEST_REST)
        above_best += change
        if above_best < 0:
            slack += above_best
            best, best_step, above_best = _snapshot(boards), step, 0
    return best


def _snapshot(boards: Sequence[Board]) -> list[Round]:
    return [[list(table) for table in board.tables] for board in boards]
