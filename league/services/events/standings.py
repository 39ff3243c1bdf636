"""A loaded event's standings, derived from its accepted sheets."""

from fractions import Fraction

from league.competition.format import Stage
from league.competition.points import Finish, table_points
from league.competition.results import Results, TableResult
from league.db.models import Event, Sheet


def results_of(event: Event) -> Results:
    entrants = sorted(event.entrants, key=lambda entrant: entrant.player.name_key)
    return Results(
        event.format,
        event.scoring,
        lots={entrant.player_id: entrant.lot for entrant in entrants},
        regular_rounds=sum(round_.stage is Stage.REGULAR for round_ in event.rounds),
        tables=[
            TableResult(
                table.id,
                round_.number,
                round_.stage,
                table.number,
                tuple(table.player_ids),
                table.voided_for is not None,
                _finishes(table.result) if table.result else (),
            )
            for round_ in event.rounds
            for table in round_.tables
        ],
        adjustments=[(each.player_id, each.points) for each in event.adjustments],
        disqualified=[e.player_id for e in entrants if e.disqualified_for is not None],
        given_points={e.player_id: e.given_points for e in entrants if e.given_points is not None},
    )


def sheet_points(event: Event, sheet: Sheet) -> list[Fraction]:
    return table_points(_finishes(sheet), event.scoring)


def _finishes(sheet: Sheet) -> tuple[Finish, ...]:
    return tuple(
        Finish(p.player_id, p.place, p.won, p.shares_prize, p.score) for p in sheet.placings
    )
