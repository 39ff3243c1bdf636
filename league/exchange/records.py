"""What a file brings in, whatever its layout was."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from fractions import Fraction
from typing import NamedTuple

from league.competition.format import Stage
from league.exchange.refusal import BadValue
from league.games import GAMES
from league.names.spelling import name_key
from league.wording import _
from skull_engine.verdict import places_by


class Outcome(NamedTuple):
    name: str
    place: int | None
    score: int | None = None


class PastGame(NamedTuple):
    round: int | None  # None if the file has no rounds
    table: int
    stage: Stage
    outcomes: tuple[Outcome, ...]  # each with a place


@dataclass
class Night:
    """An event's games, or else only each player's points."""

    game: str
    day: date
    name: str = ""
    starts: time | None = None
    rated: bool = True
    in_season: bool = True
    numbered: bool = False  # whether the file names its tables, or they were only counted
    games: list[PastGame] = field(default_factory=list)
    points: dict[str, Fraction] = field(default_factory=dict)

    def names(self) -> Iterator[str]:
        yield from self.points
        yield from (outcome.name for game in self.games for outcome in game.outcomes)


@dataclass(frozen=True)
class Contents:
    players: Sequence[str] = ()
    nights: Sequence[Night] = ()
    notes: Sequence[str] = ()  # what was left out or assumed

    def names(self) -> list[str]:
        """Each once, as first spelt."""
        every = dict.fromkeys([*self.players, *(n for night in self.nights for n in night.names())])
        first: dict[str, str] = {}
        for name in every:
            first.setdefault(name_key(name), name)
        return list(first.values())


def ranked(game: str, outcomes: Sequence[Outcome]) -> tuple[Outcome, ...]:
    """Given places come before scores. Those without a place tie below the rest."""
    _require_a_table(game, [outcome.name for outcome in outcomes])
    places = [outcome.place for outcome in outcomes if outcome.place]
    scores = [outcome.score for outcome in outcomes if outcome.score is not None]
    scored = len(scores) == len(outcomes)
    if scored and len(places) < len(outcomes):
        final = places_by([(-(each.place or 99), each.score) for each in outcomes])
    elif not places:
        unscored = next(outcome.name for outcome in outcomes if outcome.score is None)
        raise BadValue(_("%(name)s has neither a place nor a score.", name=unscored))
    elif 1 not in places:
        raise BadValue(_("Nobody has first place in this game."))
    elif max(places) > len(places):
        message = _(
            "This game has a place %(place)s, but only %(count)s players with a place.",
            place=max(places),
            count=len(places),
        )
        raise BadValue(message)
    else:
        final = places_by([-(outcome.place or 99) for outcome in outcomes])
    return tuple(
        Outcome(outcome.name, place, outcome.score if scored else None)
        for outcome, place in zip(outcomes, final, strict=True)
    )


def _require_a_table(game: str, names: list[str]) -> None:
    played, seen = GAMES[game], set()
    for name in names:
        if name_key(name) in seen:
            message = _(
                "%(name)s is in this game twice. Two games need different tables or rounds.",
                name=name,
            )
            raise BadValue(message)
        seen.add(name_key(name))
    fewest, most, _comfortable = played.seat_limits(played.options_seating(len(names)))
    if not fewest <= len(names) <= most:
        message = _(
            "%(game)s takes %(fewest)s to %(most)s players, and this game has %(count)s.",
            game=played.name,
            fewest=fewest,
            most=most,
            count=len(names),
        )
        raise BadValue(message)
