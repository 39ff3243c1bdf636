"""Each game's own part of the forms. Its pages are in `templates/games/<key>/`."""

from league.web.games.pad import Pad
from league.web.games.skull import SkullPad

PADS: dict[str, Pad] = {"skull": SkullPad()}

__all__ = ["PADS", "Pad"]
