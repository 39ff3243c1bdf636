"""A Skull King pad in a spreadsheet: a row a hand, or a row a deal."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar

from league.exchange.cells import values
from league.exchange.cells.body import Body
from league.exchange.cells.grid import Row
from league.exchange.cells.headings import field_of, is_total
from league.exchange.choices import IGNORE
from league.exchange.refusal import BadValue
from league.exchange.sheets.layout import PadDeal, SheetLayout, number_in, player_in
from league.exchange.writing import Cell
from league.games import Json
from league.games.skull_king import imported_pads as pads
from league.names.spelling import name_key, words_of
from league.wording import N_
from skull_engine.skull_king import Options, Scoring, read_options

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
        "expansion": "expansion extension",
        "bonus_on_miss": "bonusonmiss",
        "scoring": "scoring decompte",
        "schedule": "schedule cardsineachdeal",
    }

    boxes: ClassVar = {
        "bid": N_("Bid"),
        "tricks": N_("Tricks"),
        "bonus": N_("Bonus"),
        "extra": N_("Loot"),
        "cannonball": N_("Cannonball"),
    }

    def recognises(self, body: Body) -> bool:
        return bool((body.name_columns and self.hand_columns(body)) or self.pad_columns(body))

    def hand_columns(self, body: Body) -> dict[int, str]:
        boxes = {at: box for at, field in enumerate(body.fields) if (box := _as_box(field))}
        if "tricks" in body.columns:  # “Won” is then not the tricks
            boxes = {at: box for at, box in boxes.items() if body.fields[at] == box}
        return boxes if {"bid", "tricks"} <= set(boxes.values()) else {}

    def pad_columns(self, body: Body) -> dict[int, tuple[str, str]]:
        columns = _pad_columns(body, with_scores=True)
        return columns if len(_pad_columns(body)) > 3 else {}

    def sheets_from(self, deals: Sequence[PadDeal], seats: int, stated: Json) -> Iterator[Json]:
        return pads.sheets([_deal(deal.label, deal.hands) for deal in deals], deals, seats, stated)

    def oddness(self, deals: Sequence[PadDeal]) -> float:
        return pads.oddness(deals)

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
                        f"{name} {heading}"
                        if _box(heading) or field_of(heading) == "score" or is_total(heading)
                        else heading or over.at(column)
                    )
                row = row._replace(cells=cells)
            joined.append(row)
        return joined


SPREADSHEET = SkullKingLayout()


def _box(heading: str) -> str | None:
    return _as_box(field_of(heading))


def _as_box(field: str | None) -> str | None:
    return "tricks" if field == "winner" else field if field in _BOXES else None


def _pad_columns(body: Body, *, with_scores: bool = False) -> dict[int, tuple[str, str]]:
    """For headings such as “Ana bid” or `plis_Ana`: whose column it is, and which."""
    columns = {}
    for column, heading in enumerate([] if body.name_columns else body.headings.cells):
        spaced, told = heading.replace("_", " "), body.given.get(column)
        for name, _space, word in spaced.rpartition(" "), spaced.partition(" ")[::-1]:
            is_score = with_scores and (field_of(word) == "score" or is_total(word))
            box = _as_box(told or field_of(word)) or (
                "score" if is_score and told != IGNORE else None
            )
            if box and name and not field_of(heading) and (told is None or column not in columns):
                columns[column] = name.strip(" :-"), box
    names = {name for name, box in columns.values() if box != "score"}
    return {at: found for at, found in columns.items() if found[0] in names}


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
            deals.append((body.cell(row, "cards") or _cards_in(label or str(len(deals) + 1)), {}))
        last_label = label or last_label
        for name, field, cell in boxes:
            if (player := player_in(name, players)) not in players:
                players = [*players, player]
            deals[-1][1].setdefault(player, {})[field] = cell
    lines = [_deal(cards, [hands.get(player, {}) for player in players]) for cards, hands in deals]
    while lines and list(lines[-1]) == ["cards"]:
        lines.pop()
    return players, lines


def _cards_in(deal: str) -> str:
    """By its number alone. A deciding deal has as many as the last."""
    number = values.whole(deal)
    return deal if number is None else str(min(number, max(Options().schedule)))


def _deal(cards: str, hands: Sequence[Mapping[str, str]]) -> dict[str, Any]:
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
