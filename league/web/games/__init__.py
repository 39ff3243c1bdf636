"""Each game's own part of the forms. Its pages are in `templates/games/<key>/`."""

from league.web.games.pad import Pad
from league.web.games.skull import SkullPad
from league.web.games.skull_king import SkullKingPad

PADS: dict[str, Pad] = {"skull": SkullPad(), "skull_king": SkullKingPad()}

__all__ = ["PADS", "Pad"]
