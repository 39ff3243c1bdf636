"""Search for the base rounds in `league/competition/seating/base_rounds.py`, and rewrite it.

    python -m scripts.find_designs

A design with a symmetry is far easier to find than one without: turning one base round gives all
the others, and they have no rematch if no two of its pairs are turns of each other. The search is
seeded and bounded by steps, so every run writes the same file. It takes about nine minutes.
"""

from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from textwrap import fill, indent

from league.competition.seating import base_rounds
from league.competition.seating.designs import turned
from league.competition.seating.dice import Dice
from league.competition.seating.finite_field import finite_field
from league.competition.seating.kinds import Round, Table

TABLES = range(5, 13)
SIZES = range(3, 7)
MOST_ROUNDS = 12
MOST_BASES = 2
STEPS = 4000
PLAYERS_PER_STEP = 8

HEADER = '''"""Written by scripts/find_designs.py, and read by `designs.design`."""

# (tables, size): (length of a cycle, slots that stay put, the tables of the base rounds)
BASE_ROUNDS: dict[tuple[int, int], tuple[int, int, str]] = {
'''
FOOTER = "}  # fmt: skip\n"


class Orbits:
    """Counts the meetings in each orbit: a set of pairs that are turns of one another."""

    def __init__(self, slots: int, cycle: int, still: int) -> None:
        self.of = [[-1] * slots for _ in range(slots)]
        self.uses: list[int] = []
        for p, q in combinations(range(slots), 2):
            if self.of[p][q] < 0:
                pairs = {
                    frozenset(turned(s, n, cycle, still) for s in (p, q)) for n in range(cycle)
                }
                for a, b in pairs:
                    self.of[a][b] = self.of[b][a] = len(self.uses)
                # A pair that comes round early would meet again, so its orbit starts used up.
                self.uses.append(0 if len(pairs) == cycle else 2)

    def join(self, p: int, table: Table) -> int:
        """Seat `p`, and return the change in the number of clashes."""
        change, orbit = 0, self.of[p]
        for q in table:
            change += self.uses[orbit[q]]
            self.uses[orbit[q]] += 1
        table.append(p)
        return change

    def leave(self, p: int, table: Table) -> int:
        table.remove(p)
        change, orbit = 0, self.of[p]
        for q in table:
            self.uses[orbit[q]] -= 1
            change -= self.uses[orbit[q]]
        return change

    def swap(self, p: int, here: Table, q: int, there: Table) -> int:
        return self.leave(p, here) + self.leave(q, there) + self.join(p, there) + self.join(q, here)

    def clashes(self, p: int, table: Table) -> bool:
        return any(self.uses[self.of[p][q]] > 1 for q in table if q != p)


def search(tables: int, size: int, cycle: int, still: int, count: int) -> list[Round] | None:
    """Tabu search for `count` base rounds that use no orbit twice."""
    dice, orbits = Dice(0), Orbits(tables * size, cycle, still)
    bases: list[Round] = [[[] for _ in range(tables)] for _ in range(count)]
    for base in bases:
        for seat, p in enumerate(dice.shuffled(range(tables * size))):
            orbits.join(p, base[seat % tables])

    resting_until: dict[tuple[int, int], int] = {}
    for step in range(STEPS):
        seats = [(b, p, table) for b, base in enumerate(bases) for table in base for p in table]
        if not any(orbits.clashes(p, table) for _, p, table in seats):
            return bases
        awake = [(b, p, table) for b, p, table in seats if resting_until.get((b, p), 0) <= step]
        troubled = [(b, p, table) for b, p, table in awake if orbits.clashes(p, table)]
        swaps = []
        for b, p, here in dice.shuffled(troubled)[:PLAYERS_PER_STEP]:
            for other_base, q, there in awake:
                if other_base == b and there is not here:
                    swaps.append((orbits.swap(p, here, q, there), b, p, here, q, there))
                    orbits.swap(q, here, p, there)
        if swaps:
            _, b, p, here, q, there = min(dice.shuffled(swaps), key=lambda swap: swap[0])
            orbits.swap(p, here, q, there)
            resting_until[b, p] = step + 2 + dice.below(4)
            resting_until[b, q] = step + 1 + dice.below(3)
    return None


def symmetries(tables: int, size: int, rounds: int) -> Iterator[tuple[int, int, int]]:
    """Each (cycle, still, number of base rounds) that gives `rounds` rounds."""
    for count in range(1, MOST_BASES + 1):
        cycle, spare = divmod(rounds, count)
        if cycle > 1 and not spare:
            # Slots that stay put must never meet, so there is one a table at most.
            for still in range(tables * size % cycle, tables + 1, cycle):
                yield cycle, still, count


def longest_design(tables: int, size: int) -> tuple[int, int, list[Round]] | None:
    """The most rounds found, if that is more than a finite field gives."""
    known = tables + (size == tables) if finite_field(tables) else 2
    most = min(MOST_ROUNDS, (tables * size - 1) // (size - 1))
    for rounds in range(most, known, -1):
        for cycle, still, count in symmetries(tables, size, rounds):
            if bases := search(tables, size, cycle, still, count):
                return cycle, still, bases
    return None


def entry(tables: int, size: int, cycle: int, still: int, bases: list[Round]) -> str:
    rows = [",".join(map(str, table)) for base in bases for table in sorted(map(sorted, base))]
    text = indent(fill(" ".join(rows), width=92), " " * 8)
    return f'    ({tables}, {size}): ({cycle}, {still}, """\n{text}\n    """),\n'


def main() -> None:
    entries = []
    for tables in TABLES:
        for size in SIZES:
            if size <= tables and (found := longest_design(tables, size)):
                cycle, still, bases = found
                print(f"{tables} tables of {size}: {cycle * len(bases)} rounds", flush=True)
                entries.append(entry(tables, size, cycle, still, bases))
    Path(base_rounds.__file__).write_text(HEADER + "".join(entries) + FOOTER, encoding="utf-8")


if __name__ == "__main__":
    main()
