"""Skull, as the league sees it."""

import random
from collections.abc import Sequence
from typing import ClassVar

from league.games.game import Fix, Game, Json, SeatLimits, SeatResult
from league.games.skull.statistics import SkullStatistics
from league.games.statistics import SeatGame
from skull_engine import Ending, Player, UnreadableSheet, Verdict, skull
from skull_engine.skull.bots import play_out
from skull_engine.skull.sheet import FEWEST_PLAYERS, MOST_PLAYERS


class Skull(Game):
    key = "skull"
    name = "Skull"
    default_options: ClassVar[Json] = {"last_chance": False}
    has_scores = False
    package = __package__
    aliases = "Skull & Roses", "Skull and Roses"
    board_game_geek_ids = (92415,)
    naming_fields = "challenger", "skull", "left"
    headings: ClassVar = {
        "challenger": ("challenger", ""),
        "skull": ("skull whoseskull skullowner", "crane"),
    }

    def seat_limits(self, options: Json) -> SeatLimits:
        return SeatLimits(FEWEST_PLAYERS, MOST_PLAYERS, comfortable=4)

    def results(self, verdict: Verdict[skull.Standing]) -> list[SeatResult]:
        if verdict.ending is not Ending.TIME_CALLED:
            return self.results_from_places([standing.place for standing in verdict.standings])
        # Everyone still in shares the prize, so that stalling on a lead does not pay.
        return [
            SeatResult(standing.place, won=False, shares_prize=standing.status is skull.Status.IN)
            for standing in verdict.standings
        ]

    def endings(self, seats: int) -> list[list[SeatResult]]:
        """When time is called, those still in are at most two levels, and the rest are not tied."""
        on_time = [
            [
                SeatResult(
                    1 if n <= ahead else ahead + 1 if n <= still_in else n, False, n <= still_in
                )
                for n in range(1, seats + 1)
            ]
            for still_in in range(2, seats + 1)
            for ahead in range(1, still_in + 1)
        ]
        return super().endings(seats) + on_time

    def was_cut_short(self, verdict: Verdict[skull.Standing]) -> bool:
        someone_left = any(standing.status is skull.Status.LEFT for standing in verdict.standings)
        return someone_left or super().was_cut_short(verdict)

    def figures(self, standing: skull.Standing) -> dict[str, int]:
        return {"place": standing.place, "wins": standing.wins, "discs": standing.discs}

    def statistics(self, games: Sequence[SeatGame]) -> SkullStatistics:
        return SkullStatistics.of(games)

    def sample_sheet(self, options: Json, skills: Sequence[float], chance: random.Random) -> Json:
        by_seat: dict[Player, float] = dict(enumerate(skills, 1))
        game = skull.Game.start(by_seat, **options, seed=chance.getrandbits(32))
        return skull.write_sheet(play_out(game, chance, by_seat).sheet)

    def _judge(self, sheet: Json) -> Verdict[skull.Standing]:
        return skull.judge(skull.read_sheet(sheet))

    def fixes(self, sheet: Json) -> list[Fix]:
        try:
            return [_fix(mend) for mend in skull.mends(skull.read_sheet(sheet))]
        except UnreadableSheet:
            return []


def _fix(mend: skull.Mend) -> Fix:
    return Fix(
        code=mend.slip,
        line=mend.number,
        facts={"old": mend.old, "new": mend.new},
        lines=skull.write_sheet(mend.sheet)["lines"],
        places=tuple(standing.place for standing in skull.judge(mend.sheet).standings),
    )
