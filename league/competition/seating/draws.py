"""Rounds drawn without regard to points."""

from collections.abc import Iterable, Mapping

from .kinds import History, Player, Score, Seating
from .sizes import USUAL_LIMITS, TableLimits
from .swiss import seat_round


def seat_by_rating(
    ratings: Mapping[Player, Score],
    *,
    table_size: int = 5,
    seed: int = 0,
    limits: TableLimits = USUAL_LIMITS,
    tables: int | None = None,
    apart: Iterable[tuple[Player, Player]] = (),
    pinned: Mapping[Player, int] | None = None,
) -> Seating[Player]:
    return seat_round(
        dict.fromkeys(ratings, 0),
        [],
        table_size=table_size,
        seed=seed,
        limits=limits,
        tables=tables,
        apart=apart,
        pinned=pinned,
    )


def seat_at_random(
    players: Iterable[Player],
    history: History[Player],
    *,
    table_size: int = 5,
    seed: int = 0,
    limits: TableLimits = USUAL_LIMITS,
    tables: int | None = None,
    apart: Iterable[tuple[Player, Player]] = (),
    pinned: Mapping[Player, int] | None = None,
) -> Seating[Player]:
    return seat_round(
        dict.fromkeys(players, 0),
        history,
        table_size=table_size,
        seed=seed,
        limits=limits,
        tables=tables,
        apart=apart,
        pinned=pinned,
    )
