"""The rules of Skull and Skull King: immutable values, the standard library, and no I/O."""

from skull_engine.verdict import (
    Clue,
    Ending,
    Fault,
    IllegalMove,
    Player,
    Unreadable,
    UnreadableSheet,
    Verdict,
)

__all__ = [
    "Clue",
    "Ending",
    "Fault",
    "IllegalMove",
    "Player",
    "Unreadable",
    "UnreadableSheet",
    "Verdict",
]
