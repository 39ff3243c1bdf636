"""Gathers rows into games, and games into nights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import time
from itertools import count, pairwise

from league.competition.format import Stage
from league.exchange.cells import values
from league.exchange.cells.dates import DateOrder, settle_order
from league.exchange.cells.grid import Row
from league.exchange.records import Night, Outcome, PastGame, ranked
from league.exchange.refusal import BadValue, Problems
from league.exchange.results.context import Cells, night_of, round_of, rows_in_context, table_of
from league.exchange.results.layouts import Layout
from league.names.spelling import name_key
from league.wording import _, ngettext
from skull_engine.verdict import places_by

_DAWN = time(5)


@dataclass
class _Game:
    row: Row
    round: int | None
    stage: Stage
    label: int | str  # empty if the file has no tables
    starts: time | None
    outcomes: list[Outcome] = field(default_factory=list)
    whole: bool = True  # false once one of its rows was refused


_Nights = dict[object, tuple[Night, dict[object, _Game]]]


def read_nights(
    layouts: Sequence[Layout], game: str, order: DateOrder | None
) -> tuple[list[Night], list[str]]:
    """With a note on any rows of other games. If there are no others, they are problems."""
    every = [(layout, row, cells) for layout in layouts for row, cells in rows_in_context(layout)]
    rows = [each for each in every if not _is_another_game(each[2]["game"])] or every
    in_french = any(layout.body.in_french for layout in layouts)
    order = settle_order((cells["date"] for *_where, cells in rows), order, in_french=in_french)
    problems, nights = Problems(), _Nights()
    homes: list[_Game | None] = []
    for layout, row, cells in rows:
        homes.append(None)
        with problems.at(row):
            home = homes[-1] = _game_of(row, cells, night_of(cells, game, order), layout, nights)
            whole, home.whole = home.whole, False
            home.outcomes += layout.outcomes(row)
            home.whole = whole
    for one, other in pairwise(homes):
        # A row that has no game leaves a neighbour's short, which is not a second problem.
        if (neighbour := one or other) and not (one and other):
            neighbour.whole = False
    for night, games in nights.values():
        night.numbered = any(each.label != "" for each in games.values())
        night.games = list(_past_games(night, list(games.values()), problems))
    problems.raise_any()
    others = len(every) - len(rows)
    note = ngettext(
        "%(num)s row of another game is left out.",
        "%(num)s rows of other games are left out.",
        others,
    )
    return [night for night, _games in nights.values() if night.games], [note] * bool(others)


def _is_another_game(name: str) -> bool:
    """A misspelt name of one of our games is a problem to name, and not another game."""
    return bool(name) and values.game_key(name) is None and "sk" not in name_key(name)[:2]


def _game_of(row: Row, cells: Cells, night: Night, layout: Layout, nights: _Nights) -> _Game:
    first, games = nights.setdefault((night.game, night.day, name_key(night.name)), (night, {}))
    first.starts = min(filter(None, (first.starts, night.starts)), key=_lateness, default=None)
    game = _Game(row, *round_of(cells), table_of(cells), night.starts)
    without_a_table = (row.sheet, row.number) if layout.whole_games else night.starts
    return games.setdefault(
        (game.round, game.stage, game.label if cells["table"] else without_a_table), game
    )


def _lateness(starts: time | None) -> tuple[bool, time]:
    """The small hours are the end of a night."""
    return (False, time.min) if starts is None else (starts < _DAWN, starts)


def _past_games(night: Night, games: list[_Game], problems: Problems) -> Iterator[PastGame]:
    """Tables without a number take the free ones, and finals follow the last numbered round."""
    taken = {game.label for game in games}
    free = (number for number in count(1) if number not in taken)
    last = max((game.round or 0 for game in games), default=0)
    finals = [s for s in (Stage.SEMI, Stage.FINAL) if any(game.stage is s for game in games)]
    seated: set[tuple[int, str]] = set()
    for game in sorted(games, key=lambda game: _lateness(game.starts)):
        if not (game.whole and game.outcomes):
            continue
        with problems.at(game.row):
            round_ = game.round
            if last and round_ is None:
                if game.stage is Stage.REGULAR:
                    raise BadValue(_("The round is missing."))
                round_ = last + 1 + finals.index(game.stage)
            for outcomes in [ranked(night.game, each) for each in _separate_games(game)]:
                if round_:
                    _take_seats(round_, outcomes, seated)
                table = game.label if isinstance(game.label, int) else next(free)
                yield PastGame(round_, table, game.stage if round_ else Stage.REGULAR, outcomes)


def _separate_games(game: _Game) -> list[list[Outcome]]:
    """Places that run 1, 2, 3, 1, 2, 3 are two games, which a table's number cannot both have."""
    given = [each.place or 0 for each in game.outcomes]
    if 0 in given or given == places_by([-place for place in given]):
        return [game.outcomes]
    parts: list[list[Outcome]] = [[]]
    for outcome in game.outcomes:
        places = [each.place or 0 for each in parts[-1]]
        if (
            outcome.place == 1
            and len(places) > 1
            and places[0] == 1
            and 1 < places[-1] <= len(places)
        ):
            parts.append([])
        parts[-1].append(outcome)
    if min(map(len, parts)) < 2:
        return [game.outcomes]
    if len(parts) > 1 and game.label != "":
        raise BadValue(
            _("The places start again from 1. Two games need different tables or rounds.")
        )
    return parts


def _take_seats(round_: int, outcomes: Sequence[Outcome], seated: set[tuple[int, str]]) -> None:
    for name, *_result in outcomes:
        if (round_, name_key(name)) in seated:
            raise BadValue(
                _("%(name)s is at two tables in round %(round)s.", name=name, round=round_)
            )
        seated.add((round_, name_key(name)))
