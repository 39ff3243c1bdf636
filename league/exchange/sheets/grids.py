"""Line-by-line scoresheets kept in a spreadsheet, put into the JSON notation.

Above its headings, a sheet has a row for its players and one for each option. What cannot be read
is passed on as it is, for the judge to name.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from league.exchange.cells import values
from league.exchange.cells.body import Body
from league.exchange.cells.grid import Grid, Row, read_grids
from league.exchange.cells.headings import field_of
from league.exchange.refusal import BadValue, FileRefused
from league.names.spelling import name_key, words_of
from league.wording import _

_OPTIONS = {
    "last_chance": "lastchance dernierechance",
    "time_called": "timecalled timewascalled tempsecoule",
    "edition": "edition",
    "advanced": "advanced avance",
    "bonus_on_miss": "bonusonmiss",
    "scoring": "scoring decompte",
    "schedule": "schedule cardsineachdeal",
}
_RESULTS = {
    "won": "won win w success yes flower flowers gagne g reussi oui fleur fleurs",
    "lost": "lost loss l fail failed no skull perdu p rate non crane",
    "left": "left leaves parti partie depart",
}
_BOXES = {
    "bid": "bids",
    "tricks": "tricks",
    "bonus": "bonus",
    "extra": "extra",
    "cannonball": "cannonball",
}


def sheets_in_grids(content: bytes, seated: Sequence[str] = ()) -> list[dict[str, Any]]:
    """One for each row of headings. `seated` stands in for a missing row of players."""
    sheets = [_sheet(body, seated) for grid in read_grids(content) for body in _bodies(grid)]
    if not sheets:
        raise FileRefused(
            _(
                "This is not a scoresheet: it needs the headings challenger and result, "
                "or deal, player, bid and tricks."
            )
        )
    return sheets


def _bodies(grid: Grid) -> Iterator[Body]:
    """Settings belong to the headings below them."""
    above: list[Row] = []
    block: list[Row] = []
    start = 0
    for row in _with_names_over_columns(grid.rows):
        if _game_of(Body(Grid("", [row]), 0)):
            if block:
                yield Body(Grid(grid.name, block), start)
            block, start, above = [*above, row], len(above), []
        elif _setting(row):
            above.append(row)
        elif block:
            block.append(row)
    if block:  # “Time was called” is often written last
        yield Body(Grid(grid.name, above + block), start + len(above))


def _with_names_over_columns(rows: list[Row]) -> list[Row]:
    """A paper pad has each name over its own Bid and Tricks. This makes the two rows one."""
    joined: list[Row] = []
    for row in rows:
        if joined and list(map(field_of, row.cells)).count("bid") > 1:
            over, name, cells = joined.pop(), "", []
            for column, heading in enumerate(row.cells):
                name = over.at(column) or name
                cells.append(f"{name} {heading}" if _box(heading) else heading or over.at(column))
            row = row._replace(cells=cells)
        joined.append(row)
    return joined


def _box(heading: str) -> str | None:
    field = field_of(heading)
    return "tricks" if field == "winner" else field if field in _BOXES else None  # “Won”


def _game_of(body: Body) -> str | None:
    if "result" in body.columns and {"challenger", "name"} & set(body.columns):
        return "skull"
    a_row_a_hand = body.name_columns and {"bid", "tricks"} <= set(map(_box, body.headings.cells))
    return "skull_king" if a_row_a_hand or len(_pad_columns(body)) > 3 else None


def _setting(row: Row) -> str | None:
    label = next(filter(None, row.cells))
    return "players" if field_of(label) == "players" else _meaning(label, _OPTIONS)


def _meaning(text: str, vocabulary: dict[str, str]) -> str | None:
    word = "".join(words_of(text))
    return next((meaning for meaning, words in vocabulary.items() if word in words.split()), None)


def _sheet(body: Body, seated: Sequence[str]) -> dict[str, Any]:
    above = body.grid.rows[: body.start]
    given = {_setting(row) or "": list(filter(None, row.cells))[1:] for row in above}
    players, game = given.pop("players", None) or list(seated), _game_of(body)
    options = {name: _option(name, cells) for name, cells in given.items() if cells}
    if game == "skull":
        if not players:
            message = _(
                "%(where)s: above these headings, add a row that starts with “Players” and "
                "names everyone at the table.",
                where=body.headings,
            )
            raise FileRefused(message)
        lines = [line for row in body.rows() if (line := _challenge(body, row, players))]
    else:
        players, lines = _deals(body, players)
    time_called = options.pop("time_called", False)
    return {
        "game": game,
        "options": options,
        "players": players,
        "lines": lines,
        "time_called": time_called,
    }


def _option(name: str, cells: list[str]) -> Any:
    if name == "schedule":
        return [_number(word) for word in words_of(" ".join(cells))]
    if name in ("edition", "scoring"):
        return name_key(cells[0]).removesuffix(".0")
    return cells[0] if (flag := values.yes_or_no(cells[0])) is None else flag


def _challenge(body: Body, row: Row, players: Sequence[str]) -> dict[str, Any]:
    who = _player(body.cell(row, "challenger") or body.cell(row, "name"), players)
    result = _meaning(body.cell(row, "result"), _RESULTS) or body.cell(row, "result")
    if result == "left" and who:
        return {"left": who}
    skull = body.cell(row, "skull")
    line = {
        "challenger": who,
        "bid": _number(body.cell(row, "bid")),
        "result": result,
        "skull": who if name_key(skull) in ("own", "self", "soi") else _player(skull, players),
    }
    return {name: value for name, value in line.items() if value not in ("", "-", None)}


def _player(cell: str, players: Sequence[str]) -> str:
    """By name, or by seat number."""
    by_seat = dict(enumerate(players, 1)).get(values.whole(cell) or 0, cell)
    return next((name for name in players if name_key(name) == name_key(cell)), by_seat)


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
        name = _player(boxes[0][0], players)
        if not deals or pad or label not in ("", last_label) or name in deals[-1][1]:
            deals.append((body.cell(row, "cards") or label or str(len(deals) + 1), {}))
        last_label = label or last_label
        for name, field, cell in boxes:
            if (player := _player(name, players)) not in players:
                players = [*players, player]
            deals[-1][1].setdefault(player, {})[field] = cell
    lines = [_deal(cards, [hands.get(player, {}) for player in players]) for cards, hands in deals]
    while lines and list(lines[-1]) == ["cards"]:
        lines.pop()
    return players, lines


def _deal(cards: str, hands: list[dict[str, str]]) -> dict[str, Any]:
    line: dict[str, Any] = {"cards": _number(cards)}
    for field, name in _BOXES.items():
        cells = [hand.get(field, "") for hand in hands]
        if any(cells):
            line[name] = list(map(_tick if field == "cannonball" else _number, cells))
    return line


def _number(cell: str) -> int | str | None:
    number = values.whole(cell)
    return cell[:20] or None if number is None else number


def _tick(cell: str) -> bool | str:
    with suppress(BadValue):
        return values.flag(cell)
    return cell[:20]
