"""The club, its people, and its record of what was done."""

import secrets
from datetime import datetime
from enum import StrEnum
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import CheckConstraint, ForeignKey, false, true
from sqlalchemy.orm import Mapped, mapped_column

from league.db.columns import Base, Numbered, new_revision, new_token
from league.db.models.imports import from_import


class Club(Base):
    __tablename__ = "club"
    __table_args__ = (CheckConstraint("id = 1", name="only_one"),)

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False, default=1)
    name: Mapped[str]
    time_zone: Mapped[str]
    setup_token: Mapped[str | None]  # until the first organiser has made their account
    revision: Mapped[str] = mapped_column(default=new_revision)  # renewed by any use case
    epoch: Mapped[str | None]  # renewed by a restore, after which any id may mean another row
    members_token: Mapped[str] = mapped_column(default=new_token, server_default="")
    play_now: Mapped[bool] = mapped_column(default=True, server_default=true())
    # By search engines.
    findable: Mapped[bool] = mapped_column(default=False, server_default=false())
    listed: Mapped[bool] = mapped_column(default=False, server_default=false())  # by its host
    # In the names of its copies, since clubs may share a second place.
    copies_id: Mapped[str] = mapped_column(default=lambda: secrets.token_hex(4), server_default="")
    # The hours of its night, through which messages wait. Equal, there are none.
    quiet_from: Mapped[int] = mapped_column(default=22, server_default="22")
    quiet_until: Mapped[int] = mapped_column(default=8, server_default="8")
    logo: Mapped[str | None] = mapped_column(deferred=True)  # a PNG in base64
    logo_digest: Mapped[str | None]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Role(StrEnum):
    ORGANISER = "organiser"
    SCOREKEEPER = "scorekeeper"
    HOST = "host"  # of one venue


class Staff(Numbered):
    __tablename__ = "staff"

    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(unique=True)
    role: Mapped[Role]
    venue_id: Mapped[int | None] = mapped_column(ForeignKey("venues.id"))  # a host's
    password_hash: Mapped[str]
    session_token: Mapped[str] = mapped_column(unique=True)  # a new one signs every device out
    active: Mapped[bool] = mapped_column(default=True)  # the row stays, for the sheets they signed

    @property
    def confined_to(self) -> int | None:
        """A host's venue. One who has none is confined to nothing, and never set free."""
        return self.venue_id or 0 if self.role is Role.HOST else None


class SignInAttempt(Numbered):
    __tablename__ = "sign_in_attempts"

    account: Mapped[str]
    browser: Mapped[str]  # empty for any that has not signed in to the account before
    at: Mapped[datetime]


class SignOut(Base):
    """Keeps a copy of a cookie from working after its owner has signed out."""

    __tablename__ = "sign_outs"

    visit: Mapped[str] = mapped_column(primary_key=True)  # drawn at sign-in, kept in the cookie
    at: Mapped[datetime]


class Player(Numbered):
    __tablename__ = "players"

    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(unique=True)
    erased: Mapped[bool] = mapped_column(default=False)
    # Named by a member for a game of their own, and never let in by staff.
    guest: Mapped[bool] = mapped_column(default=False, server_default=false())
    initial_only: Mapped[bool] = mapped_column(default=False, server_default=false())  # in public
    # Signed with the secret key, it makes their personal link. A new one replaces that.
    link_key: Mapped[str] = mapped_column(default=new_token, server_default="", deferred=True)
    import_id: Mapped[int | None] = from_import()


class FormerName(Base):
    """Files that still use it find the player, unless someone else has the name now."""

    __tablename__ = "former_names"

    name_key: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"))
    import_id: Mapped[int | None] = from_import()


class AuditEntry(Numbered):
    __tablename__ = "audit_entries"

    at: Mapped[datetime]
    staff_id: Mapped[int | None] = mapped_column(ForeignKey("staff.id"))
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))  # from their phone
    event_id: Mapped[int | None] = mapped_column(
        ForeignKey("events.id", ondelete="SET NULL"), index=True
    )
    action: Mapped[str]
    facts: Mapped[dict[str, Any]]
