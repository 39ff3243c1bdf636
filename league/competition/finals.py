"""Who plays each stage of the finals, and how these reorder the standings."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from league.competition.format import FINAL_STAGES, Stage, Tier
from league.competition.ladder import tables_for
from league.competition.standings import FinalsTieBreak, Standing

SEMI_FINALS = 2


def seeding(qualifying: Sequence[Standing], lots: Mapping[int, int]) -> list[int]:
    """The qualifiers, best first. The lower lot goes ahead between those who share a rank."""
    ranked = [(row.rank, lots[row.player], row.player) for row in qualifying if row.rank]
    return [player for *_, player in sorted(ranked)]


def after_stage(seeded: Sequence[int], places: Mapping[int, int]) -> list[int]:
    """Those who played the stage, by place and then by seeding; then everyone else."""
    played = sorted((player for player in seeded if player in places), key=places.__getitem__)
    return played + [player for player in seeded if player not in places]


def seat_tier(
    tier: Tier, in_line: Sequence[int], seeded: Sequence[int], size: int
) -> list[list[int]]:
    """A snake through those first in line. The best qualifier at each table starts."""
    through = in_line[: tier.players]
    tables: list[list[int]] = [[] for _ in range(min(tier.tables, tables_for(len(through), size)))]
    snake = [*tables, *reversed(tables)]
    for at, player in enumerate(through):
        snake[at % len(snake)].append(player)
    order = {player: at for at, player in enumerate(seeded)}
    return [sorted(table, key=order.__getitem__) for table in tables]


def line_up(
    stage: Stage,
    seeded: Sequence[int],
    semi_places: Mapping[int, int],
    absent: Collection[int],
    size: int,
) -> list[list[int]]:
    """The usual two semi-finals, or their final. Absentees are passed over.

    >>> line_up(Stage.SEMI, range(1, 11), {}, absent={3}, size=4)
    [[1, 5, 6, 9], [2, 4, 7, 8]]
    """
    tables, places = (1, semi_places) if stage is Stage.FINAL else (SEMI_FINALS, {})
    in_line = [player for player in after_stage(seeded, places) if player not in absent]
    return seat_tier(Tier(stage, tables * size, tables), in_line, seeded, size)


def with_finals(
    qualifying: Sequence[Standing],
    seeded: Sequence[int],
    places: Mapping[Stage, Mapping[int, int]],
) -> list[Standing]:
    """Finalists take the top ranks, then each earlier stage's players, with no ties."""
    rows = {row.player: row for row in qualifying}
    ranked: list[Standing] = []
    for stage in reversed(FINAL_STAGES):
        played = places.get(stage, {})
        order = [rows.pop(p) for p in after_stage(seeded, played) if p in played and p in rows]
        for row, below in zip_longest(order, order[1:]):
            why = None
            if below and played[row.player] == played[below.player]:
                why = FinalsTieBreak.LOT if row.rank == below.rank else FinalsTieBreak.QUALIFYING
            ranked.append(replace(row, rank=len(ranked) + 1, ahead_on=why, reached=stage))
    for old_rank, level in groupby(rows.values(), lambda row: row.rank):
        rank = old_rank and len(ranked) + 1
        ranked += [replace(row, rank=rank) for row in level]
    return ranked
