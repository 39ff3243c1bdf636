"""The line-up of an event's semi-finals and final."""

from dataclasses import dataclass

from league.competition.format import Stage
from league.competition.results import Results
from league.db.models import Event, Round
from league.services.events.standings import results_of
from league.services.seating.seats import reseat
from league.services.work import Work


@dataclass(frozen=True)
class Difference:
    entering: list[int]
    leaving: list[int]


def absentees(event: Event, round_number: int) -> list[int]:
    return [entrant.player_id for entrant in event.entrants if not entrant.plays(round_number)]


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
    results = results_of(work.session, event.id)
    before, now = (_flat(results.line_up(round_.stage, away)) for away in (round_.absent, absent))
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
            order = results.seeding
            reseat(
                work,
                table,
                sorted(players, key=lambda p: order.index(p) if p in order else len(order)),
            )
    note_line_up(round_, [[substitutes.get(player, player) for player in round_.qualified]])
    round_.seating_version += 1
    return Difference(list(substitutes.values()), list(substitutes))


def line_up_difference(round_: Round, results: Results) -> Difference | None:
    """Who would have qualified instead, had the results been as they now stand."""
    if round_.stage is Stage.REGULAR:
        return None
    now = _flat(results.line_up(round_.stage, round_.absent))
    newly_in = [player for player in now if player not in round_.qualified]
    newly_out = [player for player in round_.qualified if player not in now]
    return Difference(newly_in, newly_out) if newly_in and newly_out else None


def _flat(tables: list[list[int]]) -> list[int]:
    return [player for table in tables for player in table]
