"""How a cut comes down to one table."""

from fractions import Fraction

_ROOMY, _CRAMPED = 6, 3  # a table of the cut stays between these, unless its size says otherwise


def tables_for(players: int, size: int) -> int:
    """At least two, with the mean nearest to `size`. Of two equally near, the smaller tables.

    >>> tables_for(16, 4), tables_for(16, 5), tables_for(11, 3)
    (4, 3, 3)
    """
    fewest = max(2, -(-players // max(size, _ROOMY)))
    most = max(fewest, players // min(size, _CRAMPED))
    return min(range(most, fewest - 1, -1), key=lambda n: abs(Fraction(players, n) - size))


def ladder(cut: int, size: int) -> list[tuple[int, int]]:
    """The players and tables of each stage before the final. Every table's winner goes through.

    A stage keeps about half of its players, or fewer if that saves a stage.

    >>> ladder(16, 4), ladder(36, 4)
    ([(16, 4)], [(36, 9), (16, 4)])
    """
    stages = [(cut, tables := tables_for(cut, size))]
    while tables > size:
        within_reach = size
        while within_reach * size < tables:
            within_reach *= size
        tables = min(-(-tables // 2), within_reach)
        stages.append((tables * size, tables))
    return stages
