"""A Skull King pad in a spreadsheet: a row a hand, or a row a deal."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar

from league.exchange.cells import values
from league.exchange.cells.body import Body
from league.exchange.cells.grid import Row
from league.exchange.cells.headings import field_of
from league.exchange.refusal import BadValue
from league.exchange.sheets.layout import SheetLayout, number_in, player_in
from league.exchange.writing import Cell
from league.games import Json
from league.names.spelling import name_key, words_of
from league.wording import N_
from skull_engine.skull_king import Scoring, read_options

_BOXES = {
    "bid": "bids",
    "tricks": "tricks",
    "bonus": "bonus",
    "extra": "extra",
    "cannonball": "cannonball",
}


class SkullKingLayout(SheetLayout):
    needs = N_("deal, player, bid and tricks")
    options: ClassVar = {
        "edition": "edition",
        "advanced": "advanced avance",
        "bonus_on_miss": "bonusonmiss",
        "scoring": "scoring decompte",
        "schedule": "schedule cardsineachdeal",
    }

    def recognises(self, body: Body) -> bool:
        a_row_a_hand = body.name_columns and {"bid", "tricks"} <= set(
            map(_box, body.headings.cells)
        )
        return bool(a_row_a_hand) or len(_pad_columns(body)) > 3

    def read(self, body: Body, players: list[str]) -> tuple[list[str], list[dict[str, Any]]]:
        return _deals(body, players)

    def blank_rows(self, options: Json, names: Sequence[str]) -> list[Sequence[Cell]]:
        read = read_options({"options": options})
        headings = ["Deal", "Cards", "Player", "Bid", "Tricks", "Bonus"]
        headings += ["Loot"] * read.advanced + ["Cannonball"] * (read.scoring is Scoring.RASCAL)
        deals = enumerate(read.cards_by_deal(len(names)), 1)
        return [headings, *((deal, cards, name) for deal, cards in deals for name in names)]

    def option(self, name: str, cells: list[str]) -> Any:
        if name == "schedule":
            return [number_in(word) for word in words_of(" ".join(cells))]
        if name in ("edition", "scoring"):
            return name_key(cells[0]).removesuffix(".0")
        return super().option(name, cells)

    def with_headings_joined(self, rows: list[Row]) -> list[Row]:
        """A paper pad has each name over its own Bid and Tricks. This makes the two rows one."""
        joined: list[Row] = []
        for row in rows:
            if joined and list(map(field_of, row.cells)).count("bid") > 1:
                over, name, cells = joined.pop(), "", []
                for column, heading in enumerate(row.cells):
                    name = over.at(column) or name
                    cells.append(
                        f"{name} {heading}" if _box(heading) else heading or over.at(column)
                    )
                row = row._replace(cells=cells)
            joined.append(row)
        return joined


SPREADSHEET = SkullKingLayout()


def _box(heading: str) -> str | None:
    field = field_of(heading)
    return "tricks" if field == "winner" else field if field in _BOXES else None


def _pad_columns(body: Body) -> dict[int, tuple[str, str]]:
    """For headings such as “Ana bid” or “Plis Ana”: whose column it is, and which."""
    columns = {}
    for column, heading in enumerate(body.headings.cells):
        for name, _space, box in heading.rpartition(" "), heading.partition(" ")[::-1]:
            if (field := _box(box)) and not (body.fields[column] or body.name_columns):
                columns[column] = name.strip(" :-"), field
    return columns


def _deals(body: Body, players: list[str]) -> tuple[list[str], list[dict[str, Any]]]:
    pad, deals = _pad_columns(body), list[tuple[str, dict[str, dict[str, str]]]]()
    own = {at: box for at, heading in enumerate(body.headings.cells) if (box := _box(heading))}
    last_label = None
    for row in body.rows():
        label = body.cell(row, "deal") or body.cell(row, "round") or body.cell(row, "cards")
        label = str(values.labelled(label) or label)
        boxes = [(name, field, row.at(column)) for column, (name, field) in pad.items()]
        boxes = boxes or [
            (" ".join(map(row.at, body.name_columns)), box, row.at(at)) for at, box in own.items()
        ]
        name = player_in(boxes[0][0], players)
        if not deals or pad or label not in ("", last_label) or name in deals[-1][1]:
            deals.append((body.cell(row, "cards") or label or str(len(deals) + 1), {}))
        last_label = label or last_label
        for name, field, cell in boxes:
            if (player := player_in(name, players)) not in players:
                players = [*players, player]
            deals[-1][1].setdefault(player, {})[field] = cell
    lines = [_deal(cards, [hands.get(player, {}) for player in players]) for cards, hands in deals]
    while lines and list(lines[-1]) == ["cards"]:
        lines.pop()
    return players, lines


def _deal(cards: str, hands: list[dict[str, str]]) -> dict[str, Any]:
    line: dict[str, Any] = {"cards": number_in(cards)}
    for field, name in _BOXES.items():
        cells = [hand.get(field, "") for hand in hands]
        if any(cells):
            line[name] = list(map(_tick if field == "cannonball" else number_in, cells))
    return line


def _tick(cell: str) -> bool | str:
    with suppress(BadValue):
        return values.flag(cell)
    return cell[:20]
