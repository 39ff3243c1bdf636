"""Skull King, as the league sees it."""

import random
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar

from league.games.game import Game, Json, SeatLimits, SeatResult
from league.games.skull_king.statistics import SkullKingStatistics
from league.games.statistics import SeatGame
from skull_engine import Player, Verdict, skull_king
from skull_engine.skull_king.bots import play_out

_BLANKS = {"bids": None, "tricks": None, "bonus": 0, "extra": 0, "cannonball": False}


class SkullKing(Game):
    key = "skull_king"
    name = "Skull King"
    default_options: ClassVar[Json] = {"edition": "original"}
    has_scores = True
    has_boxes = True
    package = __package__
    board_game_geek_ids = (150145,)
    headings: ClassVar = {
        "cards": ("cards", "cartes"),
        "tricks": (
            "tricks trickswon trickstaken tricksmade taken",
            "plis plisrealises plisfaits plisremportes levees",
        ),
        "bonus": ("bonus bonuspoints", "prime"),
        "extra": ("extra loot", "butin"),
        "cannonball": ("cannonball", "boulet bouletcanon"),
    }

    def seat_limits(self, options: Json) -> SeatLimits:
        return SeatLimits(
            *skull_king.read_options({"options": options}).player_limits, comfortable=3
        )

    def options_seating(self, players: int) -> Json:
        of_2021 = {"edition": skull_king.Edition.OF_2021.value}
        smaller = (
            o for o in (self.default_options, of_2021) if players <= self.seat_limits(o).most
        )
        return next(smaller, {**of_2021, "expansion": True})

    def results(self, verdict: Verdict[skull_king.Standing]) -> list[SeatResult]:
        return [
            SeatResult(place, place == 1, place == 1, score) for place, score in verdict.standings
        ]

    def figures(self, standing: skull_king.Standing) -> dict[str, int]:
        return standing._asdict()

    def statistics(self, games: Sequence[SeatGame]) -> SkullKingStatistics:
        return SkullKingStatistics.of(games)

    def sample_sheet(self, options: Json, skills: Sequence[float], chance: random.Random) -> Json:
        """Always with the original cards, which are the only ones that the engine plays."""
        by_seat: dict[Player, float] = dict(enumerate(skills, 1))
        schedule = skull_king.read_options({"options": options}).schedule
        game = skull_king.Game.start(by_seat, schedule=schedule, seed=chance.getrandbits(32))
        return skull_king.write_sheet(play_out(game, chance, by_seat).sheet)

    def _judge(self, sheet: Json) -> Verdict[skull_king.Standing]:
        return skull_king.judge(skull_king.read_sheet(sheet))

    def judge_accepted(self, sheet: Json) -> Verdict[skull_king.Standing]:
        return skull_king.judge(skull_king.read_sheet(sheet), any_extra=True)

    def boxes(self, line: Json) -> dict[Hashable, Any]:
        by_seat: dict[Hashable, Any] = {
            (column, seat): box
            for column, blank in _BLANKS.items()
            if isinstance(line.get(column), list)
            for seat, box in enumerate(line[column])
            if box not in (None, blank)
        }
        return by_seat | {"cards": line.get("cards")}

    def line_from(self, boxes: Mapping[Hashable, Any], seats: int) -> Json:
        columns = {
            column: [boxes.get((column, seat), blank) for seat in range(seats)]
            for column, blank in _BLANKS.items()
            if any((column, seat) in boxes for seat in range(seats))
        }
        return {"cards": boxes.get("cards"), **columns}
