"""Elo for tables of any size: each game counts as a small match against every opponent."""

from collections.abc import Hashable, Mapping
from itertools import combinations
from typing import Generic, NamedTuple, TypeVar

PlayerT = TypeVar("PlayerT", bound=Hashable)

START = 1500.0
PROVISIONAL_BELOW = 10


class Rating(NamedTuple):
    value: float = START
    games: int = 0

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_BELOW

    @property
    def k(self) -> float:
        return _k(self.games)


NEWCOMER = Rating()


class Duel(NamedTuple, Generic[PlayerT]):
    """One line of a player's change: `result` is 1 for ahead, ½ for level and 0 for behind."""

    opponent: PlayerT
    opposed: float
    expected: float
    result: float
    taken: float


class Elo(Generic[PlayerT]):
    """
    >>> elo = Elo()
    >>> elo.record({"Ana": 1, "Ben": 2, "Chloé": 2})
    {'Ana': 20.0, 'Ben': -10.0, 'Chloé': -10.0}
    >>> elo.rating("Ana"), round(elo.expected("Ana", "Ben"), 3)
    (1520.0, 0.543)
    """

    def __init__(self) -> None:
        self.ratings: dict[PlayerT, Rating] = {}

    def rating(self, player: PlayerT) -> float:
        return self.ratings.get(player, NEWCOMER).value

    def expected(self, player: PlayerT, opponent: PlayerT) -> float:
        """The chance that the player finishes ahead of the opponent."""
        return _expected(self.rating(player), self.rating(opponent))

    def record(self, places: Mapping[PlayerT, int]) -> dict[PlayerT, float]:
        """Rates one table's game, and gives each player's change. The changes add up to zero."""
        before = {player: self.ratings.get(player, NEWCOMER) for player in places}
        seats = [(p, places[p], value, _k(games)) for p, (value, games) in before.items()]
        changes, halves = dict.fromkeys(places, 0.0), 2 * (len(places) - 1)
        # The same sum as in `duels`, without its calls: this replays whole histories.
        for (a, place_a, rating_a, k_a), (b, place_b, rating_b, k_b) in combinations(seats, 2):
            result = 0.5 if place_a == place_b else place_a < place_b
            taken = (k_a + k_b) * (result - 1 / (1 + 10 ** ((rating_b - rating_a) / 400))) / halves
            changes[a] += taken
            changes[b] -= taken
        for player, (value, games) in before.items():
            self.ratings[player] = Rating(value + changes[player], games + 1)
        return changes


def duels(
    player: PlayerT, places: Mapping[PlayerT, int], before: Mapping[PlayerT, Rating]
) -> list[Duel[PlayerT]]:
    """What makes up one player's change, with the best-placed opponent first."""
    mine, lines = before[player], []
    for other in sorted((p for p in places if p != player), key=places.__getitem__):
        theirs = before[other]
        expected = _expected(mine.value, theirs.value)
        result = 0.5 if places[player] == places[other] else float(places[player] < places[other])
        taken = (mine.k + theirs.k) / 2 * (result - expected) / (len(places) - 1)
        lines.append(Duel(other, theirs.value, expected, result, taken))
    return lines


def _k(games: int) -> float:
    """Falls with experience: where luck is large, a settled rating should move little."""
    return 800 / (games + 20) if games < 80 else 8


def _expected(rating: float, opposed: float) -> float:
    return 1 / (1 + 10 ** ((opposed - rating) / 400))
