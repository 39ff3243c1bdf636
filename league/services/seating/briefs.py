"""All that a draw is given. `drawing` reads nothing else, so a draft's fingerprint is of this."""

from dataclasses import dataclass, replace
from fractions import Fraction

from sqlalchemy.orm import Session

from league.competition.format import Format, Method, Stage
from league.competition.results import Results
from league.competition.seating import TableLimits
from league.db.models import Event
from league.services.championships.finales import changes_due, qualifications
from league.services.room.availability import Numbering, free_players
from league.services.seating.constraints import limits_of, pairs_apart, pins_of
from league.services.seating.finals import line_up_of
from league.services.standings.history import game_history

Seating = list[list[int]]

# Any other setting, one added later included, is taken to bear on the draw.
_NO_BEARING = (
    "asks_team", "best_games", "break_seconds", "cut", "final_games", "final_size", "finals",
    "hide_outlook", "only_present", "round_minutes", "runs_itself", "sheets_required",
    "staff_confirm", "team_size",
)  # fmt: skip


@dataclass(frozen=True)
class RoundBrief:
    players: list[int]
    due_from_heats: list[int]  # to join or leave a finale's list. A draw sees to them first.
    format: Format
    limits: TableLimits
    pins: dict[int, int]
    apart: list[tuple[int, int]]
    history: list[Seating]
    points: dict[int, Fraction]  # for Swiss, of those who have any
    ratings: dict[int, float]  # for a first round that goes by them
    plan: list[Seating]  # a rotation's rounds to come, and the seed that gave them
    plan_seed: int
    numbering: Numbering
    first_timers: set[int]  # who have yet to play this game at the club


@dataclass(frozen=True)
class FinalsBrief:
    line_up: Seating
    pins: dict[int, int]
    numbering: Numbering


def brief_for(
    session: Session, event: Event, results: Results, stage: Stage, absent: list[int] | None = None
) -> RoundBrief | FinalsBrief:
    """For the event's next round. The finals pass over the `absent`: by default, today's."""
    if stage is not Stage.REGULAR:
        line_up = line_up_of(event, results, stage, absent)
        return FinalsBrief(line_up, pins_of(event), Numbering.of(event))
    format_, players = event.format, free_players(event)
    is_swiss = format_.method is Method.SWISS
    by_rating = is_swiss and format_.first_round_by_rating and not event.rounds
    history = {round_.number: list[list[int]]() for round_ in event.rounds}
    for table in results.tables:
        history[table.round] += [] if table.voided else [list(table.players)]
    rating = game_history(session, event.game).rating if by_rating else None
    unseated = set(players).difference(*(table.players for table in results.tables))
    coming, going = _due_from_heats(session, event)
    usual = {setting: getattr(Format, setting) for setting in _NO_BEARING}
    return RoundBrief(
        players,
        sorted([*coming, *going]),
        replace(format_, prefer=format_.preference, **usual),
        limits_of(event),
        pins_of(event),
        pairs_apart(event),
        list(history.values()),
        {row.player: row.points for row in results.qualifying if row.points} if is_swiss else {},
        {player: rating(player).value for player in players} if rating else {},
        event.rounds[-1].plan if event.rounds else [],
        event.rounds[-1].seed if event.rounds else 0,
        Numbering.of(event),
        unseated and game_history(session, event.game).yet_to_play(unseated),
    )


def _due_from_heats(session: Session, event: Event) -> tuple[dict[int, int], list[int]]:
    if event.rounds or not event.feeds:
        return {}, []
    return changes_due(event, qualifications(session, event))
