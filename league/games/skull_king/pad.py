"""Skull King's options, its entry grid, and its sheet with the sums done."""

import re
from dataclasses import dataclass
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, RadioField, StringField
from wtforms.validators import ValidationError

from league.games import Json
from league.games.skull_king.words import WORDS
from league.web.games.pad import OptionsForm, Pad, number_or_text
from league.web.widgets.charts import LineChart, line_chart
from league.wording import N_, _
from league.wording.formats import signed
from league.wording.sheets import Namer
from skull_engine import Fault, UnreadableSheet, Verdict
from skull_engine.skull_king import (
    Deal,
    Edition,
    Hand,
    Options,
    Scoring,
    read_options,
    read_sheet,
    score,
)

_FAULTS_BY_COLUMN = {
    "bids": "no_bid bid_out_of_range",
    "tricks": "no_tricks tricks_out_of_range tricks_do_not_add_up",
    "bonus": "bonus_without_a_trick no_such_bonus several_bonuses bonus_beyond_the_deck "
    "bonuses_beyond_the_deck",
    "extra": "extra_too_large no_such_extra extra_on_a_miss extra_lost_when_exact",
}


class _ScheduleField(StringField):
    def process_data(self, value: list[int] | None) -> None:
        self.data = ", ".join(map(str, value or ()))

    @property
    def cards(self) -> list[int | str | None]:
        return [number_or_text(word) for word in re.findall(r"[^\s,;]+", self.data or "")]


class SkullKingOptions(OptionsForm):
    edition = RadioField(
        N_("Which box does the club own?"),
        choices={
            Edition.ORIGINAL.value: N_("The original: 66 cards, suits up to 13, Scary Mary"),
            Edition.OF_2021.value: N_("The 2021 edition: suits up to 14, the Tigress"),
        },
        validate_choice=False,
    )
    advanced = BooleanField(N_("Play with the Kraken, the White Whale, Loot and wagers"))
    bonus_on_miss = BooleanField(N_("Pay bonuses on a missed bid too"))
    scoring = RadioField(
        N_("Scoring"),
        choices={
            Scoring.CLASSIC.value: N_("Classic"),
            Scoring.RASCAL.value: N_("The Rascal’s, with cannonballs"),
        },
        default=Scoring.CLASSIC.value,
    )
    schedule = _ScheduleField(
        N_("Cards in each deal"),
        description=N_("Leave it empty for ten deals. For a shorter game, try 2, 4, 6, 8, 10."),
    )

    def validate_edition(self, field: RadioField) -> None:
        if field.data not in list(Edition):
            raise ValidationError(_("Choose the box. You are asked only once."))

    def validate_schedule(self, field: _ScheduleField) -> None:
        try:
            read_options({"options": {"schedule": field.cards or None}})
        except UnreadableSheet as unreadable:
            raise ValidationError(WORDS.explain(unreadable.fault)) from None

    def options(self) -> Json:
        of_2021 = ["advanced", "bonus_on_miss", "scoring"] * (self.edition.data == Edition.OF_2021)
        chosen = {name: self[name].data for name in ["edition", *of_2021]}
        return {**chosen, "schedule": self.schedule.cards} if self.schedule.cards else chosen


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
    options: Options
    chart: LineChart | None
    wrong_boxes: list[str]  # by their names in the form

    @property
    def totals(self) -> list[int] | None:
        return next((row.totals for row in reversed(self.rows) if row.totals), None)


class SkullKingPad(Pad):
    options_form = SkullKingOptions
    colour = "#0f2f42"
    unfinished_codes = ("no_bid", "no_tricks")

    def lines(self, typed: MultiDict[str, str], blank_sheet: Json) -> list[Json]:
        seats = blank_sheet["players"]
        lines: list[Json] = []
        for deal, cards in enumerate(read_options(blank_sheet).cards_by_deal(len(seats)), 1):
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
        for at, cards in enumerate(read.options.cards_by_deal(len(read.players))):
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
        return Grid(rows, read.options, chart, _wrong_boxes(sheet, verdict.fault))


PAD = SkullKingPad()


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
