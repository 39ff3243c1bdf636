"""Skull King sheets to and from their JSON notation."""

from dataclasses import asdict
from enum import StrEnum
from typing import Any, TypeVar

from skull_engine import notation
from skull_engine.notation import Json
from skull_engine.skull_king.sheet import (
    FULL_SCHEDULE,
    Deal,
    Edition,
    Hand,
    Options,
    Scoring,
    Sheet,
)
from skull_engine.verdict import Player, Unreadable, UnreadableSheet

_Choice = TypeVar("_Choice", bound=StrEnum)
_COLUMNS = ("bids", "tricks", "bonus", "extra", "cannonball")  # in the order of a Hand's fields
_MOST_DEALS = 20


def read_sheet(data: Json) -> Sheet:
    """Raises `UnreadableSheet` if there is no sheet. A bad line is left for the judge to find."""
    options, players = read_options(data), notation.read_players(data)
    lines = tuple(_read_deal(line, players) for line in notation.read_lines(data))
    return Sheet(players, lines, options, notation.read_flag(data, "time_called"))


def read_options(sheet: Json) -> Options:
    given = notation.read_options(sheet, known=tuple(asdict(Options())))
    options = Options(
        edition=_read_choice(given, "edition", Edition.ORIGINAL),
        advanced=notation.read_flag(given, "advanced"),
        bonus_on_miss=notation.read_flag(given, "bonus_on_miss"),
        scoring=_read_choice(given, "scoring", Scoring.CLASSIC),
        schedule=_read_schedule(given.get("schedule")),
        expansion=notation.read_flag(given, "expansion"),
    )
    for name in Edition.OF_2021.options:
        if name not in options.edition.options and getattr(options, name) != getattr(Options, name):
            raise UnreadableSheet("option_of_2021", option=name, edition=options.edition.value)
    return options


def write_sheet(sheet: Sheet) -> dict[str, Any]:
    return {
        "game": "skull_king",
        "options": asdict(sheet.options) | {"schedule": list(sheet.options.schedule)},
        "players": list(sheet.players),
        "lines": [_write_deal(deal) if isinstance(deal, Deal) else {} for deal in sheet.lines],
        "time_called": sheet.time_called,
    }


def _read_choice(given: Json, name: str, default: _Choice) -> _Choice:
    try:
        return default if given.get(name) is None else type(default)(str(given[name]))
    except ValueError:
        raise UnreadableSheet("bad_option", option=name, value=given[name]) from None


def _read_schedule(value: object) -> tuple[int, ...]:
    if value is None:
        return FULL_SCHEDULE
    cards = [notation.whole(each) or 0 for each in value] if isinstance(value, list) else []
    if not 1 <= len(cards) <= _MOST_DEALS or not set(cards) <= set(FULL_SCHEDULE):
        raise UnreadableSheet("bad_schedule", most=_MOST_DEALS)
    return tuple(cards)


def _read_deal(data: Any, players: tuple[Player, ...]) -> Deal | Unreadable:
    if unreadable := notation.misshapen(data, ("cards", *_COLUMNS)):
        return unreadable
    if (cards := notation.whole(data.get("cards"))) is None:
        return Unreadable("no_cards")
    columns = []
    for name in _COLUMNS:
        boxes = [None] * len(players) if data.get(name) is None else data[name]
        if not isinstance(boxes, list) or len(boxes) != len(players):
            return Unreadable("wrong_length", {"field": name, "expected": len(players)})
        for player, box in zip(players, boxes, strict=True):
            if code := _fault_in_box(name, box):
                return Unreadable(code, {"player": player, "value": box})
        columns.append([bool(box) if name == "cannonball" else int(box or 0) for box in boxes])
    return Deal(cards, tuple(map(Hand._make, zip(*columns, strict=True))))


def _fault_in_box(column: str, box: object) -> str | None:
    """Bids and tricks must be written, since an empty box is not a zero. The rest are optional."""
    if box is None:
        return {"bids": "no_bid", "tricks": "no_tricks"}.get(column)
    if column == "cannonball":
        return None if isinstance(box, bool) else "not_yes_or_no"
    return "not_a_number" if notation.whole(box) is None else None


def _write_deal(deal: Deal) -> dict[str, Any]:
    columns = zip(_COLUMNS, zip(*deal.hands, strict=True), strict=True)
    written = {name: list(boxes) for name, boxes in columns if name in _COLUMNS[:2] or any(boxes)}
    return {"cards": deal.cards, **written}
