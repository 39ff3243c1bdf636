"""A small night, worked out by the same functions as a real one."""

from dataclasses import dataclass

from league.competition.points import Finish, Scoring
from league.competition.ratings import Duel, Rating, duels
from league.competition.standings import PlayedTable, Standing, standings

_NAMES = ("Ana", "Ben", "Chloé", "Dev")
_FINISHING_ORDERS = (0, 1, 2, 3), (2, 1, 3, 0), (2, 3, 1, 0)  # Ana and Ben end level on points
_RATINGS = Rating(1500, 20), Rating(1450, 20), Rating(1600, 20), Rating(1500, 20)
_FOLLOWED = 1


@dataclass(frozen=True)
class Example:
    names: dict[int, str]
    standings: list[Standing]
    followed: int
    rating: Rating
    duels: list[Duel[int]]


def worked_example(scoring: Scoring) -> Example:
    tables = [
        [Finish(player, place, place == 1, place == 1) for place, player in enumerate(order, 1)]
        for order in _FINISHING_ORDERS
    ]
    names = dict(enumerate(_NAMES))
    return Example(
        names,
        standings(names, [PlayedTable(*each) for each in enumerate(tables, 1)], scoring),
        _FOLLOWED,
        _RATINGS[_FOLLOWED],
        duels(_FOLLOWED, {f.player: f.place for f in tables[0]}, dict(enumerate(_RATINGS))),
    )
