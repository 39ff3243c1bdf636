"""What earlier rounds mean for the players being seated now."""

from collections import Counter
from collections.abc import Mapping

from .kinds import History, Player
from .sizes import usual_size


class Past:
    """Tallies for each numbered player. People who have left are passed over."""

    def __init__(self, history: History[Player], index: Mapping[Player, int]) -> None:
        self.games = [0] * len(index)
        self.starts = [0] * len(index)
        self.odd_tables = [0] * len(index)
        company: list[list[int]] = [[] for _ in index]
        for seating in history:
            usual = usual_size(map(len, seating))
            for table in seating:
                present = [index[player] for player in table if player in index]
                for p in present:
                    company[p] += (q for q in present if q != p)
                    self.games[p] += 1
                    self.odd_tables[p] += len(table) != usual
                if table and table[0] in index:
                    self.starts[index[table[0]]] += 1
        self.meetings = [Counter(others) for others in company]

    def extra_odd_tables(self) -> list[int]:
        """How many more odd-sized tables each player has had than the luckiest."""
        fewest = min(self.odd_tables)
        return [turns - fewest for turns in self.odd_tables]
