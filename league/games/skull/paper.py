"""Skull on paper: nothing but boxes to tick."""

from collections.abc import Mapping, Sequence

from league.games import Json
from league.games.paper import Paper

_MOST_LINES = 28  # what fits; six players can need 29, but only if everyone wins once and dwindles


class SkullPaper(Paper):
    flags = ("last_chance",)
    required = "challenger", "result"

    def fields(self, seats: int) -> Mapping[str, Sequence[str]]:
        players = [str(seat) for seat in range(1, seats + 1)]
        return {
            "challenger": players,
            "bid": list("123456789"),
            "result": ["won", "lost", "left"],
            "skull": players,
        }

    def lines(self, seats: int) -> int:
        """The longest game has a win each and every disc but one lost. Some lines get spoilt."""
        return min(5 * seats + 2, _MOST_LINES)

    def line(self, ticks: Mapping[str, str]) -> Json:
        line = {field: int(value) if value.isdecimal() else value for field, value in ticks.items()}
        if line.get("result") == "left" and "challenger" in line:
            return {"left": line["challenger"]}
        return {field: line[field] for field in self.fields(0) if field in line}


PAPER = SkullPaper()
