"""A result in words, whether it came as a sheet or as places alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from league.db.models import Sheet, Submission, Table
from league.web.sheets.reading import Reading, names_in
from league.wording.formats import number, ordinal


class Placed(NamedTuple):
    place: int
    name: str
    score: int | None


@dataclass(frozen=True)
class Claim:
    placed: list[Placed]  # the best first
    reading: Reading | None  # None without a sheet
    earlier_seats: list[str] | None = None  # the sender's, if other people would now be credited

    @classmethod
    def sent(cls, table: Table, submission: Submission) -> "Claim":
        """With the names that its sender saw."""
        seen, now = submission.seated, table.player_ids
        names = table.names if seen == now else names_in(table.round.event, seen)
        if submission.reported:
            same_people = sorted(seen) == sorted(now)
            return cls(_placed(names, submission.reported), None, None if same_people else names)
        reading = Reading.of(submission.content, names)
        placed = _placed(names, [(r.place, r.score) for r in reading.results])
        return cls(placed, reading, None if seen == now else names)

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
