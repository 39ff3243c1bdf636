"""What the club has to tell, where it can be sent, and the outbox that joins the two."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from league.carriers.posting import Trouble
from league.db.columns import Base, Numbered
from league.db.models.club import Staff
from league.db.models.devices import Device


class Kind(StrEnum):
    INVITATION = "invitation"
    REMINDER = "reminder"
    MOVED_UP = "moved_up"
    MOVED = "moved"
    CALLED_OFF = "called_off"
    TABLE = "table"
    CONFIRM = "confirm"
    RESULT = "result"
    SEASON = "season"
    CHAMPION = "champion"
    QUALIFIED = "qualified"  # for a finale
    WRITTEN = "written"  # by an organiser
    HOLD = "hold"
    NAMES = "names"
    BACKUP = "backup"
    TEST = "test"


class Audience(StrEnum):
    NAMED = "named"  # its `players` and `devices`
    MEMBERS = "members"
    STAFF = "staff"
    ORGANISERS = "organisers"  # and hosts, for their own venue
    CHAT = "chat"


class Subscription(Numbered):
    """Somewhere to send to: a player's browser, a browser of staff's, or else the club's chat."""

    __tablename__ = "subscriptions"

    device_id: Mapped[int | None] = mapped_column(
        ForeignKey("devices.id", ondelete="CASCADE"), unique=True
    )
    staff_id: Mapped[int | None] = mapped_column(ForeignKey("staff.id"))
    browser: Mapped[str | None]  # for staff: the hash of the secret in its cookie
    chat: Mapped[str | None]  # the service's name
    sealed: Mapped[str]  # its address, encrypted with the club's key, which no backup has
    digest: Mapped[str]  # of a browser's endpoint
    language: Mapped[str]
    muted: Mapped[list[Any]] = mapped_column(default=list)  # kinds
    resting_until: Mapped[datetime | None]  # as its service has asked

    device: Mapped[Device | None] = relationship()
    staff: Mapped[Staff | None] = relationship()


class Message(Numbered):
    """It has no words yet. Those are found as it is sent or shown, from what is true then."""

    __tablename__ = "messages"

    kind: Mapped[Kind]
    audience: Mapped[Audience]
    players: Mapped[list[Any]] = mapped_column(default=list)
    devices: Mapped[list[Any]] = mapped_column(default=list)  # those that only ask for a name
    event_id: Mapped[int | None] = mapped_column(
        ForeignKey("events.id", ondelete="CASCADE"), index=True
    )
    table_id: Mapped[int | None] = mapped_column(
        ForeignKey("tables.id", ondelete="CASCADE"), index=True
    )
    text: Mapped[str | None]  # an organiser's words, or the name of a night that is gone
    facts: Mapped[dict[str, Any]] = mapped_column(default=dict)
    written_at: Mapped[datetime] = mapped_column(index=True)
    expires_at: Mapped[datetime]
    needed_by: Mapped[datetime | None]  # if the morning would be too late, it does not wait for it


class Stand(StrEnum):
    WAITING = "waiting"
    SENDING = "sending"  # by one process, until it is due again
    SENT = "sent"
    DROPPED = "dropped"  # as untrue, late or replaced
    FAILED = "failed"


class Delivery(Numbered):
    __tablename__ = "deliveries"
    __constraints__ = (Index("ix_deliveries_stand_due_at", "stand", "due_at"),)

    message_id: Mapped[int] = mapped_column(
        ForeignKey("messages.id", ondelete="CASCADE"), index=True
    )
    subscription_id: Mapped[int] = mapped_column(
        ForeignKey("subscriptions.id", ondelete="CASCADE"), index=True
    )
    stand: Mapped[Stand] = mapped_column(default=Stand.WAITING)
    due_at: Mapped[datetime]  # or once it is settled, when that was
    attempts: Mapped[int] = mapped_column(default=0)
    trouble: Mapped[Trouble | None]  # at the last attempt
    status: Mapped[int | None]

    message: Mapped[Message] = relationship()
    subscription: Mapped[Subscription] = relationship()


class Said(Base):
    """Something that is told only once. A restore forgets none."""

    __tablename__ = "said"

    digest: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[datetime]
