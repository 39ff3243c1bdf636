"""A season. Its events are those of its game that fall within its dates, unless they opt out."""

from datetime import date, datetime, time
from typing import Any

from sqlalchemy import JSON, CheckConstraint
from sqlalchemy.orm import Mapped, mapped_column

from league.competition.format import Format
from league.competition.points import Scoring
from league.competition.seasons import SeasonRules
from league.db.columns import Numbered
from league.db.models.imports import from_import


class Season(Numbered):
    __tablename__ = "seasons"
    __constraints__ = (CheckConstraint("first_day <= last_day", name="in_order"),)

    name: Mapped[str]
    game: Mapped[str]
    first_day: Mapped[date]
    last_day: Mapped[date]
    rules: Mapped[SeasonRules]
    starts: Mapped[time]  # this and the next three are suggested for its events
    options: Mapped[dict[str, Any]]
    format: Mapped[Format]
    scoring: Mapped[Scoring]
    # By event, the points that it had before the season's were last applied to it.
    earlier_scorings: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    settings_version: Mapped[int] = mapped_column(default=1)
    closed_at: Mapped[datetime | None]
    request_key: Mapped[str] = mapped_column(unique=True)  # a form sent twice makes one row
    import_id: Mapped[int | None] = from_import()

    def covers(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day
