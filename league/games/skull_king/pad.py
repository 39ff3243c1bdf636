"""Skull King's entry grid, and its sheet with the sums done."""

from dataclasses import dataclass
from itertools import product
from typing import Any

from werkzeug.datastructures import MultiDict

from league.games import MOST_LINES, Json
from league.games.skull_king.options import SkullKingOptions
from league.web.games.pad import Pad, number_or_text
from league.web.widgets.charts import LineChart, line_chart
from league.wording import _
from league.wording.formats import signed
from league.wording.sheets import Namer
from skull_engine import Ending, Fault, Verdict
from skull_engine.skull_king import (
    Deal,
    Hand,
    Options,
    read_options,
    read_sheet,
    score,
)
from skull_engine.skull_king.bonuses import for_the_king

_FAULTS_BY_COLUMN = {
    "bids": "no_bid bid_out_of_range",
    "tricks": "no_tricks tricks_out_of_range tricks_do_not_add_up",
    "bonus": "bonus_without_a_trick no_such_bonus several_bonuses bonus_beyond_the_deck "
    "bonuses_beyond_the_deck",
    "extra": "extra_too_large no_such_extra extra_on_a_miss extra_lost_when_exact loot_for_two",
}
_SPARE_DEALS = 3  # a page holds them hidden, so that a tie can be played off with no network


@dataclass(frozen=True)
class Row:
    """One deal of the pad. It is added up even if impossible, to compare with the paper."""

    cards: int
    typed: Json
    scores: list[int] | None  # None while a box is empty or garbled
    totals: list[int] | None  # None from the first such deal on


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    """Those scheduled, any deciding deals, and spare ones."""
    in_play: int
    """How many rows to show: not the spare ones, unless a deciding deal is due."""
    options: Options
    chart: LineChart | None
    wrong_boxes: list[str]  # by their names in the form

    @property
    def totals(self) -> list[int] | None:
        return next((row.totals for row in reversed(self.rows) if row.totals), None)

    @property
    def for_the_king(self) -> int:
        return for_the_king(self.options.edition)


class SkullKingPad(Pad):
    options_form = SkullKingOptions
    common_options = (
        {"edition": "original"},
        *({"edition": "2018", "advanced": advanced} for advanced in (False, True)),
        *(
            {"edition": "2021", "advanced": advanced, "expansion": expansion}
            for advanced, expansion in product((False, True), repeat=2)
        ),
    )
    colour = "#0f2f42"
    unfinished_codes = ("no_bid", "no_tricks")

    def lines(self, typed: MultiDict[str, str], blank_sheet: Json) -> list[Json]:
        seats, options = blank_sheet["players"], read_options(blank_sheet)
        scheduled = len(options.schedule)
        lines: list[Json] = []
        for deal, cards in enumerate(_cards_by_deal(options, len(seats), MOST_LINES), 1):
            if deal > scheduled and f"bids-{deal}-1" not in typed:
                break
            line: dict[str, Any] = {"cards": cards}
            for column in "bids", "tricks", "bonus", "extra":
                boxes = [number_or_text(typed.get(f"{column}-{deal}-{seat}", "")) for seat in seats]
                if any(box is not None for box in boxes):
                    line[column] = (
                        boxes if column in ("bids", "tricks") else [b or 0 for b in boxes]
                    )
            if any(ticks := [f"cannonball-{deal}-{seat}" in typed for seat in seats]):
                line["cannonball"] = ticks
            lines.append(line)
        while lines and list(lines[-1]) == ["cards"]:
            lines.pop()
        return lines

    def sentences(self, sheet: Json, name: Namer) -> list[str]:
        read = read_sheet(sheet)
        return [
            _describe_hand(number, name(player), deal.hands[at], deal.cards, read.options)
            if isinstance(deal, Deal)
            else _describe_boxes(number, name(player), line, at)
            for number, (deal, line) in enumerate(zip(read.lines, sheet["lines"], strict=True), 1)
            for at, player in enumerate(read.players)
        ]

    def view(self, sheet: Json, verdict: Verdict[Any], name: Namer) -> Grid:
        read, rows = read_sheet(sheet), []
        running = [[0] * len(read.players)]
        begun = max(len(read.options.schedule), len(read.lines))
        for at, cards in enumerate(
            _cards_by_deal(read.options, len(read.players), begun + _SPARE_DEALS)
        ):
            deal = read.lines[at] if at < len(read.lines) else None
            scores = totals = None
            if isinstance(deal, Deal):
                scores = [score(hand, cards, read.options) for hand in deal.hands]
            if scores and len(running) == at + 1:
                running.append(
                    totals := [sum(pair) for pair in zip(running[-1], scores, strict=True)]
                )
            rows.append(Row(cards, sheet["lines"][at] if deal else {}, scores, totals))
        chart = line_chart(list(zip(*running, strict=True))) if len(running) > 1 else None
        firsts = sum(standing.place == 1 for standing in verdict.standings)
        is_tied = verdict.ending is Ending.ALL_DEALS and firsts > 1
        return Grid(rows, begun + is_tied, read.options, chart, _wrong_boxes(sheet, verdict.fault))


PAD = SkullKingPad()


def _cards_by_deal(options: Options, players: int, deals: int) -> list[int]:
    """Past the schedule come deciding deals, with as many cards as its last."""
    scheduled = options.cards_by_deal(players)
    return [*scheduled, *[scheduled[-1]] * (deals - len(scheduled))]


def _describe_hand(number: int, player: str, hand: Hand, cards: int, options: Options) -> str:
    return _(
        "Deal %(deal)s: %(player)s bid %(bid)s, took %(tricks)s and scored %(score)s.",
        deal=number,
        player=player,
        score=signed(score(hand, cards, options)),
        **hand._asdict(),
    )


def _describe_boxes(number: int, player: str, line: Json, at: int) -> str:
    """A hand in a deal that is not finished."""
    bid, tricks, bonus = (_box(line, column, at) for column in ("bids", "tricks", "bonus"))
    return _(
        "Deal %(deal)s, %(player)s: bid %(bid)s, tricks %(tricks)s, bonus %(bonus)s.",
        deal=number,
        player=player,
        bid="–" if bid is None else bid,
        tricks="–" if tricks is None else tricks,
        bonus=bonus or "–",
    )


def _box(line: Json, column: str, at: int) -> Any:
    boxes = line.get(column)
    return boxes[at] if isinstance(boxes, list) and at < len(boxes) else None


def _wrong_boxes(sheet: Json, fault: Fault | None) -> list[str]:
    if fault is None or fault.line is None:
        return []
    facts = fault.facts
    seats = [facts["player"]] if "player" in facts else facts.get("players", sheet["players"])
    columns = [column for column, codes in _FAULTS_BY_COLUMN.items() if fault.code in codes.split()]
    if fault.code == "not_a_number":
        line = sheet["lines"][fault.line - 1]
        columns = [c for c in _FAULTS_BY_COLUMN if _box(line, c, seats[0] - 1) == facts["value"]]
    return [f"{column}-{fault.line}-{seat}" for column in columns for seat in seats]
