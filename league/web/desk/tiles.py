"""The desk's tables, as plain values, so that one that a result leaves alone is drawn once."""

from typing import NamedTuple

from league.db.models import Round, Table
from league.web.room.watching import Progress, progress_at
from league.web.widgets.status import Status, status_of


class Tile(NamedTuple):
    id: int
    number: int
    status: Status
    people: tuple[tuple[str, bool], ...]  # each with whether they won, by place once that is known
    progress: Progress | None
    is_missing: bool
    is_featured: bool
    has_submissions: bool
    counted_version: int | None
    is_checked: bool

    @classmethod
    def of(cls, table: Table) -> "Tile":
        names, result = table.names, table.result
        placed = sorted(result.placings, key=lambda each: each.place) if result else ()
        people = [(names[each.seat - 1], each.won) for each in placed]
        return cls(
            table.id,
            table.number,
            status_of(table, for_staff=True),
            tuple(people or [(name, False) for name in names]),
            progress_at(table),
            table.is_missing,
            table.featured,
            bool(table.open_submissions),
            result.version if result else None,
            bool(result and result.checked),
        )


def tiles_of(latest: Round) -> list[tuple[Round, Tile]]:
    """Those of any round that need something come first."""
    unsettled = latest.event.missing_tables + latest.event.disputed_tables
    tables = dict.fromkeys(sorted(unsettled, key=lambda table: table.number) + latest.tables)
    return [(table.round, Tile.of(table)) for table in tables]
