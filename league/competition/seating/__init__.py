"""Who sits where: Swiss rounds, rotations and draws. The method is in docs/seating.md.

A player is any hashable, sortable value. A seating is a list of tables, each a list of players in
seat order, and the first seat starts the game. The same arguments always give the same seating.
"""

from .draws import seat_at_random, seat_by_rating
from .errors import SeatingError
from .review import Compromises, Rematch, compromises
from .rotation import plan_rotation
from .sizes import TableLimits, forced_rematches, suited_size, table_sizes
from .swiss import seat_round

__all__ = [
    "Compromises",
    "Rematch",
    "SeatingError",
    "TableLimits",
    "compromises",
    "forced_rematches",
    "plan_rotation",
    "seat_at_random",
    "seat_by_rating",
    "seat_round",
    "suited_size",
    "table_sizes",
]
