"""Judges a Skull scoresheet: it is refused exactly when no legal play could have produced it."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from skull_engine.skull.faults import fault_on_line
from skull_engine.skull.position import Position, Referee
from skull_engine.skull.sheet import FEWEST_PLAYERS, MOST_PLAYERS, Sheet
from skull_engine.verdict import Ending, Fault, Verdict, fault_in_players, places_by


class Status(StrEnum):
    IN = "in"
    ELIMINATED = "eliminated"
    LEFT = "left"


class Standing(NamedTuple):
    place: int
    wins: int
    discs: int
    status: Status
    has_last_chance: bool


def judge(sheet: Sheet) -> Verdict[Standing]:
    """Standings are in the order of the sheet's players. An unfinished sheet is valid.

    >>> from skull_engine.skull import Challenge
    >>> verdict = judge(Sheet(("Ana", "Ben", "Chloé"), (Challenge("Ben", won=True),) * 2))
    >>> verdict.ending.value, [standing.place for standing in verdict.standings]
    ('two_wins', [2, 1, 2])
    """
    if fault := fault_in_players(sheet.players, FEWEST_PLAYERS, MOST_PLAYERS):
        return Verdict(fault=fault)
    referee = Referee(sheet)
    positions = referee.replay(sheet.lines)
    history, last = tuple(map(_standings, positions)), positions[-1]
    if len(positions) <= len(sheet.lines):
        return Verdict(history, fault=fault_on_line(referee, sheet.lines, positions))
    if not sheet.time_called:
        return Verdict(history, last.ending)
    if last.winner is None:
        return Verdict(history, Ending.TIME_CALLED)
    facts = {"player": sheet.players[last.winner], "since": len(sheet.lines)}
    return Verdict(history, fault=Fault("time_after_the_win", facts=facts))


def _standings(position: Position) -> tuple[Standing, ...]:
    places, statuses = _ranking(position.wins, position.out, tuple(map(bool, position.discs)))
    holds = [seat == position.last_chance_holder for seat in range(len(places))]
    return tuple(map(Standing, places, position.wins, position.discs, statuses, holds))


@lru_cache(maxsize=4096)
def _ranking(
    wins: tuple[int, ...], out: tuple[int, ...], has_discs: tuple[bool, ...]
) -> tuple[list[int], list[Status]]:
    """Those still in by their wins, then the eliminated, then those who left: latest first."""
    merits, statuses = [(2, count) for count in wins], [Status.IN] * len(wins)
    for order, seat in enumerate(out):
        statuses[seat] = Status.LEFT if has_discs[seat] else Status.ELIMINATED
        merits[seat] = (0 if has_discs[seat] else 1, order)
    return places_by(merits), statuses
