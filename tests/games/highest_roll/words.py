from typing import ClassVar

from league.wording.sheets import GameWords
from skull_engine import Ending


class RollWords(GameWords):
    faults: ClassVar = {"not_a_number": "Line %(line)s has a roll that no die shows."}
    endings: ClassVar = {Ending.ALL_DEALS: "%(players)s rolled highest"}
    figures: ClassVar = {"pips": ("%(num)s pip", "%(num)s pips")}
    honours: ClassVar = {"sixes": ("Lucky hand", ("%(num)s six", "%(num)s sixes"))}


WORDS = RollWords()
