"""Skull King, the trick-taking game."""

from league.games.skull_king.rules import SkullKing

__all__ = ["SkullKing"]
