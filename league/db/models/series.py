"""Venues, and the nights that come back to them."""

from datetime import date, time
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from league.competition.format import Format
from league.competition.points import Scoring
from league.competition.recurrence import Rhythm, dates_of
from league.db.columns import Numbered, new_token
from league.names.spelling import LONGEST_NAME
from league.wording import formats, speaking


class Venue(Numbered):
    __tablename__ = "venues"

    name: Mapped[str]
    address: Mapped[str | None]
    # Where its nights are, their welcome and who is coming may then be shown to anyone.
    public: Mapped[bool] = mapped_column(default=False)
    tables: Mapped[int | None]
    cards_token: Mapped[str] = mapped_column(unique=True, default=new_token)

    @property
    def in_full(self) -> str:
        return f"{self.name}, {self.address}" if self.address else self.name


class Series(Numbered):
    __tablename__ = "series"

    name: Mapped[str]
    game: Mapped[str]
    first_day: Mapped[date]  # since its rhythm last changed
    rhythm: Mapped[Rhythm]
    starts: Mapped[time]
    options: Mapped[dict[str, Any]]
    format: Mapped[Format]
    scoring: Mapped[Scoring]
    venue_id: Mapped[int | None] = mapped_column(ForeignKey("venues.id"))
    welcome: Mapped[str | None]
    capacity: Mapped[int | None]
    opens_days: Mapped[int]  # before each night, for sign-ups
    skipped: Mapped[list[Any]] = mapped_column(default=list)  # dates, in ISO form
    earlier_days: Mapped[list[Any]] = mapped_column(default=list)  # likewise, before `first_day`
    stopped: Mapped[bool] = mapped_column(default=False)
    language: Mapped[str]  # of its nights' names
    token: Mapped[str] = mapped_column(unique=True, default=new_token)  # leads to its next night
    settings_version: Mapped[int] = mapped_column(default=1)
    request_key: Mapped[str] = mapped_column(unique=True)  # a form sent twice makes one row

    venue: Mapped[Venue | None] = relationship(lazy="joined")

    def dates(self, since: date, until: date) -> list[date]:
        """Skipped ones too."""
        earlier = (d for d in map(date.fromisoformat, self.earlier_days) if since <= d <= until)
        days = [*earlier, *dates_of(self.rhythm, self.first_day, since, until)]
        return [] if self.stopped else days

    def skips(self, day: date) -> bool:
        return day.isoformat() in self.skipped

    def name_for(self, day: date) -> str:
        with speaking(self.language):
            ending = f", {formats.day(day, 'd MMMM')}"
        return self.name[: LONGEST_NAME - len(ending)].rstrip() + ending


class Regular(Numbered):
    """They are signed up for each night of the series as it is made. The lower id came first."""

    __tablename__ = "regulars"
    __constraints__ = (UniqueConstraint("series_id", "player_id"),)

    series_id: Mapped[int] = mapped_column(ForeignKey("series.id", ondelete="CASCADE"))
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
