"""What every change to a seating goes through: its checks, its record, and its undoing."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from league.db.models import Round, Table
from league.services.lists.entrants import bring_to, note_seen
from league.services.lists.seats import reseat
from league.services.lookup import entrant_of, open_round
from league.services.outbox.of_a_night import tell_seats
from league.services.room.availability import Numbering, note_vacated, require_free, unnote_vacated
from league.services.work import Refused, Stale, Work
from league.wording import _

Seats = Mapping[int, Sequence[int]]  # the players at each table, by its number


class Move(NamedTuple):
    player: int
    source: int | None  # a table's number, or None for no seat
    target: int | None


def seats_of(round_: Round) -> dict[int, list[int]]:
    return {table.number: table.player_ids for table in round_.tables}


def moves(before: Seats, after: Seats) -> list[Move]:
    was, now = ({p: n for n, table in seats.items() for p in table} for seats in (before, after))
    everyone = (Move(player, was.get(player), now.get(player)) for player in was | now)
    return [move for move in everyone if move.source != move.target]


def editable(work: Work, round_id: int, players: Sequence[int], based_on: int) -> Round:
    round_ = open_round(work.session, round_id)
    if based_on != round_.seating_version:
        raise Stale(_("The seating has changed since this page was opened. Check it again."))
    for player in players:
        entrant_of(round_.event, player)
    return round_


def change_seats(work: Work, round_: Round, wanted: Seats, action: str) -> list[Move]:
    """Gives these tables these players, opening any that are new. The others stay as they are."""
    before = seats_of(round_)
    tables = {table.number: table for table in round_.tables}
    changed = {n: players for n, players in wanted.items() if list(players) != before.get(n)}
    made = moves(before, {**before, **changed})
    require_free_for(round_, changed)
    for number, players in changed.items():
        if number not in tables:
            tables[number] = Table(number=number)
            round_.tables.append(tables[number])
        elif not tables[number].seats:  # it may have been closed for being empty
            tables[number].voided_for, tables[number].vacated = None, False
        _require_unstarted(tables[number], players)
        reseat(work, tables[number], players)
    if changed:
        round_.earlier_seats = {str(number): before.get(number, []) for number in changed}
        starters = [players[0] for players in changed.values() if players]
        record_change(work, round_, action, [move.player for move in made] or starters)
    return made


def last_change(round_: Round) -> list[Move] | None:
    """Who it moved, for as long as it can be undone."""
    earlier, now = _earlier(round_), seats_of(round_)
    if not earlier or any(t.was_played for t in round_.tables if t.number in earlier):
        return None
    return moves({**now, **earlier}, now)


def undo_change(work: Work, round_id: int, based_on: int) -> list[Move]:
    """Everyone gets their seat back. Someone who has left has still left."""
    round_ = editable(work, round_id, [], based_on)
    if not (earlier := _earlier(round_)):
        raise Refused(_("There is no change to undo."))
    closed = {number for number in earlier if not seats_of(round_).get(number)}
    if taken := closed.intersection(Numbering.of(round_.event).taken):
        raise Refused(_("Table %(table)s has been given to another game.", table=min(taken)))
    for player in chain(*earlier.values()):
        entrant_of(round_.event, player)
    made = change_seats(work, round_, earlier, "seating_change_undone")
    round_.earlier_seats = None
    unnote_vacated(round_.event)
    return made


def require_free_for(round_: Round, wanted: Seats) -> None:
    require_free(round_.event, _sitting_down(round_, wanted), round_.number, round_.stage)


def welcome(round_: Round, wanted: Seats) -> None:
    """Whoever is brought to a table that has yet to play is here, whatever was said before."""
    event, seated = round_.event, {p for table in round_.tables for p in table.player_ids}
    newcomers = [player for player in _sitting_down(round_, wanted) if player not in seated]
    for entrant in (entrant_of(event, player) for player in newcomers):
        note_seen(event, entrant)
        entrant.left = False
        entrant.sits_out = None if entrant.sits_out == round_.number else entrant.sits_out
        bring_to(event, entrant.player_id)


def record_change(work: Work, round_: Round, action: str, players: Sequence[int]) -> None:
    if not round_.is_draft:
        drop_empty_tables(round_)
    note_vacated(round_.event)
    round_.seating_version += 1
    round_.plan = []  # a rotation's later rounds were planned around the old seating
    work.record_round(action, round_, players=list(players))
    tell_seats(work, round_, players)


def drop_empty_tables(round_: Round) -> None:
    for table in [table for table in round_.tables if not table.seats]:
        if table.sheets:  # withdrawn, but never deleted
            table.voided_for = _("Everyone moved to other tables.")
        else:
            round_.tables.remove(table)


def _sitting_down(round_: Round, wanted: Seats) -> list[int]:
    """Those who would come to a game that is still to be played, or being played."""
    if not (round_.is_draft or round_.is_on):
        return []
    over = {t.number for t in round_.tables if t.seats and (t.vacated or not t.is_missing)}
    before = seats_of(round_)
    return [p for n in wanted if n not in over for p in wanted[n] if p not in before.get(n, ())]


def _require_unstarted(table: Table, players: Sequence[int]) -> None:
    if table.has_started:
        message = _(
            "Table %(table)s has started: someone is keeping its score. Its players can still be "
            "swapped.",
            table=table.number,
        )
        raise Refused(message)
    for seat in table.seats:
        if seat.played and seat.player_id not in players:
            message = _(
                "%(name)s played at table %(table)s, so that seat stays theirs. "
                "If that is wrong, press “Is back” first.",
                name=seat.player.name,
                table=table.number,
            )
            raise Refused(message)


def _earlier(round_: Round) -> dict[int, list[int]]:
    return {int(number): players for number, players in (round_.earlier_seats or {}).items()}
