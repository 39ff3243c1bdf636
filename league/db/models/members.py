"""The browsers that the club knows between nights, and who has said that they will come."""

from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from league.db.columns import Numbered
from league.db.models.club import Player


class Member(Numbered):
    """One browser. It holds a player's name, or has asked for one and waits for staff's tick."""

    __tablename__ = "members"

    device: Mapped[str] = mapped_column(unique=True)  # a secret that it keeps in its cookie
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)
    new_name: Mapped[str | None]
    site: Mapped[str | None]  # the club's address then, since a cookie does not outlive that
    code: Mapped[str | None]  # with which another browser can take the same name, once
    code_until: Mapped[datetime | None]

    player: Mapped[Player | None] = relationship(lazy="joined")

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.new_name or ""


class SignUp(Numbered):
    """Not an entrant: only checking in, or staff, makes one. The lower id came first."""

    __tablename__ = "sign_ups"
    __constraints__ = (UniqueConstraint("event_id", "player_id"),)

    event_id: Mapped[int] = mapped_column(ForeignKey("events.id", ondelete="CASCADE"))
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)
    # In place of the player, until staff have ticked their name.
    member_id: Mapped[int | None] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"))
    made_by: Mapped[int | None]  # the browser, which may since have been forgotten
    has_place: Mapped[bool] = mapped_column(default=False)  # once given, it is not taken away
    team: Mapped[str | None]

    player: Mapped[Player | None] = relationship(lazy="joined")
    member: Mapped[Member | None] = relationship()

    def is_by(self, member: Member) -> bool:
        if self.player_id:
            return self.player_id == member.player_id
        return self.member_id == member.id
