"""Gathers rows into games, and games into nights, by their game, date, event, round and table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise

from league.competition.format import Stage
from league.exchange import values
from league.exchange.body import Body
from league.exchange.dates import DateOrder, date_in, read_date, read_time, settle_order, spelling
from league.exchange.grid import Row
from league.exchange.names import name_key
from league.exchange.records import Night, Outcome, PastGame, ranked
from league.exchange.refusal import BadValue, FileRefused, Problems
from league.exchange.results.layouts import Layout
from league.games import GAMES
from league.wording import _

_LEVELS = ("date", "event", "round", "table")  # each lies within the one before
_NOT_A_LABEL = re.compile(r"#[A-Z/0]+[!?]?|nan|n/a|-?inf(inity)?", re.IGNORECASE)
_LAST_ROUND = 9999

Cells = dict[str, str]


@dataclass
class _Game:
    row: Row
    round: int | None
    stage: Stage
    label: int | str
    outcomes: list[Outcome] = field(default_factory=list)
    whole: bool = True  # false once one of its rows was refused


_Nights = dict[object, tuple[Night, dict[object, _Game]]]


def read_nights(layouts: Sequence[Layout], game: str, order: DateOrder | None) -> list[Night]:
    rows = [(layout, row, cells) for layout in layouts for row, cells in _context(layout)]
    in_french = any(layout.body.in_french for layout in layouts)
    order = settle_order((cells["date"] for *_where, cells in rows), order, in_french=in_french)
    problems, nights = Problems(), _Nights()
    homes: list[_Game | None] = []
    for layout, row, cells in rows:
        homes.append(None)
        with problems.at(row):
            home = homes[-1] = _game_of(row, cells, _night(cells, game, order), layout, nights)
            whole, home.whole = home.whole, False
            home.outcomes += layout.outcomes(row)
            home.whole = whole
    for one, other in pairwise(homes):
        # A row that has no game leaves a neighbour's short, which is not a second problem.
        if (neighbour := one or other) and not (one and other):
            neighbour.whole = False
    for night, games in nights.values():
        night.games = list(_past_games(night, list(games.values()), problems))
    problems.raise_any()
    return [night for night, _games in nights.values() if night.games]


def _game_of(row: Row, cells: Cells, night: Night, layout: Layout, nights: _Nights) -> _Game:
    first, games = nights.setdefault((night.game, night.day, name_key(night.name)), (night, {}))
    first.starts = min(filter(None, (first.starts, night.starts)), default=None)
    game = _Game(row, *_round(cells), _label(cells["table"]))
    without_a_table = (row.sheet, row.number) if layout.whole_games else night.starts
    key = game.round, game.stage, game.label if cells["table"] else without_a_table
    return games.setdefault(key, game)


def _context(layout: Layout) -> Iterator[tuple[Row, Cells]]:
    """Merged cells, and things written once for a block, leave blanks that mean “the same”."""
    body, columns = layout.body, _columns(layout.body)
    rows = list(body.rows())
    fields = (*_LEVELS, "game", "time", "stage", "rated", "in_season")
    above = dict.fromkeys(fields, "")
    if "date" not in columns:
        above["date"] = _date_in_title(body)
    for row in rows:
        cells = {name: row.at(columns.get(name)) for name in fields}
        if not cells["date"]:
            cells["game"] = cells["game"] or above["game"]
        for level in _LEVELS[: -1 if layout.whole_games else None]:
            if cells[level] not in ("", above[level]):
                break
            cells[level] = above[level]
        yield row, (above := cells)


def _columns(body: Body) -> dict[str, int]:
    """“Game” may name the game, or number the games of a night."""
    columns = dict(body.columns)
    for column in (at for at, name in enumerate(body.fields) if name == "game"):
        cells = {row.at(column) for row in body.rows()} - {""}
        if all(values.labelled(cell) is not None or len(cell) < 3 for cell in cells):
            if columns.get("game") == column:
                del columns["game"]
            columns.setdefault("round" if "table" in columns else "table", column)
        else:
            columns["game"] = column
    return columns


def _date_in_title(body: Body) -> str:
    for title in body.titles:
        if (found := date_in(title)) and (written := spelling(found[0])) and written.year:
            return found[0]
    raise FileRefused(_("%(where)s: a column headed “date” is needed.", where=body.headings))


def _night(cells: Cells, game: str, order: DateOrder) -> Night:
    if not cells["date"]:
        raise BadValue(_("The date is missing."))
    key = values.game_key(cells["game"]) if cells["game"] else game
    if key is None:
        message = _(
            "“%(value)s” is not a game that is known here. The games are: %(known)s.",
            value=cells["game"][:30],
            known=", ".join(each.name for each in GAMES.values()),
        )
        raise BadValue(message)
    day, written = read_date(cells["date"], order), spelling(cells["date"])
    starts = read_time(cells["time"]) if cells["time"] else written.hour if written else None
    rated, in_season = (values.flag(cells[name], default=True) for name in ("rated", "in_season"))
    return Night(key, day, cells["event"], starts, rated, in_season)


def _round(cells: Cells) -> tuple[int | None, Stage]:
    said = name_key(f"{cells['stage']} {cells['round']}")
    stage = Stage.SEMI if "emi" in said else Stage.FINAL if "final" in said else Stage.REGULAR
    number = values.labelled(cells["round"])
    if not cells["round"] or (stage is not Stage.REGULAR and values.whole(cells["round"]) is None):
        return None, stage
    if number is None or not 1 <= number <= _LAST_ROUND:
        raise BadValue(
            _("“%(text)s” is not a round, such as 1 or Final.", text=cells["round"][:20])
        )
    return number, stage


def _label(table: str) -> int | str:
    if _NOT_A_LABEL.fullmatch(table):
        raise BadValue(_("“%(text)s” does not name a table.", text=table))
    number = values.labelled(table)
    return name_key(table) if number is None or not 0 <= number < 10**9 else number


def _past_games(night: Night, games: list[_Game], problems: Problems) -> Iterator[PastGame]:
    """Tables without a number take the free ones, and finals follow the last numbered round."""
    taken = {game.label for game in games}
    free = (number for number in count(1) if number not in taken)
    last = max((game.round or 0 for game in games), default=0)
    finals = [s for s in (Stage.SEMI, Stage.FINAL) if any(game.stage is s for game in games)]
    seated: set[tuple[int, str]] = set()
    for game in games:
        if not (game.whole and game.outcomes):
            continue
        with problems.at(game.row):
            round_ = game.round
            if last and round_ is None:
                if game.stage is Stage.REGULAR:
                    raise BadValue(_("The round is missing."))
                round_ = last + 1 + finals.index(game.stage)
            outcomes = ranked(night.game, game.outcomes)
            for name, *_result in outcomes if round_ else ():
                if (seat := (round_ or 0, name_key(name))) in seated:
                    message = _(
                        "%(name)s is at two tables in round %(round)s.", name=name, round=round_
                    )
                    raise BadValue(message)
                seated.add(seat)
            table = game.label if isinstance(game.label, int) else next(free)
            yield PastGame(round_, table, game.stage if round_ else Stage.REGULAR, outcomes)
