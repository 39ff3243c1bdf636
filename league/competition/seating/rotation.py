"""Every round of an event, planned ahead."""

from collections.abc import Iterable, Mapping

from .kinds import Player, Seating
from .sizes import USUAL_LIMITS, TableLimits
from .swiss import seat_round


def plan_rotation(
    players: Iterable[Player],
    rounds: int,
    *,
    table_size: int = 5,
    seed: int = 0,
    limits: TableLimits = USUAL_LIMITS,
    tables: int | None = None,
    apart: Iterable[tuple[Player, Player]] = (),
    pinned: Mapping[Player, int] | None = None,
) -> list[Seating[Player]]:
    points, apart = dict.fromkeys(players, 0), list(apart)
    plan: list[Seating[Player]] = []
    for _ in range(rounds):
        plan.append(
            seat_round(
                points,
                plan,
                table_size=table_size,
                seed=seed,
                limits=limits,
                tables=tables,
                apart=apart,
                pinned=pinned,
            )
        )
    return plan
