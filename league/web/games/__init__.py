"""What the pages need of a game. Each game's own is `PAD`, in the `pad.py` of its folder."""

from collections import ChainMap
from collections.abc import MutableMapping

from league.games.parts import Parts
from league.web.games.pad import OptionsForm, Pad

# A program may also put in the pad of a game that has no folder.
PADS: MutableMapping[str, Pad] = ChainMap({}, Parts("pad"))  # type: ignore[arg-type]

__all__ = ["PADS", "OptionsForm", "Pad"]
