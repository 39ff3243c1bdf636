"""The line-up of an event's semi-finals and final."""

from collections.abc import Collection
from dataclasses import dataclass

from league.competition import finals
from league.competition.format import Stage
from league.db.models import Event, Round
from league.services.standings import qualifying_standings, seeding, stage_places
from league.services.tables import limits_of, reseat
from league.services.work import Work


@dataclass(frozen=True)
class Difference:
    would_be_in: list[int]
    would_be_out: list[int]


def absentees(event: Event, round_number: int) -> list[int]:
    return [entrant.player_id for entrant in event.entrants if not entrant.plays(round_number)]


def line_up(event: Event, stage: Stage, absent: Collection[int]) -> list[list[int]]:
    seeded = seeding(event, qualifying_standings(event))
    semi_places = stage_places(event, Stage.SEMI)
    return finals.line_up(stage, seeded, semi_places, absent, event.format.final_size)


def note_line_up(round_: Round, tables: list[list[int]]) -> None:
    round_.qualified = [player for table in tables for player in table]
    round_.absent = absentees(round_.event, round_.number)


def refresh_line_up(work: Work, event: Event) -> None:
    """Until play starts, an absent finalist's seat goes to the next in line, and comes back."""
    round_ = event.draft or (event.rounds[-1] if event.rounds else None)
    if round_ is None or round_.stage is Stage.REGULAR or any(t.has_started for t in round_.tables):
        return
    absent = absentees(event, round_.number)
    tables = line_up(event, round_.stage, absent)
    if tables == line_up(event, round_.stage, round_.absent) and not set(absent) & {
        player for table in round_.seating for player in table
    }:
        return  # nothing that touches the finals has changed, so changes made by hand stay
    if len(tables) != len(round_.tables) or min(map(len, tables)) < limits_of(event).fewest:
        return
    for table, players in zip(round_.tables, tables, strict=True):
        reseat(work, table, players)
    note_line_up(round_, tables)
    round_.seating_version += 1


def line_up_difference(round_: Round) -> Difference | None:
    """Who would have qualified instead, had the results been as they now stand."""
    if round_.stage is Stage.REGULAR:
        return None
    now = [p for table in line_up(round_.event, round_.stage, round_.absent) for p in table]
    newly_in = [player for player in now if player not in round_.qualified]
    newly_out = [player for player in round_.qualified if player not in now]
    return Difference(newly_in, newly_out) if newly_in and newly_out else None


def lot_drawers(round_: Round) -> list[int]:
    """The players, lowest lot first, between whom a lot decided the last seat in this round."""
    event = round_.event
    if round_.stage is Stage.REGULAR:
        return []
    qualifying = qualifying_standings(event)
    semi_places = stage_places(event, Stage.SEMI) if round_.stage is Stage.FINAL else {}
    merit = {row.player: (semi_places.get(row.player), row.rank) for row in qualifying}
    in_line = [
        player
        for player in finals.after_stage(seeding(event, qualifying), semi_places)
        if player not in round_.absent
    ]
    seats = len(round_.qualified)
    if len(in_line) <= seats or merit[in_line[seats - 1]] != merit[in_line[seats]]:
        return []
    return [player for player in in_line if merit[player] == merit[in_line[seats]]]
