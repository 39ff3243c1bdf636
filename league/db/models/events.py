"""An event and the people in it."""

import secrets
from datetime import date, datetime, time
from fractions import Fraction
from typing import Any

from sqlalchemy import CheckConstraint, ForeignKey, false, true
from sqlalchemy.orm import Mapped, mapped_column, relationship

from league.competition.format import Format
from league.competition.points import Scoring
from league.db.columns import Base, Numbered, new_revision
from league.db.models.club import Player
from league.db.models.imports import from_import
from league.db.models.room import Phone
from league.db.models.rounds import Round, RoundState, Table


def _of_event(**options: Any) -> Mapped[int]:
    return mapped_column(ForeignKey("events.id", ondelete="CASCADE"), **options)


class Entrant(Base):
    __tablename__ = "entrants"

    event_id: Mapped[int] = _of_event(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True, index=True)
    lot: Mapped[int]  # drawn on arrival; the lowest wins a tie for a place in the finals
    left: Mapped[bool] = mapped_column("has_left", default=False)
    sits_out: Mapped[int | None]  # a round's number
    pinned_table: Mapped[int | None]
    disqualified_for: Mapped[str | None]
    given_points: Mapped[Fraction | None]  # for a night of which only the totals are known
    import_id: Mapped[int | None] = from_import()

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)

    def plays(self, round_number: int) -> bool:
        return not self.left and self.disqualified_for is None and self.sits_out != round_number


class KeptApart(Base):
    __tablename__ = "kept_apart"
    __table_args__ = (CheckConstraint("player_id < other_id", name="in_order"),)

    event_id: Mapped[int] = _of_event(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    other_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)


class Adjustment(Numbered):
    """A bonus, or with negative points a penalty."""

    __tablename__ = "adjustments"

    event_id: Mapped[int] = _of_event(index=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    points: Mapped[Fraction]
    reason: Mapped[str]
    request_key: Mapped[str] = mapped_column(unique=True)  # a form sent twice makes one row


class Event(Numbered):
    __tablename__ = "events"

    name: Mapped[str]
    game: Mapped[str]
    day: Mapped[date] = mapped_column(index=True)  # with `starts`, on the club's own clock
    starts: Mapped[time]
    options: Mapped[dict[str, Any]]
    format: Mapped[Format]
    scoring: Mapped[Scoring]
    rated: Mapped[bool] = mapped_column(default=True, server_default=true())
    in_season: Mapped[bool] = mapped_column(default=True, server_default=true())
    lone: Mapped[bool] = mapped_column(default=False, server_default=false())  # a single game
    settings_version: Mapped[int] = mapped_column(default=1)
    revision: Mapped[str] = mapped_column(default=new_revision)
    finished_at: Mapped[datetime | None]
    room_token: Mapped[str] = mapped_column(unique=True, default=lambda: secrets.token_urlsafe(12))
    request_key: Mapped[str] = mapped_column(unique=True)  # a form sent twice makes one row
    import_id: Mapped[int | None] = from_import()
    import_key: Mapped[str | None]

    entrants: Mapped[list[Entrant]] = relationship(cascade="all, delete-orphan")
    phones: Mapped[list[Phone]] = relationship(cascade="all, delete-orphan", order_by=Phone.id)
    kept_apart: Mapped[list[KeptApart]] = relationship(cascade="all, delete-orphan")
    adjustments: Mapped[list[Adjustment]] = relationship(
        cascade="all, delete-orphan", order_by=lambda: Adjustment.id
    )
    all_rounds: Mapped[list[Round]] = relationship(
        back_populates="event", cascade="all, delete-orphan", order_by=Round.number
    )

    @property
    def rounds(self) -> list[Round]:
        """The published ones: the only ones that count, or that the public sees."""
        return [round_ for round_ in self.all_rounds if round_.state is RoundState.PUBLISHED]

    @property
    def draft(self) -> Round | None:
        return next((r for r in self.all_rounds if r.state is RoundState.DRAFT), None)

    @property
    def next_number(self) -> int:
        return max((round_.number for round_ in self.rounds), default=0) + 1

    @property
    def missing_tables(self) -> list[Table]:
        return [table for round_ in self.rounds for table in round_.tables if table.is_missing]

    @property
    def names(self) -> dict[int, str]:
        """The entrants' names by id, from A to Z."""
        players = sorted((entrant.player for entrant in self.entrants), key=lambda p: p.name_key)
        return {player.id: player.name for player in players}
