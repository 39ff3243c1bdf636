"""A club's pad seldom says its options, or whether its scores are running totals."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, Protocol

from league.games.game import MOST_SEATS, Json
from skull_engine.skull_king import Edition, Hand, Options, score

_OPTIONS: list[Json] = [
    {"edition": Edition.ORIGINAL.value},
    {"edition": Edition.OF_2021.value},
    {"edition": Edition.OF_2018.value},
    {"edition": Edition.OF_2021.value, "advanced": True},
    {"edition": Edition.OF_2021.value, "advanced": True, "bonus_on_miss": True},
    {"edition": Edition.OF_2021.value, "advanced": True, "scoring": "rascal"},
]
# The expansion lets almost any slip through, so it is only for a table that nothing else seats.
_FOR_NINE: list[Json] = [
    {**each, "expansion": True} for each in _OPTIONS if each["edition"] == Edition.OF_2021
]
_MOST_BONUS = 200  # in one deal, for the whole table
_MOST_FIRST_BONUS = 90
_ODD_ZERO = 30  # only the Rascal's scoring gives nothing for a deal


class Scored(Protocol):
    @property
    def label(self) -> str: ...
    @property
    def scores(self) -> Sequence[int] | None: ...


def sheets(
    lines: list[dict[str, Any]], deals: Sequence[Scored], seats: int, stated: Json
) -> Iterator[Json]:
    """A pad that stops before its tenth deal had time called. One that goes on was tied."""
    guesses = _FOR_NINE if seats == MOST_SEATS else _OPTIONS
    cards = [line["cards"] for line in lines]
    ten = Options(expansion=stated.get("expansion") is True or seats == MOST_SEATS).cards_by_deal(
        seats
    )
    usual = [*ten, *ten[-1:] * len(cards)][: len(cards)]
    if cards == list(range(1, len(cards) + 1)):
        lines, cards = [line | {"cards": n} for line, n in zip(lines, usual, strict=True)], usual
    schedules: list[Json] = [{}] * (cards == usual)
    schedules += [{"schedule": cards}] * (cards != usual or len(cards) > len(ten))
    for schedule, each, guess in product(
        schedules,
        (lines, list(map(_with_bonuses_implied, lines, deals))),
        [{}] if "edition" in stated else guesses,
    ):
        options = {**guess, **schedule, **stated}
        yield {
            "game": "skull_king",
            "options": options,
            "players": list(range(1, seats + 1)),
            "lines": each,
            "time_called": len(cards) < len(options.get("schedule", ten)),
        }


def oddness(deals: Sequence[Scored]) -> float:
    """The bonus points that it would take to explain these scores."""
    total = 0
    for number, deal in enumerate(deals, 1):
        cards, scores = int(deal.label) if deal.label.isdecimal() else number, deal.scores or ()
        by_tricks = [points for points in scores if 0 < points != 10 * cards]
        bonus = max(sum(by_tricks) - 20 * cards, 0)
        most = _MOST_FIRST_BONUS if cards == 1 else _MOST_BONUS
        if bonus > most or any(points % 5 or points < -10 * cards - 20 for points in scores):
            return math.inf
        total += bonus + _ODD_ZERO * sum(
            p == 0 or p < -10 * cards or (p == 10 < 10 * cards) for p in scores
        )
    return total


def _with_bonuses_implied(line: dict[str, Any], deal: Scored) -> dict[str, Any]:
    """Where a pad has no column for them, they are whatever the bid does not explain."""
    boxes = [line["cards"], *line.get("bids", [None]), *line.get("tricks", [None])]
    if "bonus" in line or not deal.scores or not all(isinstance(box, int) for box in boxes):
        return line
    plain = (
        score(Hand(*hand), line["cards"], Options())
        for hand in zip(line["bids"], line["tricks"], strict=True)
    )
    return line | {
        "bonus": [max(given - due, 0) for given, due in zip(deal.scores, plain, strict=True)]
    }
