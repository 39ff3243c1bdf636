"""Every event of one game in the order played, and the ratings that follow from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from league.competition.expected import Expected
from league.competition.format import EventKind
from league.competition.ratings import NEWCOMER, Duel, Elo, Rating, duels
from league.competition.results import Results, TableResult
from skull_engine.verdict import places_by

INACTIVE_AFTER = timedelta(days=180)


@dataclass(frozen=True, eq=False)
class EventRecord:
    """An event at one revision. It is compared by identity, so it makes a cheap key."""

    id: int
    revision: str
    name: str
    day: date
    rated: bool
    in_season: bool
    kind: EventKind
    finished: bool
    results: Results
    capacity: int | None = None
    signed_up: int = 0
    series_id: int | None = None
    venue_id: int | None = None
    expected: Expected = field(default_factory=Expected)  # nobody, once it is finished


@dataclass(frozen=True)
class EventRatings:
    before: Mapping[int, tuple[Rating, ...]] = field(default_factory=dict)  # by table, then seat
    after: Mapping[int, Rating] = field(default_factory=dict)
    gains: Mapping[int, float] = field(default_factory=dict)

    def duels(self, table: TableResult, player: int) -> list[Duel[int]]:
        """Empty if the game was not rated."""
        if table.id not in self.before:
            return []
        before = dict(zip(table.players, self.before[table.id], strict=True))
        return duels(player, table.places, before)


class Rung(NamedTuple):
    rank: int
    player: int
    rating: Rating
    last_played: date
    active: bool


@dataclass(frozen=True)
class History:
    events: Mapping[int, EventRecord]
    rated: Mapping[EventRecord, EventRatings]
    current: Mapping[int, Rating]

    @classmethod
    def of(cls, events: Iterable[EventRecord], earlier: "History | None" = None) -> "History":
        """Takes over the `earlier` ratings up to the first event that differs, then replays."""
        by_id = {event.id: event for event in events}
        known = iter(earlier.rated.items() if earlier else ())
        elo: Elo[int] = Elo()
        rated = {}
        for event in by_id.values():
            if not event.rated:
                continue
            same, ratings = next(known, (None, None))
            if ratings and same is event:
                elo.ratings.update(ratings.after)
            else:
                known, ratings = iter(()), _rate(event, elo)
            rated[event] = ratings
        return cls(by_id, rated, elo.ratings)

    def ratings_in(self, event_id: int) -> EventRatings:
        return self.rated.get(self.events[event_id]) or EventRatings()

    def rating(self, player: int) -> Rating:
        return self.current.get(player, NEWCOMER)

    def yet_to_play(self, players: set[int]) -> set[int]:
        unrated = (event.results.tables for event in self.events.values() if not event.rated)
        return players.difference(self.current, *(t.players for each in unrated for t in each))

    @cached_property
    def ladder(self) -> list[Rung]:
        """Inactivity counts back from the club's last game, so a summer break empties nothing."""
        last = {player: event.day for event, rated in self.rated.items() for player in rated.after}
        latest = max(last.values(), default=date.max)
        return _ranked(
            Rung(0, player, rating, last[player], latest - last[player] <= INACTIVE_AFTER)
            for player, rating in self.current.items()
        )

    @cached_property
    def active_ladder(self) -> list[Rung]:
        return _ranked(rung for rung in self.ladder if rung.active)


def _rate(event: EventRecord, elo: Elo[int]) -> EventRatings:
    before, gains = {}, dict[int, float]()
    for table in event.results.games:
        before[table.id] = tuple(elo.ratings.get(player, NEWCOMER) for player in table.players)
        for player, change in elo.record(table.places).items():
            gains[player] = gains.get(player, 0) + change
    return EventRatings(before, {player: elo.ratings[player] for player in gains}, gains)


def _ranked(rungs: Iterable[Rung]) -> list[Rung]:
    def merit(rung: Rung) -> float:
        return round(rung.rating.value, 6)  # the same sum in another order is still a tie

    best_first = sorted(rungs, key=lambda rung: (-merit(rung), rung.player))
    ranks = places_by(list(map(merit, best_first)))
    return [rung._replace(rank=rank) for rank, rung in zip(ranks, best_first, strict=True)]
