"""Skull King on paper is handwritten, so it is only straightened."""

import math

from league.games import Json
from league.games.paper import Paper
from skull_engine.skull_king import read_options


class SkullKingPaper(Paper):
    deals_a_page = 11

    def pages(self, options: Json, seats: int) -> int:
        deals = read_options({"options": options}).cards_by_deal(seats)
        return math.ceil(len(deals) / self.deals_a_page)


PAPER = SkullKingPaper()
