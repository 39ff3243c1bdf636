"""How an event is played: its rounds, its tables and its finals."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from league.competition.ladder import ladder


class EventKind(StrEnum):
    PLANNED = "planned"  # set up here by staff: a club night or a tournament
    IMPORTED = "imported"
    LONE = "lone"  # one game, recorded by staff after it was played
    CASUAL = "casual"  # one game, begun by members

    @property
    def is_one_game(self) -> bool:
        return self in ONE_GAME

    @property
    def is_casual(self) -> bool:
        return self is EventKind.CASUAL

    @property
    def is_imported(self) -> bool:
        return self is EventKind.IMPORTED


ONE_GAME = EventKind.LONE, EventKind.CASUAL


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
    """In the order played. The one before the final is `semi`, however many tables it has."""

    REGULAR = "regular"
    SIXTEENTH = "sixteenth"
    EIGHTH = "eighth"
    QUARTER = "quarter"
    SEMI = "semi"
    FINAL = "final"


FINAL_STAGES: tuple[Stage, ...] = tuple(stage for stage in Stage if stage is not Stage.REGULAR)


class Tier(NamedTuple):
    """One stage of the finals, as planned."""

    stage: Stage
    players: int
    tables: int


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
    cut: int | None = None  # how many qualify for the semi-finals; otherwise two tables
    final_games: int = 1  # several are decided on table points
    hide_outlook: bool = False
    team_size: int = 3  # how many of its best players a team's score sums
    asks_team: bool = False  # at sign-up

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
    def tiers(self) -> tuple[Tier, ...]:
        """The ladder from the cut to the final."""
        if self.finals is Finals.NONE:
            return ()
        size = self.final_size
        semis = ladder(self.cut or 2 * size, size) if self.finals is Finals.SEMIS else []
        steps = zip(reversed(FINAL_STAGES), reversed([*semis, (size, 1)]), strict=False)
        return tuple(reversed([Tier(stage, *step) for stage, step in steps]))

    @property
    def final_stages(self) -> tuple[Stage, ...]:
        return tuple(tier.stage for tier in self.tiers)

    @property
    def final_rounds(self) -> tuple[Stage, ...]:
        """The stages, with the final once for each of its games."""
        stages = self.final_stages
        return stages + stages[-1:] * (self.final_games - 1)


def fits_the_stages(cut: int, size: int) -> bool:
    return cut > size and len(ladder(cut, size)) < len(FINAL_STAGES)


def ending_for(planned: Finals, format_: Format, players: int) -> Finals:
    """A final must leave someone out, and semi-finals must leave out a table's worth."""
    if planned is Finals.NONE or players <= format_.final_size + 1:
        return Finals.NONE
    qualifiers = format_.cut or 2 * format_.final_size
    return planned if players >= qualifiers + format_.final_size else Finals.FINAL
