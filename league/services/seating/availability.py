"""Who and what is free: the players who can be seated, and the table numbers not in use."""

from collections.abc import Iterable
from itertools import chain, product

from league.competition.format import Stage
from league.db.models import Event, Table
from league.services.lookup import other_games
from league.services.work import Refused
from league.wording import _


def absentees(event: Event) -> list[int]:
    """Those whom the finals pass over. Sitting out is for a regular round, and loses no place."""
    must_arrive = event.format.only_present
    return [e.player_id for e in event.entrants if e.is_gone or (must_arrive and not e.arrived)]


def present_for(event: Event, round_number: int) -> set[int]:
    """For a regular round."""
    playing = {e.player_id for e in event.entrants if e.sits_out != round_number}
    return playing - set(absentees(event))


def busy_players(event: Event, round_number: int, stage: Stage = Stage.REGULAR) -> dict[int, Table]:
    """Those who are in a game of open play, or in the room's other game, and where."""
    tables = [table for other in other_games(event) for table in other.occupied_tables]
    if event.format.is_open_play and stage is Stage.REGULAR:
        tables += [table for table in event.live_tables if table.round.number != round_number]
    return {player: table for table in tables for player in table.player_ids}


def free_players(event: Event, round_number: int | None = None) -> list[int]:
    """Who can be seated in a regular round, the next by default."""
    number = round_number or event.next_number
    return sorted(present_for(event, number) - busy_players(event, number).keys())


def bring_to(event: Event, player_id: int) -> bool:
    """Makes it the one game in its room that they are at. Answers whether anything changed."""
    entries = [(each, e) for each in (event, *other_games(event)) for e in each.entrants]
    wrong = [
        e for each, e in entries if e.player_id == player_id and e.elsewhere == (each is event)
    ]
    for entrant in wrong:
        entrant.elsewhere = not entrant.elsewhere
    return bool(wrong)


def join_room(event: Event) -> None:
    """Those who are also at another game stay there, unless they are seated in this one."""
    others, mine = other_games(event), _in_play(event)
    theirs = [table for other in others for table in _in_play(other)]
    for table, other in product(mine, theirs):
        if table.number == other.number or set(table.player_ids) & set(other.player_ids):
            message = _(
                "Table %(table)s has no result, and the room’s other game has its number or one "
                "of its players. Wait until one of the events is between rounds.",
                table=table.number,
            )
            raise Refused(message)
    taken = {e.player_id for other in others for e in other.entrants if not e.is_gone}
    seated = {player for table in mine for player in table.player_ids}
    for entrant in event.entrants:
        if entrant.player_id in taken & seated:
            bring_to(event, entrant.player_id)
        elif entrant.player_id in taken:
            entrant.elsewhere = True


def numbers_in_use(event: Event) -> set[int]:
    """The room's other game keeps its tables between rounds, since its boxes are on them."""
    tables = event.live_tables if event.format.is_open_play else []
    for other in other_games(event):
        tables += other.live_tables
        tables += [
            t for round_ in (*other.rounds[-1:], other.draft) if round_ for t in round_.tables
        ]
    return {table.number for table in tables}


def table_numbers(
    event: Event, tables: int, wanted: Iterable[int] = (), besides: Iterable[int] = ()
) -> list[int]:
    """The wanted ones, then in a shared room those that the event has had, then the lowest."""
    taken = numbers_in_use(event).union(besides)
    had = [t.number for r in reversed(event.rounds) for t in r.tables] if event.room_key else []
    choices = chain(sorted(wanted), had, range(1, tables + len(taken) + 1))
    return sorted([number for number in dict.fromkeys(choices) if number not in taken][:tables])


def _in_play(event: Event) -> list[Table]:
    return [*event.live_tables, *(event.draft.tables if event.draft else ())]
