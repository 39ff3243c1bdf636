"""Ready-made rotations for tables of equal size, which a search alone rarely finds.

A design is a list of rounds over the slots 0 to tables * size - 1.
"""

from .base_rounds import BASE_ROUNDS
from .finite_field import Field, finite_field
from .kinds import Round


def design(tables: int, size: int) -> list[Round]:
    """The longest design known, or no rounds. It has rematches only if `size` exceeds `tables`."""
    if (tables, size) in BASE_ROUNDS:
        cycle, still, text = BASE_ROUNDS[tables, size]
        rows = [[int(slot) for slot in table.split(",")] for table in text.split()]
        bases = [rows[first : first + tables] for first in range(0, len(rows), tables)]
        return develop(bases, cycle, still)
    field = finite_field(tables)
    return _from_field(field, size) if field else []


def turned(slot: int, turns: int, cycle: int, still: int) -> int:
    """The first `still` slots stay put; the others go round in circles of `cycle`."""
    if slot < still:
        return slot
    position = (slot - still) % cycle
    return slot - position + (position + turns) % cycle


def develop(bases: list[Round], cycle: int, still: int) -> list[Round]:
    """Every turn of each base round."""
    return [
        [[turned(slot, turns, cycle, still) for slot in table] for table in base]
        for base in bases
        for turns in range(cycle)
    ]


def _from_field(field: Field, size: int) -> list[Round]:
    """Teams of one player a table; each round shifts each team by its own amount.

    Two players meet when their teams' shifts differ by a given amount. Shifts that are linear in
    the round do so once. With more teams than tables the rest need squares, which do so twice.
    """
    tables = range(len(field.sums))
    teams = [[team * len(tables) + t for t in tables] for team in range(size)]
    shifts = [[_shift(field, team, r) for team in range(size)] for r in tables]
    rounds = [
        [[teams[team][field.sums[t][by]] for team, by in enumerate(shift)] for t in tables]
        for shift in shifts
    ]
    # Team-mates have not met yet, and can if a team is exactly a table.
    return [*rounds, teams] if size == len(tables) else rounds


def _shift(field: Field, team: int, r: int) -> int:
    """The polynomial a*r + b*r**2 + ... whose coefficients are the digits of `team`."""
    if not team:
        return 0
    higher, digit = divmod(team, len(field.sums))
    return field.products[r][field.sums[digit][_shift(field, higher, r)]]
