"""Who takes the first seat, and so starts the game."""

from collections.abc import Sequence

from .dice import Dice
from .kinds import Round, Table
from .past import Past


def due_to_start(past: Past, tables: int) -> set[int]:
    """Those who have started least, once they are so few that a table could be left without one."""
    fewest = min(past.starts)
    due = {p for p, starts in enumerate(past.starts) if starts == fewest}
    return due if len(due) < 3 * tables else set()


def order_seats(tables: Round, past: Past, dice: Dice) -> Round:
    """At each table the fewest starts go first, then the most games; the rest sit at random."""
    shuffled = [dice.shuffled(table) for table in tables]
    return [
        _led_by(min(table, key=lambda p: (past.starts[p], -past.games[p])), table)
        for table in shuffled
    ]


def order_seats_ahead(rounds: Sequence[Round], dice: Dice) -> list[Round]:
    """Share the starts of a whole plan as evenly as its tables allow."""
    plan = [[dice.shuffled(table) for table in tables] for tables in rounds]
    started: dict[int, list[Table]] = {p: [] for table in plan[0] for p in table}
    for tables in plan:
        for table in tables:
            _find_starter(table, started)
    return plan


def _find_starter(table: Table, started: dict[int, list[Table]]) -> None:
    """Give one more start to the neediest player whom a chain of handovers can reach.

    Someone at `table` can start it and hand a table they were starting to another player there,
    who can do the same: only the last in the chain gains a start.
    """
    fewest = min(map(len, started.values()))
    takes_over = dict.fromkeys(table, table)
    reached = list(table)
    for p in reached:
        if len(started[p]) == fewest:
            break
        for other in started[p]:
            further = [q for q in other if q not in takes_over]
            takes_over.update(dict.fromkeys(further, other))
            reached += further

    taker = min(reached, key=lambda p: len(started[p]))
    while True:
        taken = takes_over[taker]
        giver = taken[0]
        taken[:] = _led_by(taker, taken)
        started[taker].append(taken)
        if taken is table:
            return
        started[giver] = [other for other in started[giver] if other is not taken]
        taker = giver


def _led_by(starter: int, table: Table) -> Table:
    seat = table.index(starter)
    return table[seat:] + table[:seat]
