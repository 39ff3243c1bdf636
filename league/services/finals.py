"""The line-up of an event's semi-finals and final."""

from collections.abc import Collection
from dataclasses import dataclass

from league.competition import finals
from league.competition.format import Stage
from league.db.models import Event, Round
from league.services.standings import qualifying_standings, seeding, stage_places
from league.services.tables import reseat
from league.services.work import Work


@dataclass(frozen=True)
class Difference:
    entering: list[int]
    leaving: list[int]


def absentees(event: Event, round_number: int) -> list[int]:
    return [entrant.player_id for entrant in event.entrants if not entrant.plays(round_number)]


def line_up(event: Event, stage: Stage, absent: Collection[int]) -> list[list[int]]:
    seeded = seeding(event, qualifying_standings(event))
    semi_places = stage_places(event, Stage.SEMI)
    return finals.line_up(stage, seeded, semi_places, absent, event.format.final_size)


def note_line_up(round_: Round, tables: list[list[int]]) -> None:
    round_.qualified = _flat(tables)
    round_.absent = absentees(round_.event, round_.number)


def refresh_line_up(work: Work, event: Event) -> Difference | None:
    """Until a table starts, an absentee's seat there goes to the next in line, and comes back.

    Everyone else stays at their table. Answers with who came and went.
    """
    round_ = event.draft or (event.rounds[-1] if event.rounds else None)
    if round_ is None or round_.stage is Stage.REGULAR:
        return None
    absent = absentees(event, round_.number)
    before, now = (_flat(line_up(event, round_.stage, away)) for away in (round_.absent, absent))
    seated, unstarted = _flat(round_.seating), [t for t in round_.tables if not t.has_started]
    going = [
        player
        for table in unstarted
        for player in table.player_ids
        if player in absent or (player in before and player not in now)
    ]
    substitutes = dict(zip(going, [player for player in now if player not in seated], strict=False))
    if not substitutes:
        return None
    for table in unstarted:
        players = [substitutes.get(player, player) for player in table.player_ids]
        if players != table.player_ids:
            order = seeding(event, qualifying_standings(event))
            reseat(
                work,
                table,
                sorted(players, key=lambda p: order.index(p) if p in order else len(order)),
            )
    note_line_up(round_, [[substitutes.get(player, player) for player in round_.qualified]])
    round_.seating_version += 1
    return Difference(list(substitutes.values()), list(substitutes))


def line_up_difference(round_: Round) -> Difference | None:
    """Who would have qualified instead, had the results been as they now stand."""
    if round_.stage is Stage.REGULAR:
        return None
    now = _flat(line_up(round_.event, round_.stage, round_.absent))
    newly_in = [player for player in now if player not in round_.qualified]
    newly_out = [player for player in round_.qualified if player not in now]
    return Difference(newly_in, newly_out) if newly_in and newly_out else None


def lot_drawers(event: Event, stage: Stage, absent: Collection[int]) -> list[int]:
    """The players, lowest lot first, between whom a lot decides the stage's last seat."""
    if stage is Stage.REGULAR:
        return []
    qualifying = qualifying_standings(event)
    semi_places = stage_places(event, Stage.SEMI) if stage is Stage.FINAL else {}
    merit = {row.player: (semi_places.get(row.player), row.rank) for row in qualifying}
    in_order = finals.after_stage(seeding(event, qualifying), semi_places)
    in_line = [player for player in in_order if player not in absent]
    seats = len(_flat(line_up(event, stage, absent)))
    if len(in_line) <= seats or merit[in_line[seats - 1]] != merit[in_line[seats]]:
        return []
    return [player for player in in_line if merit[player] == merit[in_line[seats]]]


def _flat(tables: list[list[int]]) -> list[int]:
    return [player for table in tables for player in table]
