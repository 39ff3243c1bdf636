"""Holds a night in a file against the same event in the club."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from itertools import count

from league.competition.history import EventRecord
from league.exchange.records import Night, Outcome, PastGame
from league.wording import _, formats
from league.wording.imports import describe_outcomes

_Games = dict[tuple[int | None, int], PastGame]  # by round and table


def with_rounds(games: Iterable[PastGame]) -> list[PastGame]:
    """A game without a round goes in the one after the latest of any of its players."""
    latest: dict[str, int] = {}
    placed = []
    for game in sorted(games, key=lambda game: (game.round or 0, game.table)):
        round_ = game.round or 1 + max(latest.get(each.name, 0) for each in game.outcomes)
        latest |= {each.name: round_ for each in game.outcomes}
        placed.append(game._replace(round=round_))
    return placed


def stored_games(event: EventRecord, names: Mapping[int, str]) -> list[PastGame]:
    return [
        PastGame(
            table.round,
            table.number,
            table.stage,
            tuple(Outcome(names[f.player], f.place, f.score) for f in table.finishes),
        )
        for table in event.results.games
    ]


def merged(
    night: Night, event: EventRecord, names: Mapping[int, str], gone: Mapping[Hashable, date]
) -> tuple[Night, list[str], list[str]]:
    """The event as the file would leave it, what would change, and what only the club has.

    `gone` has the outcomes of any of its games that the file now puts on another date.
    """
    stored = stored_games(event, names)
    filed = (
        night.games
        if night.numbered
        else _numbered_like(
            [g for g in stored if frozenset(g.outcomes) not in gone] or stored, night.games
        )
    )
    if any(game.round for game in filed) or len({game.table for game in stored}) < len(stored):
        filed = with_rounds(filed)
    else:
        stored = [game._replace(round=None) for game in stored]
    old, new = ({(game.round, game.table): game for game in games} for games in (stored, filed))
    points = {names[player]: given for player, given in event.results.given_points.items()}
    changes = list(_changed_games(old, new))
    for key in [key for key in old if key not in new and frozenset(old[key].outcomes) in gone]:
        day = formats.day(gone[frozenset(old[key].outcomes)])
        changes.append(
            _("%(table)s is now on %(date)s in the file", table=_label(old.pop(key)), date=day)
        )
    changes += [
        _(
            "%(name)s: %(before)s here, and %(after)s in the file",
            name=name,
            before=formats.number(points[name], 2) if name in points else "–",
            after=formats.number(given, 2),
        )
        for name, given in night.points.items()
        if points.get(name) != given
    ]
    absent = [_label(game) for key, game in old.items() if key not in new]
    absent += [name for name in points if name not in night.points]
    return (
        replace(night, games=list((old | new).values()), points=points | night.points),
        changes,
        absent,
    )


def _numbered_like(stored: list[PastGame], filed: list[PastGame]) -> list[PastGame]:
    """For a file without tables, where a row added or removed would otherwise shift all the rest.

    A game takes the number of an equal one, or else of one with most of the same players.
    """

    def names(game: PastGame) -> set[str]:
        return {outcome.name for outcome in game.outcomes}

    def equal(old: PastGame, new: PastGame) -> bool:
        return set(old.outcomes) == set(new.outcomes)

    def alike(old: PastGame, new: PastGame) -> bool:
        return len(names(old) & names(new)) * 2 > len(new.outcomes)

    unclaimed, numbers = list(stored), {}
    for same in equal, alike:
        for at, game in enumerate(filed):
            twins = (
                old for old in unclaimed if game.round in (None, old.round) and same(old, game)
            )
            if at not in numbers and (twin := next(twins, None)):
                numbers[at] = twin.table
                unclaimed.remove(twin)
    free = count(max((game.table for game in stored), default=0) + 1)
    return [
        game._replace(table=numbers[at] if at in numbers else next(free))
        for at, game in enumerate(filed)
    ]


def _changed_games(old: _Games, new: _Games) -> Iterator[str]:
    for key, game in new.items():
        if key not in old:
            yield _(
                "%(table)s, only in the file: %(result)s",
                table=_label(game),
                result=describe_outcomes(game.outcomes),
            )
        elif set(game.outcomes) != set(old[key].outcomes):
            before, after = describe_outcomes(old[key].outcomes), describe_outcomes(game.outcomes)
            yield _(
                "%(name)s: %(before)s here, and %(after)s in the file",
                name=_label(game),
                before=before,
                after=after,
            )


def _label(game: PastGame) -> str:
    if game.round is None:
        return _("Table %(number)s", number=game.table)
    round_ = _("Round %(number)s", number=game.round)
    return _("%(round)s, table %(table)s", round=round_, table=game.table)
