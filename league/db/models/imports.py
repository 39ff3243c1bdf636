"""Files that were imported. Whatever one made carries its id, so that it can be undone."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from league.db.columns import Numbered


def from_import() -> Mapped[int | None]:
    return mapped_column(ForeignKey("imports.id"))


class Import(Numbered):
    __tablename__ = "imports"

    file_name: Mapped[str]
    at: Mapped[datetime]
    players: Mapped[int]  # how many it added or changed, as are the next two
    events: Mapped[int]
    games: Mapped[int]
    earlier: Mapped[dict[str, Any]]  # by corrected event: its format, given points and any date
    earlier_season: Mapped[list[Any]] = mapped_column(
        default=list
    )  # those that it stretched: id and two dates, for each
    # What its columns were said to be, for the next file with the same headings.
    reading: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    listed: Mapped[list[Any] | None] = mapped_column(JSON(none_as_null=True))  # a list's players
    undone_at: Mapped[datetime | None]
