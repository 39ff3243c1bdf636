"""A season, and which events it takes. Seasons may overlap."""

from datetime import date, datetime, time
from typing import Any, Protocol

from sqlalchemy import JSON, CheckConstraint, false
from sqlalchemy.orm import Mapped, mapped_column

from league.competition.format import EventKind, Format
from league.competition.points import Scoring
from league.competition.recurrence import Period
from league.competition.seasons import SeasonRules
from league.db.columns import Numbered
from league.db.models.imports import from_import


class Takeable(Protocol):
    """An event, or its record."""

    @property
    def id(self) -> int: ...
    @property
    def day(self) -> date: ...
    @property
    def kind(self) -> EventKind: ...
    @property
    def in_season(self) -> bool: ...
    @property
    def series_id(self) -> int | None: ...
    @property
    def venue_id(self) -> int | None: ...


def _ids() -> Mapped[list[int] | None]:
    return mapped_column(JSON(none_as_null=True))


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
    # With either, it takes only the events of those series or at those venues.
    series_ids: Mapped[list[int] | None] = _ids()
    venue_ids: Mapped[list[int] | None] = _ids()
    put_in: Mapped[list[int] | None] = _ids()  # these two are events, whatever else is said
    left_out: Mapped[list[int] | None] = _ids()
    missed: Mapped[list[int] | None] = _ids()  # events made while it was closed
    renews: Mapped[Period | None]  # it then closes by itself too
    is_followed: Mapped[bool] = mapped_column(default=False, server_default=false())
    language: Mapped[str] = mapped_column(default="en", server_default="en")  # of the next's name
    settings_version: Mapped[int] = mapped_column(default=1)
    closed_at: Mapped[datetime | None]
    reopened_at: Mapped[datetime | None]
    request_key: Mapped[str] = mapped_column(unique=True)  # a form sent twice makes one row
    import_id: Mapped[int | None] = from_import()

    def covers(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day

    @property
    def is_for_all(self) -> bool:
        return not (self.series_ids or self.venue_ids)

    def is_for(self, series_id: int | None, venue_id: int | None) -> bool:
        chosen = series_id in (self.series_ids or ()) or venue_id in (self.venue_ids or ())
        return self.is_for_all or chosen

    def takes(self, event: Takeable) -> bool:
        """Given an event of its game."""
        if self.put_in and event.id in self.put_in:
            return True
        return self.would_take(event) and event.id not in (
            *(self.left_out or ()),
            *(self.missed or ()),
        )

    def would_take(self, event: Takeable) -> bool:
        """If nobody had put it in or left it out."""
        return (
            event.in_season
            and self.covers(event.day)
            and self.is_for(event.series_id, event.venue_id)
            and (self.rules.casual_games or not event.kind.is_casual)
        )

    def count(self, event: Takeable, *, wanted: bool) -> None:
        def listing(ids: list[int] | None, *, has_it: bool) -> list[int] | None:
            return [each for each in ids or () if each != event.id] + [event.id] * has_it or None

        is_usual = wanted == self.would_take(event)
        self.put_in = listing(self.put_in, has_it=wanted and not is_usual)
        self.left_out = listing(self.left_out, has_it=not wanted and not is_usual)
