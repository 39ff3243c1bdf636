"""What Skull's line-by-line sheets tell of a player."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from league.games.statistics import Rate, SeatGame
from skull_engine import Ending


@dataclass(frozen=True)
class SkullStatistics:
    """A line without its bid, or without the skull's owner, stays out of the rates that need it."""

    sheets: int
    challenges_won: Rate
    by_bid: Mapping[int, Rate]
    own_skull: Rate  # of their lost challenges
    trapped: Rate  # of their opponents' lost challenges
    won_by_challenges: Rate  # of their wins
    won_by_survival: Rate

    @classmethod
    def of(cls, games: Sequence[SeatGame]) -> "SkullStatistics":
        checked = [game for game in games if game.ending]
        lines = [(game.seat, line) for game in checked for line in game.lines]
        mine = [line for seat, line in lines if line.get("challenger") == seat]
        skulls = [
            (line["challenger"] == seat, line["skull"] == seat)
            for seat, line in lines
            if line.get("skull")
        ]
        endings = [game.ending for game in checked if game.won]
        return cls(
            len(checked),
            Rate.of(line["result"] == "won" for line in mine),
            {
                bid: Rate.of(line["result"] == "won" for line in mine if line.get("bid") == bid)
                for bid in sorted({line["bid"] for line in mine if line.get("bid")})
            },
            own_skull=Rate.of(my_skull for challenged, my_skull in skulls if challenged),
            trapped=Rate.of(my_skull for challenged, my_skull in skulls if not challenged),
            won_by_challenges=Rate.of(ending is Ending.TWO_WINS for ending in endings),
            won_by_survival=Rate.of(ending is Ending.LAST_STANDING for ending in endings),
        )

    @property
    def feats(self) -> dict[str, int]:
        return {
            "boldest_bid": max((bid for bid, won in self.by_bid.items() if won.times), default=0),
            "challenges_won": self.challenges_won.times,
            "trapped": self.trapped.times,
            "own_skull": self.own_skull.times,
        }
