"""A result in words, whether it came as a sheet or as places alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from league.db.models import Sheet, Submission, Table
from league.web.sheets.reading import Reading
from league.wording.formats import number, ordinal


class Placed(NamedTuple):
    place: int
    name: str
    score: int | None


@dataclass(frozen=True)
class Claim:
    placed: list[Placed]  # the best first
    reading: Reading | None  # None without a sheet

    @classmethod
    def sent(cls, table: Table, submission: Submission) -> "Claim":
        if submission.reported:
            names = [table.round.event.names.get(player, "?") for player in submission.seated]
            return cls(_placed(names, submission.reported), None)
        reading = Reading.at(table, submission.content)
        return cls(_placed(table.names, [(r.place, r.score) for r in reading.results]), reading)

    @classmethod
    def accepted(cls, table: Table, sheet: Sheet) -> "Claim":
        placed = _placed(
            table.names, [(placing.place, placing.score) for placing in sheet.placings]
        )
        return cls(placed, Reading.of_version(sheet) if sheet.checked else None)

    @property
    def sentences(self) -> list[str]:
        """Its lines and then its places, to compare with another's."""
        places = [
            f"{ordinal(place)} {name}" + ("" if score is None else f" ({number(score)})")
            for place, name, score in self.placed
        ]
        return (self.reading.sentences if self.reading else []) + places


def _placed(names: Sequence[str], seats: Iterable[Sequence[Any]]) -> list[Placed]:
    rows = [Placed(place, name, score) for name, (place, score) in zip(names, seats, strict=False)]
    return sorted(rows, key=lambda row: row.place)
