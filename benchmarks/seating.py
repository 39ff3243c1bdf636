"""Time rotations beside krcg 4.x, and Swiss rounds against their CPU limits.

    pip install "krcg>=4,<5"
    python -m benchmarks.seating

Prints the figures, and exits 1 if a target is missed. krcg takes a few minutes, and seeds itself
from the system, so its rematches vary from run to run.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

from krcg import seating as krcg

from league.competition.seating import plan_rotation, seat_round, table_sizes

Plan = list[list[list[int]]]

# Players, table size, rounds. krcg seats four or five at a table.
ROTATIONS = [
    (16, 4, 5),
    (20, 4, 5),
    (20, 5, 4),
    (23, 5, 4),
    (24, 4, 6),
    (25, 5, 6),
    (30, 5, 5),
    (32, 4, 7),
    (100, 5, 6),
]
LEAST_SPEED_UP = 20
# The effort that krcg's documentation advises: the best of four runs of 20,000 iterations.
KRCG_RUNS, KRCG_ITERATIONS = 4, 20_000

# Players, and the CPU seconds allowed for one round.
SWISS_LIMITS = dict.fromkeys([8, 16, 20, 23, 24, 30, 36, 40, 100], 1.0) | {1000: 0.5, 5000: 2.0}
SWISS_ROUNDS = 6


class Outcome(NamedTuple):
    rematches: int
    most_meetings: int
    seconds: float

    def __str__(self) -> str:
        return (
            f"{self.rematches:3} rematches, worst pair {self.most_meetings}, {self.seconds:7.3f} s"
        )


def outcome(plan: Plan, started: float) -> Outcome:
    seconds = time.process_time() - started
    met = Counter(pair for tables in plan for t in tables for pair in combinations(sorted(t), 2))
    return Outcome(met.total() - len(met), max(met.values()), seconds)


def our_rotation(players: int, size: int, rounds: int) -> Outcome:
    started = time.process_time()
    return outcome(plan_rotation(range(players), rounds, table_size=size), started)


def krcg_rotation(players: int, size: int, rounds: int) -> Outcome:
    queue = iter(range(1, players + 1))
    tables = [list(islice(queue, seats)) for seats in table_sizes(players, table_size=size)]
    opening = [krcg.Round(map(list, tables)) for _ in range(rounds)]
    started = time.process_time()
    runs = [krcg.optimise(opening, KRCG_ITERATIONS, fixed=1) for _ in range(KRCG_RUNS)]
    plan, _ = min(runs, key=lambda run: run[1].total)
    return outcome(plan, started)


def rotation_misses() -> Iterator[str]:
    our_total = their_total = 0.0
    for case in ROTATIONS:
        name = "/".join(map(str, case))
        ours, theirs = our_rotation(*case), krcg_rotation(*case)
        print(f"rotation {name:8} ours {ours}   krcg {theirs}", flush=True)
        our_total += ours.seconds
        their_total += theirs.seconds
        if ours.rematches > theirs.rematches and ours.most_meetings >= theirs.most_meetings:
            yield f"rotation {name} has more rematches than krcg's"
    speed_up = their_total / our_total
    print(
        f"in total: ours {our_total:.2f} s, krcg {their_total:.1f} s, {speed_up:.0f} times faster"
    )
    if speed_up < LEAST_SPEED_UP:
        yield f"rotations are not {LEAST_SPEED_UP} times faster than krcg's"


def swiss_round_times(players: int, size: int) -> Iterator[float]:
    """One event, with 0 to 120 points a round and places drawn at random."""
    chance = Random(0)
    points = dict.fromkeys(range(players), Fraction(0))
    history: Plan = []
    for left in reversed(range(SWISS_ROUNDS)):
        started = time.process_time()
        history.append(seat_round(points, history, table_size=size, rounds_left=left))
        yield time.process_time() - started
        for table in history[-1]:
            for beaten, player in enumerate(chance.sample(table, len(table))):
                points[player] += Fraction(120 * beaten, len(table) - 1)


def swiss_misses() -> Iterator[str]:
    for players, limit in SWISS_LIMITS.items():
        times = [seconds for size in (4, 5, 6) for seconds in swiss_round_times(players, size)]
        mean = sum(times) / len(times)
        print(f"swiss {players:4}: mean {mean:.3f} s, slowest {max(times):.3f} s, limit {limit} s")
        if max(times) > limit:
            yield f"a Swiss round of {players} took over {limit} s"


def main() -> int:
    misses = [*rotation_misses(), *swiss_misses()]
    for miss in misses:
        print(f"MISSED: {miss}")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
