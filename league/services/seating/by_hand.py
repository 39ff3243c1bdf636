"""Changes to a seating by hand, before or after it is published. None of them loses a result."""

from collections.abc import Sequence
from itertools import count

from league.competition.seating import compromises, table_sizes
from league.db.models import Round, Table
from league.services.lookup import entrant_of, open_round
from league.services.seating.constraints import history_before, limits_of, pairs_apart, pins_of
from league.services.seating.seats import reseat
from league.services.sheets.results import reissue_for_new_seats
from league.services.work import Refused, Stale, Work
from league.wording import _

NEW_TABLE = 0


def swap_players(work: Work, round_id: int, players: Sequence[int], based_on: int) -> None:
    """Each takes the other's seat, and with it any result: the sheet records what the seat did."""
    round_ = _editable(work, round_id, players, based_on)
    if len(set(players)) != 2:
        raise Refused(_("Tick exactly two players to swap them."))
    other = {players[0]: players[1], players[1]: players[0]}
    for table in _tables_of(round_, players):
        reseat(work, table, [other.get(player, player) for player in table.player_ids])
        reissue_for_new_seats(work, table)
    _record(work, round_, "players_swapped", players)


def move_players(
    work: Work, round_id: int, players: Sequence[int], to: int | None, based_on: int
) -> None:
    """To the table with that number, to a `NEW_TABLE`, or with None off their tables."""
    round_ = _editable(work, round_id, players, based_on)
    if not players:
        raise Refused(_("Tick the players to move first."))
    target = None if to is None else _table_numbered(round_, to)
    sources = _tables_of(round_, players)
    for table in filter(None, [*sources, target]):
        _require_unstarted(table)
    for table in sources:
        reseat(work, table, [player for player in table.player_ids if player not in players])
    if target:
        reseat(work, target, [*target.player_ids, *dict.fromkeys(players)])
        if len(target.seats) > (most := limits_of(round_.event).most):
            message = _("Table %(table)s seats %(most)s at most.", table=target.number, most=most)
            raise Refused(message)
    _record(work, round_, "players_moved", players)


def make_starter(work: Work, round_id: int, players: Sequence[int], based_on: int) -> None:
    """Turns the table, so that the player has seat 1 and keeps their neighbours."""
    round_ = _editable(work, round_id, players, based_on)
    tables = _tables_of(round_, players)
    if len(players) != 1 or not tables:
        raise Refused(_("Tick one seated player to make them start."))
    _require_unstarted(tables[0])
    seated = tables[0].player_ids
    at = seated.index(players[0])
    reseat(work, tables[0], seated[at:] + seated[:at])
    _record(work, round_, "starter_changed", players)


def even_out(work: Work, round_id: int, based_on: int) -> None:
    """Frees the seats of those who are away, and mends the table sizes with the fewest moves."""
    round_ = _editable(work, round_id, [], based_on)
    event, limits = round_.event, limits_of(round_.event)
    here = {entrant.player_id for entrant in event.entrants if entrant.plays(round_.number)}
    tables = [t for t in round_.tables if t.is_missing and t.seats and not t.has_started]
    staying = {table: [p for p in table.player_ids if p in here] for table in tables}
    players = sum(map(len, staying.values()))
    if players < limits.fewest:
        raise Refused(
            _("Too few players are left at tables that have not started. Void the table.")
        )
    # Only as many tables break up as must, to keep the rest from being dull.
    kept = max(min(len(tables), players // limits.comfortable), -(-players // limits.most))
    sizes = table_sizes(players, limits=limits, tables=kept) + [0] * (len(tables) - kept)
    size_of = dict(zip(sorted(tables, key=lambda t: -len(staying[t])), sizes, strict=True))
    pins, moving = pins_of(event), []
    for table, seated in staying.items():
        last_to_move = sorted(seated, key=lambda player: player not in pins)
        moving += last_to_move[size_of[table] :]
        staying[table] = [player for player in seated if player not in moving]
    for player in moving:
        with_room = [staying[table] for table in tables if len(staying[table]) < size_of[table]]
        min(with_room, key=lambda seated: _cost(round_, [*seated, player])).append(player)
    for table, seated in staying.items():
        reseat(work, table, seated)
    _record(work, round_, "tables_evened_out", moving)


def drop_empty_tables(round_: Round) -> None:
    for table in [table for table in round_.tables if not table.seats]:
        if table.sheets:  # withdrawn, but never deleted
            table.voided_for = _("Everyone moved to other tables.")
        else:
            round_.tables.remove(table)


def _cost(round_: Round, table: list[int]) -> tuple[int, int]:
    history = history_before(round_.event, round_.number)
    found = compromises([table], history, apart=pairs_apart(round_.event))
    return len(found.together), len(found.rematches)


def _editable(work: Work, round_id: int, players: Sequence[int], based_on: int) -> Round:
    round_ = open_round(work.session, round_id)
    if based_on != round_.seating_version:
        raise Stale(_("The seating has changed since this page was opened. Check it again."))
    for player in players:
        entrant_of(round_.event, player)
    return round_


def _tables_of(round_: Round, players: Sequence[int]) -> list[Table]:
    return [table for table in round_.tables if set(table.player_ids) & set(players)]


def _table_numbered(round_: Round, number: int) -> Table:
    if number == NEW_TABLE:
        event = round_.event
        busy = event.missing_tables if event.format.is_open_play else []
        taken = {table.number for table in (*round_.tables, *busy)}
        round_.tables.append(Table(number=next(n for n in count(1) if n not in taken)))
        return round_.tables[-1]
    for table in round_.tables:
        if table.number == number and table.voided_for is None:
            return table
    raise Refused(_("There is no table %(table)s in this round.", table=number))


def _require_unstarted(table: Table) -> None:
    if table.has_started:
        message = _(
            "Table %(table)s has started: it has a result or typed lines. "
            "Its players can still be swapped.",
            table=table.number,
        )
        raise Refused(message)


def _record(work: Work, round_: Round, action: str, players: Sequence[int]) -> None:
    if not round_.is_draft:
        drop_empty_tables(round_)
    round_.seating_version += 1
    round_.plan = []  # a rotation's later rounds were planned around the old seating
    work.record(action, round_.event, round=round_.number, players=list(players))
