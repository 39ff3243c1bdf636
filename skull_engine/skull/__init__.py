"""Skull, the bluffing game: played move by move, or judged from its scoresheet."""

from skull_engine.skull.game import Game, Phase
from skull_engine.skull.judging import Standing, Status, judge
from skull_engine.skull.mending import Mend, Slip, mends
from skull_engine.skull.moves import Bid, Disc, Discard, Draw, Flip, Move, NameStarter, Pass, Place
from skull_engine.skull.notation import read_sheet, write_sheet
from skull_engine.skull.sheet import Challenge, Departure, Line, Sheet

__all__ = [
    "Bid",
    "Challenge",
    "Departure",
    "Disc",
    "Discard",
    "Draw",
    "Flip",
    "Game",
    "Line",
    "Mend",
    "Move",
    "NameStarter",
    "Pass",
    "Phase",
    "Place",
    "Sheet",
    "Slip",
    "Standing",
    "Status",
    "judge",
    "mends",
    "read_sheet",
    "write_sheet",
]
