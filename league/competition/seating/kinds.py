"""The types that the package shares."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any, Protocol, TypeAlias, TypeVar


class Sortable(Hashable, Protocol):
    def __lt__(self, other: Any, /) -> bool: ...


Player = TypeVar("Player", bound=Sortable)
Score: TypeAlias = int | float | Fraction
Seating: TypeAlias = list[list[Player]]
History: TypeAlias = Sequence[Sequence[Sequence[Player]]]

# Inside the package the players are numbered from 0, and the order of tables and seats is free.
Table: TypeAlias = list[int]
Round: TypeAlias = list[Table]
