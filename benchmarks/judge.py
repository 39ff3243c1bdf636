"""Times the Skull judge and its mends: `python -m benchmarks.judge`. Exits 1 on a missed target."""

import random
import sys
import time
from dataclasses import replace

from skull_engine.skull import Challenge, Game, Sheet, judge, mends
from skull_engine.skull.bots import play_out

GAMES_A_SECOND = 2000
SECONDS_FOR_MENDS = 0.3


def typical_sheets(seeds: range) -> list[Sheet]:
    games = (
        Game.start(range(4 + seed % 3), last_chance=seed % 2 == 0, seed=seed) for seed in seeds
    )
    return [play_out(game, random.Random(game.seed), {}).sheet for game in games]


def longest_sheets(count: int) -> list[Sheet]:
    """Six wins and 23 losses, the most that a game can hold, with a slip on the last line."""
    sheets, chance = [], random.Random(1)
    for _ in range(count):
        losers = [seat for seat in range(6) for _disc in range(3)]
        chance.shuffle(losers)
        lines = [Challenge(seat, won=True, bid=2) for seat in range(6)]
        lines += [Challenge(seat, won=False, bid=2, skull=seat) for seat in [*losers, *range(5)]]
        assert judge(Sheet(tuple(range(6)), tuple(lines))).finished
        lines[-1] = replace(lines[-1], challenger=0)
        sheets.append(Sheet(tuple(range(6)), tuple(lines)))
    return sheets


def main() -> int:
    slowest = 0.0
    for sheet in longest_sheets(20):  # first, while nothing is cached
        start = time.perf_counter()
        assert mends(sheet)
        slowest = max(slowest, time.perf_counter() - start)

    warm_up = set(typical_sheets(range(1000)))
    timed = set(typical_sheets(range(1000, 4000))) - warm_up
    assert all(judge(sheet).finished for sheet in warm_up)
    start = time.perf_counter()
    assert all(judge(sheet).finished for sheet in timed)
    rate = len(timed) / (time.perf_counter() - start)

    lines = sum(len(sheet.lines) for sheet in timed) / len(timed)
    print(f"{rate:.0f} games a second ({len(timed)} distinct games, {lines:.1f} lines on average)")
    print(f"{slowest:.3f} s at worst for the mends of a 29-line, six-player sheet")
    return rate < GAMES_A_SECOND or slowest > SECONDS_FOR_MENDS


if __name__ == "__main__":
    sys.exit(main())
