"""A tiny game that only the tests know: everyone rolls a die twice, and the highest sum wins."""

from dataclasses import dataclass
from typing import ClassVar

from league.games import Game, SeatLimits, SeatResult
from skull_engine import Ending, Fault, Verdict
from skull_engine.verdict import fault_in_players, places_by

ROLLS = 2


@dataclass(frozen=True)
class RollStatistics:
    sixes: int

    @property
    def feats(self):
        return {"sixes": self.sixes}


class HighestRoll(Game):
    key = "highest_roll"
    name = "Highest Roll"
    default_options: ClassVar = {}
    has_scores = True
    package = __package__
    aliases = ("Le plus haut dé",)
    board_game_geek_ids = (1,)

    def seat_limits(self, options):
        return SeatLimits(2, 5, comfortable=2)

    def results(self, verdict):
        return [
            SeatResult(place, place == 1, place == 1, sum_) for place, sum_ in verdict.standings
        ]

    def figures(self, standing):
        return dict(zip(("place", "pips"), standing, strict=True))

    def statistics(self, games):
        rolled = [line["rolls"][game.seat - 1] for game in games for line in game.lines]
        return RollStatistics(rolled.count(6))

    def sample_sheet(self, options, skills, chance):
        lines = [{"rolls": [chance.randint(1, 6) for _seat in skills]} for _ in range(ROLLS)]
        return self.sheet(options, len(skills), lines, time_called=False)

    def _judge(self, sheet):
        if fault := fault_in_players(sheet["players"], 2, 5):
            return Verdict(fault=fault)
        sums = [0] * len(sheet["players"])
        for number, line in enumerate(sheet["lines"], 1):
            # The code is one of Skull King's too, so that each game must use its own words.
            if not all(roll in range(1, 7) for roll in line.get("rolls", [None])):
                return Verdict(fault=Fault("not_a_number", number))
            sums = [sum(pair) for pair in zip(sums, line["rolls"], strict=True)]
        standings = tuple(zip(places_by(sums), sums, strict=True))
        return Verdict((standings,), Ending.ALL_DEALS if len(sheet["lines"]) == ROLLS else None)
