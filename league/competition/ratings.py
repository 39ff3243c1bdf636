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
        """Falls with experience: where luck is large, a settled rating should move little."""
        return max(8, 800 / (self.games + 20))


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
        seats = [(p, (places[p], rating.value, rating.k)) for p, rating in before.items()]
        changes, opponents = dict.fromkeys(places, 0.0), len(places) - 1
        for (a, seat_a), (b, seat_b) in combinations(seats, 2):
            taken = _duel(seat_a, seat_b, opponents)[-1]
            changes[a] += taken
            changes[b] -= taken
        for player, (value, games) in before.items():
            self.ratings[player] = Rating(value + changes[player], games + 1)
        return changes


def duels(
    player: PlayerT, places: Mapping[PlayerT, int], before: Mapping[PlayerT, Rating]
) -> list[Duel[PlayerT]]:
    """What makes up one player's change, with the best-placed opponent first."""
    seats = {p: (place, before[p].value, before[p].k) for p, place in places.items()}
    return [
        Duel(other, before[other].value, *_duel(seats[player], seats[other], len(seats) - 1))
        for other in sorted(places, key=places.__getitem__)
        if other != player
    ]


def _duel(
    mine: tuple[int, float, float], theirs: tuple[int, float, float], opponents: int
) -> tuple[float, float, float]:
    (place, rating, k), (their_place, their_rating, their_k) = mine, theirs
    expected = _expected(rating, their_rating)
    result = 0.5 if place == their_place else float(place < their_place)
    return expected, result, (k + their_k) / 2 * (result - expected) / opponents


def _expected(rating: float, opposed: float) -> float:
    return 1 / (1 + 10 ** ((opposed - rating) / 400))
