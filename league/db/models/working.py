"""A table's sheet while it is being typed. None of this counts."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from league.db.columns import Base, Numbered
from league.db.models.club import Player, Staff


class WorkingSheet(Base):
    """The one sheet that every screen at a table types on."""

    __tablename__ = "working_sheets"

    table_id: Mapped[int] = mapped_column(
        ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    )
    version: Mapped[int]
    # None while it is blank, or the same as the table's result.
    content: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    staff_id: Mapped[int | None] = mapped_column(ForeignKey("staff.id"))  # who changed it last
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    saved_at: Mapped[datetime]
    parked_for: Mapped[str | None]
    parked_by_id: Mapped[int | None] = mapped_column(ForeignKey("staff.id"))

    staff: Mapped[Staff | None] = relationship(foreign_keys=staff_id)
    player: Mapped[Player | None] = relationship()
    parked_by: Mapped[Staff | None] = relationship(foreign_keys=parked_by_id)

    @property
    def author(self) -> Staff | Player | None:
        return self.staff or self.player


class Why(StrEnum):
    EDITED = "edited"
    MENDED = "mended"
    REPLACED = "replaced"  # by a file, another screen's lines, or lines brought back
    THROWN_AWAY = "thrown_away"
    CLASHED = "clashed"  # they never got onto the sheet
    OVERTAKEN = "overtaken"  # by a change of the table's result


class SetAside(Numbered):
    """Lines that are no longer on the working sheet, and can be brought back."""

    __tablename__ = "set_aside"

    table_id: Mapped[int] = mapped_column(ForeignKey("tables.id", ondelete="CASCADE"), index=True)
    content: Mapped[dict[str, Any]]
    why: Mapped[Why]
    replaced_by: Mapped[int | None]  # the working sheet's version that took their place
    note: Mapped[str | None]
    photo_id: Mapped[int | None]  # that they came from, which may since have been dropped
    staff_id: Mapped[int | None] = mapped_column(ForeignKey("staff.id"))  # who typed them
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    typed_at: Mapped[datetime]

    staff: Mapped[Staff | None] = relationship()
    player: Mapped[Player | None] = relationship()

    @property
    def author(self) -> Staff | Player | None:
        return self.staff or self.player
