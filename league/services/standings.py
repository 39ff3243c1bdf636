"""An event's standings, derived from its accepted sheets."""

from collections import Counter, defaultdict
from fractions import Fraction

from league.competition import finals
from league.competition.format import Stage
from league.competition.points import Finish, table_points
from league.competition.standings import PlayedTable, Standing, standings
from league.db.models import Event, Sheet


def event_standings(event: Event) -> list[Standing]:
    qualifying = qualifying_standings(event)
    places = {stage: stage_places(event, stage) for stage in (Stage.SEMI, Stage.FINAL)}
    return finals.with_finals(qualifying, seeding(event, qualifying), places)


def qualifying_standings(event: Event) -> list[Standing]:
    """As they stand on the regular rounds alone."""
    extra: dict[int, Fraction] = defaultdict(Fraction)
    for adjustment in event.adjustments:
        extra[adjustment.player_id] += adjustment.points
    for player, missed in missed_rounds(event).items():
        extra[player] += missed * event.scoring.missed_round
    return standings(
        event.names,
        [
            PlayedTable(round_.number, _finishes(table.result))
            for round_ in event.rounds
            if round_.stage is Stage.REGULAR
            for table in round_.tables
            if table.result
        ],
        event.scoring,
        extra_points=extra,
        best_games=event.format.best_games if event.format.is_open_play else None,
        disqualified=[e.player_id for e in event.entrants if e.disqualified_for is not None],
    )


def seeding(event: Event, qualifying: list[Standing]) -> list[int]:
    return finals.seeding(
        qualifying, {entrant.player_id: entrant.lot for entrant in event.entrants}
    )


def stage_places(event: Event, stage: Stage) -> dict[int, int]:
    """Each player's place at their semi-final or final, as far as results are in."""
    return {
        placing.player_id: placing.place
        for round_ in event.rounds
        if round_.stage is stage
        for table in round_.tables
        if table.result
        for placing in table.result.placings
    }


def missed_rounds(event: Event) -> dict[int, int]:
    """Rounds without a seat, or at a voided table. Someone who never sat down missed nothing."""
    if event.format.is_open_play:
        return {}
    rounds = [round_ for round_ in event.rounds if round_.stage is Stage.REGULAR]
    played = Counter(player for round_ in rounds for table in round_.seating for player in table)
    seated = {player for r in rounds for table in r.tables for player in table.player_ids}
    return {player: len(rounds) - played[player] for player in seated}


def sheet_points(event: Event, sheet: Sheet) -> list[Fraction]:
    return table_points(_finishes(sheet), event.scoring)


def _finishes(sheet: Sheet) -> list[Finish]:
    return [Finish(p.player_id, p.place, p.won, p.shares_prize) for p in sheet.placings]
