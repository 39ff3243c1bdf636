"""Steps shared by the use cases that put people in seats."""

from collections.abc import Sequence

from league.competition.seating import TableLimits
from league.db.models import Event, Player, Seat, Table
from league.games import GAMES
from league.services.work import Work


def limits_of(event: Event) -> TableLimits:
    return TableLimits(*GAMES[event.game].seat_limits(event.options))


def history_before(event: Event, number: int) -> list[list[list[int]]]:
    return [round_.seating for round_ in event.rounds if round_.number < number]


def pairs_apart(event: Event) -> list[tuple[int, int]]:
    return [(pair.player_id, pair.other_id) for pair in event.kept_apart]


def pins_of(event: Event) -> dict[int, int]:
    return {e.player_id: e.pinned_table for e in event.entrants if e.pinned_table is not None}


def new_seats(work: Work, players: Sequence[int]) -> list[Seat]:
    return [
        Seat(number=number, player_id=player, player=work.session.get_one(Player, player))
        for number, player in enumerate(players, 1)
    ]


def reseat(work: Work, table: Table, players: Sequence[int]) -> None:
    if list(players) != table.player_ids:
        table.seats.clear()
        work.session.flush()  # the old seats must go before their numbers are used again
        table.seats.extend(new_seats(work, players))
