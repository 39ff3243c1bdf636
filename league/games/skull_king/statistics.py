"""What Skull King's pads tell of a player."""

from collections.abc import Sequence
from dataclasses import dataclass

from league.games.statistics import Rate, SeatGame


@dataclass(frozen=True)
class SkullKingStatistics:
    sheets: int
    exact: Rate  # of their deals, as are the next two
    overbid: Rate
    underbid: Rate
    zeros_made: Rate  # of their bids of zero
    best_game: int | None  # final scores alone can tell this one

    @classmethod
    def of(cls, games: Sequence[SeatGame]) -> "SkullKingStatistics":
        checked = [game for game in games if game.ending]
        hands = [
            (line["bids"][game.seat - 1], line["tricks"][game.seat - 1])
            for game in checked
            for line in game.lines
        ]
        return cls(
            len(checked),
            exact=Rate.of(bid == tricks for bid, tricks in hands),
            overbid=Rate.of(bid > tricks for bid, tricks in hands),
            underbid=Rate.of(bid < tricks for bid, tricks in hands),
            zeros_made=Rate.of(tricks == 0 for bid, tricks in hands if bid == 0),
            best_game=max((game.score for game in games if game.score is not None), default=None),
        )

    @property
    def feats(self) -> dict[str, int]:
        return {
            "best_game": self.best_game or 0,
            "exact_bids": self.exact.times,
            "zeros_made": self.zeros_made.times,
        }
