"""`Work`, which every use case is given, and `Refused`, which it raises to say no."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Date, bindparam, delete, select, update
from sqlalchemy.orm import Session

from league.db.columns import new_revision
from league.db.models import AuditEntry, Club, Event, Round, Season, Series
from league.names.spelling import LONGEST_NAME, is_visible, tidy
from league.wording import _
from league.wording.events import season_is_closed
from league.wording.names import fault_in_name, too_long

LONGEST_NOTE = 300
MOST_ENTRIES_OF_A_PLAYER, MOST_ENTRIES_OF_STRANGERS = 40, 5000  # in the log, of a kind and event
_BY_ANYONE_WITH_A_LINK = {
    "arrival_undone", "attendance_changed", "browser_added", "entrant_removed", "entrants_added",
    "name_claimed", "name_disowned", "name_requested", "phone_claimed", "players_arrived",
    "sign_up_cancelled", "signed_up", "team_changed",
}  # fmt: skip
_ROOM_TO_TIDY = 4  # as typed, a text has spare spaces, and its accents may be characters
_DAY = bindparam("day", type_=Date)
_MAY_TAKE = (
    select(Season)
    .where(Season.game == bindparam("game"))
    .where(_DAY.between(Season.first_day, Season.last_day) | Season.put_in.is_not(None))
    .order_by(Season.first_day, Season.last_day.desc(), Season.id)
)


class Refused(Exception):
    """Carries a translated message that names the cause. The transaction keeps nothing."""


class Stale(Refused):
    """The request was based on a version that someone has since replaced."""


class KeyUsed(Stale):
    """A form that made its row came again with other values. With a new key, it makes another."""


class NotFound(LookupError):
    pass


@dataclass(frozen=True)
class Work:
    """One writing transaction, with when, and who is acting: staff, a player, or neither."""

    session: Session
    staff_id: int | None
    now: datetime
    player_id: int | None = None
    device_id: int | None = None  # from which they act
    confined_to: int | None = None  # the venue of a host

    def record(
        self,
        action: str,
        event: Event | None = None,
        *,
        also_changed: ColumnElement[bool] | None = None,
        **facts: Any,
    ) -> None:
        """Writes the audit entry, and renews the revisions that caches and live pages go by.

        Those are the club's, the event's, and those of the events that match `also_changed`.
        A closed season, or another venue than a host's, refuses the change here, since every use
        case ends with this.
        """
        self.session.flush()
        if event:
            require_own_venue(self, event.venue_id)
            require_open_season(self.session, event)
            event.revision = new_revision()
            if event.room_key:  # they share a projector, tables and players
                sharing = Event.room_key == event.room_key
                also_changed = sharing if also_changed is None else sharing | also_changed
        if also_changed is not None:
            self.session.execute(update(Event).where(also_changed).values(revision=new_revision()))
        self.session.get_one(Club, 1).revision = new_revision()
        self.session.add(
            AuditEntry(
                at=self.now,
                staff_id=self.staff_id,
                player_id=self.player_id,
                event_id=event and event.id,
                action=action,
                facts=facts,
            )
        )
        self.session.flush()
        if self.staff_id is None and (self.player_id or action in _BY_ANYONE_WITH_A_LINK):
            self._forget_the_oldest(action, event)

    def _forget_the_oldest(self, action: str, event: Event | None) -> None:
        """So that no phone can fill the disk, and none is ever refused for what another did."""
        alike = select(AuditEntry.id).where(
            AuditEntry.event_id == (event and event.id),
            AuditEntry.action == action,
            AuditEntry.staff_id.is_(None),
            AuditEntry.player_id == self.player_id,
        )
        most = MOST_ENTRIES_OF_A_PLAYER if self.player_id else MOST_ENTRIES_OF_STRANGERS
        oldest = self.session.scalars(alike.order_by(AuditEntry.id.desc()).offset(most)).all()
        if oldest:
            self.session.execute(delete(AuditEntry).where(AuditEntry.id.in_(oldest)))

    def record_round(self, action: str, round_: Round, **facts: Any) -> None:
        event = self.session.get_one(Event, round_.event_id)
        self.record(action, event, round=round_.number, stage=round_.stage, **facts)


def season_on(session: Session, game: str, day: date) -> Season | None:
    """The one whose settings to suggest: of those that take every event, an open one if any."""
    seasons = session.scalars(_MAY_TAKE, {"game": game, "day": day})
    general = (each for each in seasons if each.is_for_all and each.covers(day))
    return min(general, key=lambda each: each.closed_at is not None, default=None)


def seasons_of(session: Session, event: Event) -> list[Season]:
    seasons = session.scalars(_MAY_TAKE, {"game": event.game, "day": event.day})
    return [season for season in seasons if season.takes(event)]


def require_open_season(session: Session, event: Event) -> None:
    for season in seasons_of(session, event):
        if season.closed_at:
            raise Refused(season_is_closed(season.name))


def require_own_venue(work: Work, venue_id: int | None) -> None:
    if work.confined_to is not None and venue_id != work.confined_to:
        raise Refused(_("A host runs only the nights of their own venue."))


def require_same_settings(owner: Event | Season | Series, based_on: int) -> None:
    if based_on != owner.settings_version:
        raise Stale(_("Someone else changed these settings while this page was open."))


def checked_name(text: str) -> str:
    if not is_visible(name := _checked(text, LONGEST_NAME, _("A name is needed."))):
        raise Refused(_("That name has no visible character."))
    return name


def checked_player_name(text: str) -> str:
    if fault := fault_in_name(name := checked_name(text)):
        raise Refused(fault)
    return name


def checked_reason(text: str) -> str:
    return _checked(text, LONGEST_NOTE, _("Please give the reason."))


def bounded(text: str, longest: int = LONGEST_NAME) -> str:
    """Tidied, and no longer than that. What is far too long is refused before any work on it."""
    if len(text) <= longest * _ROOM_TO_TIDY:
        text = tidy(text)
    if len(text) > longest:
        raise Refused(too_long(text, longest))
    return text


def _checked(text: str, longest: int, if_empty: str) -> str:
    if not (text := bounded(text, longest)):
        raise Refused(if_empty)
    return text
