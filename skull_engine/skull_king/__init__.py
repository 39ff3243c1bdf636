"""Skull King, the trick-taking game: played card by card, or judged from its scoresheet."""

from skull_engine.skull_king.cards import DECK, Card, Kind
from skull_engine.skull_king.game import Bid, Game, Move
from skull_engine.skull_king.judging import Standing, judge
from skull_engine.skull_king.notation import read_options, read_sheet, write_sheet
from skull_engine.skull_king.scoring import score
from skull_engine.skull_king.sheet import Deal, Edition, Hand, Options, Scoring, Sheet
from skull_engine.skull_king.trick import Play, legal_plays, resolve

__all__ = [
    "DECK",
    "Bid",
    "Card",
    "Deal",
    "Edition",
    "Game",
    "Hand",
    "Kind",
    "Move",
    "Options",
    "Play",
    "Scoring",
    "Sheet",
    "Standing",
    "judge",
    "legal_plays",
    "read_options",
    "read_sheet",
    "resolve",
    "score",
    "write_sheet",
]
