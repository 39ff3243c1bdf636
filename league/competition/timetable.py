"""The rounds that an event plans, each of which may be given a time."""

from collections.abc import Sequence
from typing import NamedTuple

from league.competition.format import Format, Stage


class Slot(NamedTuple):
    """It goes by stage, so that the final keeps its time when a round is added."""

    stage: Stage
    nth: int

    @property
    def key(self) -> str:
        return f"{self.stage}-{self.nth}"

    @classmethod
    def after(cls, played: Sequence[Stage], stage: Stage) -> "Slot":
        return cls(stage, played.count(stage) + 1)


def slots(format_: Format) -> list[Slot]:
    """All but round 1, which starts with the event. Open play has only its finals."""
    stages = (Stage.REGULAR,) * (
        1 if format_.is_open_play else format_.rounds
    ) + format_.final_rounds
    return [Slot.after(stages[:at], stage) for at, stage in enumerate(stages)][1:]
