"""How an event is played: its rounds, its tables and its finals."""

from dataclasses import dataclass
from enum import StrEnum


class Method(StrEnum):
    SWISS = "swiss"
    ROTATION = "rotation"
    RANDOM = "random"
    BY_HAND = "by_hand"
    OPEN_PLAY = "open_play"


class Preference(StrEnum):
    NEW_OPPONENTS = "new_opponents"
    CLOSE_SCORES = "close_scores"


class Finals(StrEnum):
    NONE = "none"
    FINAL = "final"
    SEMIS = "semis"


class Stage(StrEnum):
    REGULAR = "regular"
    SEMI = "semi"
    FINAL = "final"


@dataclass(frozen=True)
class Format:
    method: Method = Method.SWISS
    rounds: int = 3  # before any finals; open play has as many as the night allows
    table_size: int = 5
    tables: int | None = None
    first_round_by_rating: bool = False
    prefer: Preference | None = None
    best_games: int = 3  # open play only
    finals: Finals = Finals.NONE
    final_size: int = 5
    staff_confirm: bool = False  # otherwise a second player can confirm a sheet from a phone
    sheets_required: bool = False  # otherwise a phone can report places without a sheet
    size_chosen: bool = False  # the organiser asked for `table_size`, even if it is the usual one
    only_present: bool = False  # otherwise everyone on the list is seated
    runs_itself: bool = False
    break_seconds: int = 120
    round_minutes: int | None = 40  # on the clock that the director starts

    @property
    def has_set_size(self) -> bool:
        return self.size_chosen or self.table_size != Format.table_size

    @property
    def avoids_rematches(self) -> bool:
        if self.method is Method.SWISS:
            return self.preference is Preference.NEW_OPPONENTS
        return self.method is Method.ROTATION

    @property
    def is_open_play(self) -> bool:
        return self.method is Method.OPEN_PLAY

    @property
    def preference(self) -> Preference:
        """Without a final, the rounds themselves must bring the best players together."""
        usual = Preference.CLOSE_SCORES if self.finals is Finals.NONE else Preference.NEW_OPPONENTS
        return self.prefer or usual

    @property
    def final_stages(self) -> tuple[Stage, ...]:
        return {
            Finals.NONE: (),
            Finals.FINAL: (Stage.FINAL,),
            Finals.SEMIS: (Stage.SEMI, Stage.FINAL),
        }[self.finals]
