"""What is wrong with a round's seats, what evening out would do, and what can be undone."""

from dataclasses import dataclass

from league.competition.format import Stage
from league.db.models import Round
from league.services.seating.changes import last_change
from league.services.seating.compromises import Review
from league.services.seating.empty_seats import seats_in_doubt
from league.services.seating.evening_out import planned_moves, signature
from league.web.seating.moves import described


@dataclass(frozen=True)
class Repair:
    round: Round
    problems: list[str]
    waiting: list[int]
    moves: list[str]  # none while someone who has gone may yet turn out to have played
    signature: str
    undoable: list[str] | None

    @classmethod
    def of(cls, round_: Round, review: Review) -> "Repair":
        event, last = round_.event, last_change(round_)
        can_plan = review.problems and all(t.round is not round_ for t, _ in seats_in_doubt(event))
        planned = planned_moves(round_) if can_plan else []
        takes_latecomers = round_.stage is Stage.REGULAR and not event.format.is_open_play
        return cls(
            round_,
            review.problems,
            review.waiting if takes_latecomers else [],
            described(planned, event),
            signature(planned),
            None if last is None else described(last, event),
        )
