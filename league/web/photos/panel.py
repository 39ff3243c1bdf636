"""What an entry page shows of its table's photo."""

from dataclasses import dataclass
from typing import NamedTuple

from league.db.models import Photo, Table
from league.games import GAMES
from league.games.merging import same
from league.photos.layout import GRID_BOTTOM, WIDTH, Box, Layout, layout_of
from league.photos.reading import STRUCK, UNUSED, Doubt
from league.services.photos.labels import has_other_seats, label_of, seats_as_printed
from league.services.photos.receiving import can_come_off, lines_of
from league.services.sheets import working
from league.web.games.reading import JudgedSheet, nameless, names_in
from league.wording import _
from league.wording.photos import describe_choices, describe_doubt

_AROUND_A_DOUBT = 9  # millimetres, to show where a stroke comes from


class Strip(NamedTuple):
    """One row of the paper."""

    view: str  # as an SVG viewBox
    line: int | None
    words: str
    unclear: bool


class Question(NamedTuple):
    number: int
    doubt: Doubt
    words: str
    view: str
    frame: str  # around the boxes in question, as an SVG path
    choices: dict[str, str]
    chosen: str | None


@dataclass(frozen=True)
class Panel:
    table: Table
    photo: Photo

    @classmethod
    def of(cls, table: Table) -> "Panel | None":
        """With the latest photo that says something, unless its result has been corrected."""
        offered = table.photos_with(table.accepted) if table.accepted else table.photos
        current = [photo for photo in table.photos if photo.on_sheet or photo in offered]
        current = [photo for photo in current if photo.reading.rows] or current
        return cls(table, current[-1]) if current else None

    @property
    def on_sheet(self) -> "Panel | None":
        """Of the photo that the lines came from, whose doubts are asked even under a later one."""
        photo = self.table.photo_on_sheet
        return Panel(self.table, photo) if photo else None

    @property
    def removable(self) -> list[Photo]:
        return [photo for photo in self.table.photos if can_come_off(self.table, photo)]

    @property
    def layout(self) -> Layout:
        return layout_of(self.photo.reading.label.game, self.photo.reading.label.seats)

    @property
    def extent(self) -> dict[str, float]:
        top = self.layout.top
        return {"y": top, "width": WIDTH, "height": GRID_BOTTOM - top}

    @property
    def pages(self) -> list[Photo]:
        """Of a handwritten sheet: the latest photo of each."""
        latest = {photo.reading.label.page: photo for photo in self.table.photos}
        return [latest[page] for page in sorted(latest)]

    @property
    def agrees(self) -> bool:
        return same(lines_of(self.table, self.photo), working.current(self.table))

    @property
    def is_for_other_seats(self) -> bool:
        return has_other_seats(self.table, self.photo.reading.label)

    @property
    def printed_names(self) -> list[str]:
        """Empty if the seats have changed past telling."""
        if not self.is_for_other_seats:
            return self.table.names
        players = seats_as_printed(self.table, self.photo.reading.label)
        return names_in(self.table.round.event, players or [])

    @property
    def names(self) -> list[str]:
        return self.printed_names or nameless(self.photo.reading.label.seats)

    @property
    def warnings(self) -> list[str]:
        label, event, found = self.photo.reading.label, self.table.round.event, []
        if self.is_for_other_seats:
            found.append(
                _(
                    "The seats at this table have changed since this sheet was printed. "
                    "Check its names "
                    "against the seats here before you use it."
                )
            )
        if label.flags != label_of(self.table).flags:
            found.append(
                _(
                    "This sheet was printed for other options of %(game)s. The event’s own apply.",
                    game=GAMES[event.game].name,
                )
            )
        return found

    @property
    def strips(self) -> list[Strip]:
        """Down to the first row after the game, so that nothing seems to be cut off."""
        reading, height = self.photo.reading, self.layout.pitch[1]
        sentences = JudgedSheet.of(lines_of(self.table, self.photo), self.names).sentences
        lines = {row: number for number, row in enumerate(reading.rows, 1)}
        unclear, strips = {doubt.row for doubt in reading.open_doubts}, []
        used = [row for row in (*reading.ticks, *unclear) if row < reading.first_unused]
        for boxes in self.layout.rows[: max(used, default=0) + 1]:
            row, top = boxes[0].row, boxes[0].y - height / 2
            struck = _("Struck through") if STRUCK in reading.ticks.get(row, {}) else ""
            words = sentences[lines[row] - 1] if row in lines else struck
            strips.append(Strip(f"0 {top} {WIDTH} {height}", lines.get(row), words, row in unclear))
        return strips

    @property
    def questions(self) -> list[Question]:
        """Settled ones stay, so that nothing moves under a finger, and a tap can be undone."""
        reading = self.photo.reading
        doubts = enumerate(reading.doubts if self.photo.on_sheet else ())
        return [self._question(*each) for each in doubts if reading.matters(each[1])]

    def _question(self, number: int, doubt: Doubt) -> Question:
        reading, row = self.photo.reading, doubt.row
        boxes = self.layout.boxes_of(row, doubt.field) or self.layout.boxes_of(row)
        if doubt.field == UNUSED:
            boxes = self.layout.boxes[self.layout.boxes.index(boxes[0]) : -1]
        left, top, width, height = _around(boxes, 3.8)
        answer = reading.ticks.get(row, {}).get(doubt.field, "")
        return Question(
            number,
            doubt,
            describe_doubt(reading, doubt),
            " ".join(map(str, _around(boxes, _AROUND_A_DOUBT))),
            f"M{left} {top}h{width}v{height}h-{width}z",
            describe_choices(reading, doubt, self.names),
            answer if doubt.settled else None,
        )


def _around(boxes: list[Box], margin: float) -> tuple[float, float, float, float]:
    first, last = boxes[0], boxes[-1]
    width, height = last.x - first.x, last.y - first.y
    return first.x - margin, first.y - margin, width + 2 * margin, height + 2 * margin
