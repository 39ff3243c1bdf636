"""Elo for tables of any size: each game counts as a small match against every opponent."""

from collections.abc import Hashable, Mapping
from itertools import combinations
from typing import Generic, TypeVar

PlayerT = TypeVar("PlayerT", bound=Hashable)

START = 1500.0
PROVISIONAL_BELOW = 10


class Elo(Generic[PlayerT]):
    """
    >>> elo = Elo()
    >>> elo.record({"Ana": 1, "Ben": 2, "Chloé": 2})
    {'Ana': 20.0, 'Ben': -10.0, 'Chloé': -10.0}
    >>> elo.rating("Ana"), round(elo.expected("Ana", "Ben"), 3)
    (1520.0, 0.543)
    """

    def __init__(self) -> None:
        self._ratings: dict[PlayerT, float] = {}
        self._games: dict[PlayerT, int] = {}

    def rating(self, player: PlayerT) -> float:
        return self._ratings.get(player, START)

    def games(self, player: PlayerT) -> int:
        return self._games.get(player, 0)

    def expected(self, player: PlayerT, opponent: PlayerT) -> float:
        """The chance that the player finishes ahead of the opponent."""
        return _expected(self.rating(player), self.rating(opponent))

    def record(self, places: Mapping[PlayerT, int]) -> dict[PlayerT, float]:
        """Rates one table's game, and gives each player's change. The changes add up to zero."""
        before = [(p, place, self.rating(p), _k(self.games(p))) for p, place in places.items()]
        changes = dict.fromkeys(places, 0.0)
        for (a, place_a, rating_a, k_a), (b, place_b, rating_b, k_b) in combinations(before, 2):
            result = 0.5 if place_a == place_b else float(place_a < place_b)
            taken = (k_a + k_b) / 2 * (result - _expected(rating_a, rating_b)) / (len(places) - 1)
            changes[a] += taken
            changes[b] -= taken
        for player, change in changes.items():
            self._ratings[player] = self.rating(player) + change
            self._games[player] = self.games(player) + 1
        return changes


def _expected(rating: float, opposed: float) -> float:
    return 1 / (1 + 10 ** ((opposed - rating) / 400))


def _k(games: int) -> float:
    """Falls with experience: where luck is large, a settled rating should move little."""
    return max(8, 800 / (games + 20))
