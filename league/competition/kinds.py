"""The usual kinds of night. Each is a few of a format's settings."""

from dataclasses import replace
from enum import StrEnum
from typing import Any

from league.competition.format import Finals, Format, Method

_GAME_MINUTES, _TO_THE_NEAREST = 30, 15  # without a clock


class NightKind(StrEnum):
    CASUAL = "casual"
    CLUB = "club"
    CHAMPIONSHIP = "championship"


_CLUB: dict[str, Any] = {
    "method": Method.SWISS, "rounds": 3, "finals": Finals.FINAL, "runs_itself": True,
    "round_minutes": 40, "staff_confirm": False, "sheets_required": False,
}  # fmt: skip
_STRICT = {"staff_confirm": True, "sheets_required": True}
SETTINGS = {
    NightKind.CASUAL: _CLUB
    | {"method": Method.ROTATION, "finals": Finals.NONE, "round_minutes": None},
    NightKind.CLUB: _CLUB,
    NightKind.CHAMPIONSHIP: _CLUB | _STRICT | {"rounds": 4, "finals": Finals.SEMIS},
}
USUAL_FORMAT = Format(**_CLUB)


def kind_of(format_: Format) -> NightKind | None:
    return next((k for k, own in SETTINGS.items() if replace(format_, **own) == format_), None)


def minutes_of(format_: Format) -> int:
    """About how long it takes.

    >>> minutes_of(USUAL_FORMAT)
    165
    """
    games = format_.rounds + len(format_.final_rounds)
    minutes = (
        games * (format_.round_minutes or _GAME_MINUTES) + (games - 1) * format_.break_seconds / 60
    )
    return max(round(minutes / _TO_THE_NEAREST), 1) * _TO_THE_NEAREST
