"""An event, its rounds and their tables. Each leads to the others, so they share a module."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint, false, text, true
from sqlalchemy.orm import Mapped, mapped_column, relationship

from league.competition import director
from league.competition.expected import Expected, who_is_expected
from league.competition.format import EventKind, Finals, Format, Stage
from league.competition.points import Scoring
from league.db.columns import Base, Numbered, Value, new_revision, new_token
from league.db.models.club import Player
from league.db.models.devices import Device
from league.db.models.entrants import Adjustment, Decline, Entrant, Feed, KeptApart
from league.db.models.imports import from_import
from league.db.models.members import SignUp
from league.db.models.photos import Photo
from league.db.models.room import Submission
from league.db.models.series import Series, Venue
from league.db.models.sheets import Sheet
from league.db.models.working import SetAside, WorkingSheet
from league.wording.events import round_title, table_title

_LONG_OVER = timedelta(hours=16)
_KEPT = text("state != 'discarded'")


class RoundState(StrEnum):
    DRAFT = "draft"
    PUBLISHED = "published"
    DISCARDED = "discarded"  # kept only for its sheets: withdrawn, or replaced by an import


class Seat(Base):
    __tablename__ = "seats"
    __table_args__ = (UniqueConstraint("table_id", "player_id"),)

    table_id: Mapped[int] = mapped_column(
        ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)  # seat 1 starts the game
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    played: Mapped[bool] = mapped_column(default=False, server_default=false())  # said on leaving

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)


class Table(Numbered):
    __tablename__ = "tables"
    __constraints__ = (UniqueConstraint("round_id", "number"),)

    round_id: Mapped[int] = mapped_column(ForeignKey("rounds.id", ondelete="CASCADE"))
    number: Mapped[int]
    voided_for: Mapped[str | None]
    featured: Mapped[bool] = mapped_column(
        default=False, server_default=false()
    )  # on the projector
    # While it waits for staff to come: since when, its turn, and the result's version at the time.
    called_at: Mapped[datetime | None]
    call_turn: Mapped[int] = mapped_column(default=0, server_default="0")
    called_on: Mapped[int] = mapped_column(default=0, server_default="0")
    extra_seconds: Mapped[float] = mapped_column(default=0, server_default="0")  # on the clock
    # Its people or its number have gone to a later game, so it can never be live again.
    vacated: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Its seats changed after people had seen them, so a printed sheet may number them otherwise.
    reseated: Mapped[bool] = mapped_column(default=False, server_default=false())
    source: Mapped[str | None]  # the app that logged an imported play, and a hash of its id there

    round: Mapped["Round"] = relationship(back_populates="tables")
    seats: Mapped[list[Seat]] = relationship(cascade="all, delete-orphan", order_by=Seat.number)
    sheets: Mapped[list[Sheet]] = relationship(order_by=Sheet.version)
    working: Mapped[WorkingSheet | None] = relationship(cascade="all, delete-orphan")
    set_aside: Mapped[list[SetAside]] = relationship(
        cascade="all, delete-orphan", order_by=SetAside.id
    )
    photos: Mapped[list[Photo]] = relationship(
        order_by=Photo.id, cascade="all, delete", passive_deletes=True
    )
    submissions: Mapped[list[Submission]] = relationship(
        cascade="all, delete-orphan", order_by=Submission.id
    )

    @property
    def title(self) -> str:
        return table_title(
            self.round.stage, self.round.number, self.number, self.round.game_of_final
        )

    @property
    def player_ids(self) -> list[int]:
        return [seat.player_id for seat in self.seats]

    @property
    def accepted(self) -> Sheet | None:
        for sheet in self.sheets:
            if sheet.accepted:
                return sheet
        return None

    @property
    def accepted_version(self) -> int:
        """What a form is based on: 0 while there is no result."""
        return self.accepted.version if self.accepted else 0

    @property
    def result(self) -> Sheet | None:
        """The sheet that counts."""
        return self.accepted if self.voided_for is None else None

    @property
    def is_missing(self) -> bool:
        return self.voided_for is None and self.accepted is None

    @property
    def is_live(self) -> bool:
        """People are sitting at it now. Any other missing table only lacks its sheet."""
        return self.is_missing and not self.vacated and self.round.is_on

    @property
    def is_occupied(self) -> bool:
        """Also in a round that was taken back, where people may still be playing."""
        taken_back = self.round.is_draft and self.round.was_seen
        return self.is_live or (taken_back and self.is_missing and not self.vacated)

    @property
    def is_disputed(self) -> bool:
        """It has a result, and a phone has sent another."""
        return bool(self.result and self.open_submissions)

    @property
    def open_submissions(self) -> list[Submission]:
        return [submission for submission in self.submissions if not submission.settled]

    @property
    def typed(self) -> dict[str, Any] | None:
        """What the working sheet holds that has not been handed in."""
        return self.working.content if self.working else None

    @property
    def photo_on_sheet(self) -> Photo | None:
        return next((photo for photo in self.photos if photo.on_sheet), None)

    def photos_with(self, sheet: Sheet | None) -> list[Photo]:
        """Those kept with its lines, which a swap or a restoring reissues, and any new ones."""
        alike = [old.version for old in self.sheets if sheet and old.content == sheet.content]
        return [photo for photo in self.photos if photo.version in (None, *alike)]

    @property
    def working_version(self) -> int:
        return self.working.version if self.working else 0

    @property
    def parked_for(self) -> str | None:
        return self.working.parked_for if self.working else None

    @property
    def has_started(self) -> bool:
        return bool(self.accepted or self.typed or self.parked_for or self.open_submissions)

    @property
    def was_played(self) -> bool:
        """Known to have begun, even if nothing of it has been typed."""
        return self.has_started or any(seat.played for seat in self.seats)

    @property
    def names(self) -> list[str]:
        return [seat.player.name for seat in self.seats]


class Round(Numbered):
    __tablename__ = "rounds"
    __constraints__ = (
        Index(
            "uq_rounds_event_id_number",
            "event_id",
            "number",
            unique=True,
            sqlite_where=_KEPT,
            postgresql_where=_KEPT,
        ),
    )

    event_id: Mapped[int] = mapped_column(ForeignKey("events.id", ondelete="CASCADE"), index=True)
    number: Mapped[int]
    stage: Mapped[Stage]
    state: Mapped[RoundState]
    was_taken_back: Mapped[bool] = mapped_column(default=False, server_default=false())
    seed: Mapped[int]
    seating_version: Mapped[int] = mapped_column(default=1)
    plan: Mapped[list[Any]] = mapped_column(default=list)  # a rotation's seatings after this one
    qualified: Mapped[list[Any]] = mapped_column(default=list)  # for finals, as it stood then
    absent: Mapped[list[Any]] = mapped_column(default=list)  # who that line-up passed over
    drawn_from: Mapped[str | None]  # a fingerprint of all that the draw was given
    # Each table's players by its number, before the last change by hand, which can be undone.
    earlier_seats: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    clock_minutes: Mapped[int | None]  # as first set by hand, for the next rounds to follow
    clock_seconds: Mapped[float | None]  # left when it was last started or paused
    clock_started_at: Mapped[datetime | None]  # None while it is paused
    clock_version: Mapped[int] = mapped_column(default=1)
    import_id: Mapped[int | None] = from_import()
    replaced_by: Mapped[int | None] = from_import()

    event: Mapped["Event"] = relationship(back_populates="all_rounds")
    tables: Mapped[list[Table]] = relationship(
        back_populates="round", cascade="all, delete-orphan", order_by=Table.number
    )

    @property
    def title(self) -> str:
        return round_title(self.stage, self.number, self.game_of_final)

    @property
    def is_draft(self) -> bool:
        return self.state is RoundState.DRAFT

    @property
    def is_on(self) -> bool:
        """It is the latest. In open play, earlier ones go on beside it until the finals."""
        event = self.event
        if event.finished_at or self.state is not RoundState.PUBLISHED:
            return False
        latest = event.rounds[-1]
        return self is latest or (event.format.is_open_play and latest.stage is Stage.REGULAR)

    @property
    def game_of_final(self) -> int | None:
        """Which game it is, in a final that has several."""
        if self.stage is not Stage.FINAL or self.event.format.final_games == 1:
            return None
        return 1 + sum(r.stage is Stage.FINAL and r.number < self.number for r in self.event.rounds)

    @property
    def has_line_up(self) -> bool:
        """Its seats were earned. A final's later games just keep the players of its first."""
        return self.stage is not Stage.REGULAR and self.game_of_final in (None, 1)

    @property
    def was_seen(self) -> bool:
        """People may have sat down as it says, and played."""
        return not self.is_draft or bool(self.was_taken_back)

    @property
    def seating(self) -> list[list[int]]:
        """The tables that were not voided, as lists of player ids."""
        return [table.player_ids for table in self.tables if table.voided_for is None]

    @property
    def seats_by_name(self) -> list[tuple[Seat, Table]]:
        seats = [
            (seat, table)
            for table in self.tables
            if table.voided_for is None
            for seat in table.seats
        ]
        return sorted(seats, key=lambda pair: pair[0].player.name_key)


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
    kind: Mapped[EventKind] = mapped_column(default=EventKind.PLANNED, server_default="planned")
    venue_id: Mapped[int | None] = mapped_column(ForeignKey("venues.id"))
    welcome: Mapped[str | None]  # the organiser's words on the invitation
    capacity: Mapped[int | None]
    closes_at: Mapped[datetime | None]  # for sign-ups
    invitation_token: Mapped[str | None] = mapped_column(index=True, default=new_token)
    settings_version: Mapped[int] = mapped_column(default=1)
    revision: Mapped[str] = mapped_column(default=new_revision)
    finished_at: Mapped[datetime | None]
    room_token: Mapped[str] = mapped_column(unique=True, default=new_token)
    room_key: Mapped[str | None] = mapped_column(index=True)  # equal for events that share a room
    notice: Mapped[str | None]
    paused: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Whether only those who have checked in are seated, once that was settled on the night.
    only_present: Mapped[bool | None]
    last_games: Mapped[bool] = mapped_column(default=False, server_default=false())  # open play
    next_step_at: Mapped[datetime | None]  # when the break ends, while there is one
    timetable: Mapped[dict[str, datetime] | None] = mapped_column(Value(dict[str, datetime]))
    request_key: Mapped[str] = mapped_column(unique=True)  # a form sent twice makes one row
    import_id: Mapped[int | None] = from_import()
    import_key: Mapped[str | None]
    series_id: Mapped[int | None] = mapped_column(ForeignKey("series.id"), index=True)
    series_day: Mapped[date | None]  # the series' date that it stands for, even once it is moved
    edited: Mapped[list[Any] | None]  # the settings changed by hand, which its series leaves alone
    # While its ending follows the turnout: the one for a full room.
    planned_finals: Mapped[Finals | None]

    venue: Mapped[Venue | None] = relationship(lazy="joined")
    series: Mapped[Series | None] = relationship()
    entrants: Mapped[list[Entrant]] = relationship(cascade="all, delete-orphan")
    devices: Mapped[list[Device]] = relationship(order_by=Device.id, viewonly=True)
    sign_ups: Mapped[list[SignUp]] = relationship(cascade="all, delete-orphan", order_by=SignUp.id)
    kept_apart: Mapped[list[KeptApart]] = relationship(cascade="all, delete-orphan")
    feeds: Mapped[list[Feed]] = relationship(
        cascade="all, delete-orphan", foreign_keys=Feed.event_id, order_by=Feed.id
    )
    declines: Mapped[list[Decline]] = relationship(cascade="all, delete-orphan")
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
    def tables(self) -> list[Table]:
        return [table for round_ in self.rounds for table in round_.tables]

    @property
    def is_coming(self) -> bool:
        return self.kind is EventKind.PLANNED and not (self.finished_at or self.rounds)

    @property
    def public_place(self) -> bool:
        return bool(self.venue and self.venue.public)

    @property
    def where(self) -> str | None:
        return self.venue.in_full if self.venue else None

    @property
    def opens_on(self) -> date | None:
        """For sign-ups. Any other night is open as soon as it is made."""
        return self.day - timedelta(days=self.series.opens_days) if self.series else None

    def lapses_at(self, zone: tzinfo) -> datetime:
        """When it should long have been played."""
        return max([self.start_in(zone), *(self.timetable or {}).values()]) + _LONG_OVER

    def start_in(self, zone: tzinfo) -> datetime:
        """In UTC, so that hours can be added to it across a change of the clocks."""
        return datetime.combine(self.day, self.starts, zone).astimezone(UTC)

    @property
    def draft(self) -> Round | None:
        return next((r for r in self.all_rounds if r.state is RoundState.DRAFT), None)

    @property
    def next_number(self) -> int:
        return max((round_.number for round_ in self.rounds), default=0) + 1

    @property
    def stages_played(self) -> list[Stage]:
        return [round_.stage for round_ in self.rounds]

    @property
    def next_stage(self) -> Stage | None:
        played, turnout = self.stages_played, self.turnout
        return director.next_stage(self.format, played, last_games=self.last_games, turnout=turnout)

    @property
    def next_final_stage(self) -> Stage | None:
        return director.next_final_stage(self.format, self.stages_played, self.turnout)

    @property
    def turnout(self) -> int | None:
        """Only where it can make a stage needless, since it loads every entrant."""
        has_early_stages = len(self.format.tiers) > 2 and self.rounds
        return self.expected.turnout if has_early_stages else None

    @property
    def expected(self) -> Expected:
        return who_is_expected(
            self.format, self.entrants, only_present=self.only_present, has_begun=bool(self.rounds)
        )

    @property
    def missing_tables(self) -> list[Table]:
        return [table for table in self.tables if table.is_missing]

    @property
    def live_tables(self) -> list[Table]:
        rounds = self.rounds if self.format.is_open_play else self.rounds[-1:]
        return [table for round_ in rounds for table in round_.tables if table.is_live]

    @property
    def occupied_tables(self) -> list[Table]:
        drafted = self.draft.tables if self.draft else []
        return self.live_tables + [table for table in drafted if table.is_occupied]

    @property
    def disputed_tables(self) -> list[Table]:
        return [table for table in self.tables if table.is_disputed]

    @property
    def names(self) -> dict[int, str]:
        """The entrants' names by id, from A to Z."""
        players = sorted((entrant.player for entrant in self.entrants), key=lambda p: p.name_key)
        return {player.id: player.name for player in players}
