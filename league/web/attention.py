"""Whatever needs staff, for the desk and for the top of their own phone's page."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial

from league.competition.director import Cause, Step
from league.competition.expected import Expected
from league.competition.format import Stage
from league.db.models import Event, Round, Seat, Table
from league.services.desk.situation import Obstacle, next_hold_at, situation_of
from league.services.events.attendance import HeadCount, head_count
from league.services.lookup import load_event, other_games
from league.services.room.availability import free_players
from league.services.room.calls import queue_of
from league.services.seating.compromises import cost_of_size, faults_of, left_out_of
from league.services.seating.empty_seats import seats_in_doubt
from league.services.seating.finals import Difference, line_up_difference
from league.services.seating.staleness import Freshness, freshness_of
from league.services.standings.history import recorded_results
from league.web.games.claims import Claim, tell_apart
from league.web.plumbing.transactions import reader
from league.web.seating.repairs import Repair


@dataclass(frozen=True)
class HeldTable:
    table: Table
    cause: Cause
    counted: Claim | None
    sent: list[Claim]  # one for each open submission

    @property
    def gists(self) -> dict[Claim, str]:
        claims = [self.counted, *self.sent] if self.counted else self.sent
        return dict(zip(claims, tell_apart(claims), strict=True))

    @classmethod
    def of(cls, table: Table, cause: Cause) -> "HeldTable":
        counted = Claim.accepted(table, table.accepted) if table.accepted else None
        return cls(table, cause, counted, [Claim.sent(table, s) for s in table.open_submissions])


@dataclass(frozen=True)
class Attention:
    step: Step
    obstacle: Obstacle | None
    final_stage: Stage | None
    free: int  # players, in open play or before round 1
    heads: HeadCount
    expected: Expected
    not_back: list[int]
    size_cost: str | None
    draft: Freshness | None
    left_out: list[str]  # of the draft, or of the stage of the finals that is being played
    held: list[HeldTable]
    calls: list[Table]
    doubts: list[tuple[Table, Seat]]
    repairs: list[Repair]
    differences: list[tuple[Round, Difference]]
    changes_at: float | None  # when more waiting would next make something need staff
    other_games: list[tuple[Event, "Attention"]] = field(default_factory=list)

    @classmethod
    def in_room(cls, event: Event) -> "Attention":
        games = (load_event(reader(), other.id) for other in other_games(event))
        own, others = cls.of(event), [(game, cls.of(game)) for game in games]
        times = [own.changes_at, *(each.changes_at for _game, each in others)]
        return replace(own, other_games=others, changes_at=min(filter(None, times), default=None))

    @classmethod
    def of(cls, event: Event) -> "Attention":
        now, results = datetime.now(UTC), partial(recorded_results, reader(), event)
        finals = [round_ for round_ in event.rounds if round_.has_line_up]
        situation = situation_of(reader(), event, now)
        free = len(free_players(event)) if event.format.is_open_play or not event.rounds else 0
        tables = {table.id: table for table in event.tables}
        live = list(dict.fromkeys(table.round for table in event.live_tables))
        shown = event.draft or next((round_ for round_ in live if round_.has_line_up), None)
        changes_at = next_hold_at(event, now)
        return cls(
            situation.step,
            situation.obstacle,
            event.next_final_stage,
            free,
            head_count(event),
            event.expected,
            situation.not_back,
            size_cost=None if event.rounds else cost_of_size(event, free),
            draft=freshness_of(reader(), event.draft, results()) if event.draft else None,
            left_out=list(left_out_of(shown, results())) if shown else [],
            held=[
                HeldTable.of(tables[hold.table], hold.cause)
                for hold in situation.step.holds
                if hold.table and hold.cause is not Cause.CALL
            ],
            calls=queue_of(event),
            doubts=seats_in_doubt(event),
            repairs=[Repair.of(round_, faults_of(round_)) for round_ in live],
            differences=[(r, d) for r in finals if (d := line_up_difference(r, results()))],
            changes_at=changes_at.timestamp() if changes_at else None,
        )
