"""What the API takes and gives. The OpenAPI document is made from these."""

import operator
from collections.abc import Mapping
from datetime import date
from functools import reduce
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    GetPydanticSchema,
    TypeAdapter,
    WithJsonSchema,
)
from pydantic_core import PydanticCustomError

from league.games import GAMES
from league.games.parts import Parts

_Item = TypeVar("_Item")


class NoStatistics(BaseModel):
    pass


STATISTICS: Mapping[str, type[BaseModel]] = Parts("api", default=NoStatistics)


def _known_game(key: str) -> str:
    if key not in GAMES:
        raise PydanticCustomError(
            "game", "Input should be one of: {all}", {"all": ", ".join(GAMES)}
        )
    return key


GameKey = Annotated[
    str, AfterValidator(_known_game), WithJsonSchema({"type": "string", "enum": list(GAMES)})
]
# Checked against its own game's model as it is shaped, so here the models only document it.
_EITHER = TypeAdapter[Any](reduce(operator.or_, STATISTICS.values())).core_schema
Statistics = Annotated[dict[str, Any], GetPydanticSchema(None, lambda _own, write: write(_EITHER))]


class Paging(BaseModel):
    page: int = Field(1, ge=1, le=10**6)
    per_page: int = Field(50, ge=1, le=200)


class ByGame(Paging):
    game: GameKey | None = None


class ByName(Paging):
    q: str = Field("", description="Words of the name, in any order, case or accents")


class ByActivity(Paging):
    active: bool = Field(False, description="Only those who have played lately")


class Paged(BaseModel, Generic[_Item]):
    items: list[_Item]
    page: int
    pages: int
    total: int


class Problem(BaseModel):
    error: str


class Player(BaseModel):
    id: int
    name: str


class Series(BaseModel):
    id: int
    name: str


class Event(BaseModel):
    id: int
    name: str
    game: GameKey
    date: date
    rated: bool
    finished: bool
    players: int
    capacity: int | None
    signed_up: int = Field(description="With a place: on the list, or signed up and not waiting")
    series: Series | None


class Standing(BaseModel):
    rank: int | None = Field(description="Null for a disqualified player")
    player: Player
    points: float
    places: list[int]
    wins: int
    opponents_strength: float
    rating_change: float | None
    team: str | None
    categories: list[str]
    outlook: Literal["in", "open", "out"] | None = Field(
        description="During the last round before the cut, or without a final for first place"
    )


class Team(BaseModel):
    rank: int
    name: str
    points: float
    counted: list[Player]
    others: list[Player]


class Seat(BaseModel):
    player: Player
    place: int | None = Field(description="Null while the table has no result that counts")
    score: int | None
    rating_change: float | None


class Table(BaseModel):
    id: int
    event_id: int
    round: int
    stage: Literal["regular", "sixteenth", "eighth", "quarter", "semi", "final"]
    number: int
    voided: bool
    seats: list[Seat]


class TableWithSheet(Table):
    checked: bool = Field(description="Whether the rules engine checked the result")
    sheet: dict[str, Any] | None = Field(
        description="As `league check` reads it; players are seat numbers"
    )


class Rung(BaseModel):
    rank: int
    player: Player
    rating: float
    games: int
    provisional: bool
    last_played: date


class Record(BaseModel):
    rating: float | None
    events: int
    games: int
    wins: int
    expected_wins: float
    nemesis: Player | None
    favourite_opponent: Player | None
    statistics: Statistics = Field(description="The game's own. A rate is [times, out of].")


class Profile(Player):
    games: dict[str, Record]


class Season(BaseModel):
    id: int
    name: str
    game: GameKey
    first_day: date
    last_day: date
    closed: bool


class Contribution(BaseModel):
    event_id: int
    rank: int
    points: float
    dropped: bool


class SeasonRow(BaseModel):
    rank: int | None = Field(description="Null below the minimum attendance of a closed season")
    player: Player
    points: float
    climbed: int | None
    events: list[Contribution]
