"""Stores versions of tables' results. Handing in and importing both write through here."""

from collections.abc import Sequence
from typing import NamedTuple

from league.db.bulk import insert_for_ids, insert_rows
from league.db.models import Placing, Sheet
from league.games import Json, SeatResult
from league.services.work import Work
from skull_engine import Ending


class NewVersion(NamedTuple):
    table_id: int
    player_ids: Sequence[int]
    results: Sequence[SeatResult]
    content: Json
    ending: Ending | None = None  # None if the rules did not check it
    number: int = 1
    reason: str = ""


def store_accepted(work: Work, versions: Sequence[NewVersion]) -> None:
    sheets = [
        {
            "table_id": version.table_id,
            "version": version.number,
            "accepted": True,
            "content": dict(version.content),
            "ending": version.ending,
            "reason": version.reason,
            "staff_id": work.staff_id,
            "player_id": work.player_id,
            "handed_in_at": work.now,
        }
        for version in versions
    ]
    placings = [
        {"sheet_id": sheet_id, "seat": seat, "player_id": player, **result._asdict()}
        for sheet_id, new in zip(insert_for_ids(work.session, Sheet, sheets), versions, strict=True)
        for seat, (player, result) in enumerate(zip(new.player_ids, new.results, strict=True), 1)
    ]
    insert_rows(work.session, Placing, placings)
