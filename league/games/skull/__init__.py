"""Skull, the bluffing game."""

from league.games.skull.rules import Skull

__all__ = ["Skull"]
