"""Suggests the one-line slips that would explain an impossible sheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from skull_engine.skull import worlds
from skull_engine.skull.judging import judge
from skull_engine.skull.position import Position, Referee
from skull_engine.skull.sheet import Challenge, Departure, Line, Sheet
from skull_engine.verdict import Player


class Slip(StrEnum):
    DOUBLED = "doubled"
    STRAY = "stray"
    MISSING = "missing"
    CHALLENGER = "challenger"
    RESULT = "result"
    BID = "bid"
    SKULL = "skull"
    WHOLE_LINE = "whole_line"


@dataclass(frozen=True)
class Mend:
    """At line `number`, `old` becomes `new`. One of them is None if a line comes or goes."""

    slip: Slip
    number: int
    old: Line | None
    new: Line | None
    sheet: Sheet


class _Guess(NamedTuple):
    slip: Slip
    new: Line | None
    odds: float  # relative to a result ticked in the wrong box


_ODDS_PER_LINE_BACK = 0.9
_ODDS_IF_UNFINISHED = 0.05  # sheets are handed in when their game is over


def mends(sheet: Sheet, most: int = 5) -> list[Mend]:
    """Valid sheets that differ from this one by a line, likeliest first. None for a valid sheet."""
    verdict = judge(sheet)
    if verdict.valid or not verdict.standings:
        return []
    found = sorted(_valid_mends(sheet), key=lambda pair: -pair[0])
    return _varied([mend for _, mend in found])[:most]


def _valid_mends(sheet: Sheet) -> Iterator[tuple[float, Mend]]:
    referee, lines = Referee(sheet), sheet.lines
    positions = referee.replay(lines)

    @cache
    def end_from(position: Position | None, at: int) -> Position | None:
        while position and at < len(lines):
            position, at = referee.after(position, lines[at]), at + 1
        return position

    # Nothing below the first impossible line can make it possible.
    for at, before in enumerate(positions[: len(lines)]):
        for slip, new, odds in _guesses(sheet, at, before):
            rest = at if slip is Slip.MISSING else at + 1
            end = end_from(before if new is None else referee.after(before, new), rest)
            if end is None or (sheet.time_called and end.ending):
                continue
            odds *= _ODDS_PER_LINE_BACK ** (len(positions) - at)
            odds *= 1 if end.ending or sheet.time_called else _ODDS_IF_UNFINISHED
            mended = replace(sheet, lines=lines[:at] + ((new,) if new else ()) + lines[rest:])
            yield odds, Mend(slip, at + 1, lines[at] if rest > at else None, new, mended)


def _guesses(sheet: Sheet, at: int, before: Position) -> Iterator[_Guess]:
    line, players = sheet.lines[at], sheet.players
    doubled = at > 0 and sheet.lines[at - 1] == line
    yield _Guess(Slip.DOUBLED, None, 2) if doubled else _Guess(Slip.STRAY, None, 0.02)
    if isinstance(line, Challenge):
        yield from _changed_fields(line, players, worlds.highest_bid(before.hands))
    # A bare line fits wherever one with a bid or a skull would, so these cover every other line.
    for player in players:
        for bare in Challenge(player, won=True), Challenge(player, won=False):
            yield _Guess(Slip.MISSING, bare, 0.3 / len(players))
            yield _Guess(Slip.WHOLE_LINE, bare, 0.002)
        yield _Guess(Slip.MISSING, Departure(player), 0.001)
        yield _Guess(Slip.WHOLE_LINE, Departure(player), 0.1 if type(line) is Departure else 0.0005)


def _changed_fields(line: Challenge, players: tuple[Player, ...], top: int) -> Iterator[_Guess]:
    yield _Guess(Slip.RESULT, replace(line, won=not line.won, skull=None), 0.5)
    if line.won and line.skull is not None:
        yield _Guess(Slip.SKULL, replace(line, skull=None), 0.5)
    for player in players:
        yield _Guess(Slip.CHALLENGER, replace(line, challenger=player), 1 / (len(players) - 1))
        if line.skull is not None:
            yield _Guess(Slip.SKULL, replace(line, skull=player), 1 / (len(players) - 1))
    if line.bid is not None:
        for bid in range(1, top + 1):
            gap = min(abs(bid - line.bid), top)
            yield _Guess(Slip.BID, replace(line, bid=bid), 0.3 + 0.5 / (gap or 1))


def _varied(likeliest_first: list[Mend]) -> list[Mend]:
    """Keeps the list from filling up with versions of one idea."""
    sheets: set[Sheet] = set()
    ideas: Counter[object] = Counter()
    kept: list[Mend] = []
    for mend in likeliest_first:
        idea = (mend.slip, mend.new if mend.slip is Slip.MISSING else mend.number)
        allowed = 3 if mend.slip in (Slip.CHALLENGER, Slip.SKULL) else 1
        last_resort = mend.slip is Slip.WHOLE_LINE and any(m.number == mend.number for m in kept)
        if ideas[idea] < allowed and not last_resort and mend.sheet not in sheets:
            sheets.add(mend.sheet)
            ideas[idea] += 1
            kept.append(mend)
    return kept
