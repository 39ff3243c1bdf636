"""The places where the club plays."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from league.db.columns import new_token
from league.db.models import Event, Season, Series, Staff, Venue
from league.names.spelling import name_key
from league.services.lookup import found
from league.services.work import Refused, Work, bounded
from league.wording import _

LONGEST, MOST_VENUES, MOST_TABLES = 120, 500, 500


@dataclass(frozen=True)
class VenueSettings:
    name: str
    address: str | None = None
    public: bool = False
    tables: int | None = None


def all_venues(session: Session) -> Sequence[Venue]:
    return sorted(session.scalars(select(Venue)), key=lambda venue: name_key(venue.name))


def venue_named(session: Session, name: str) -> Venue | None:
    return next((v for v in all_venues(session) if name_key(v.name) == name_key(name)), None)


def known_as(session: Session, typed: str | None) -> str | None:
    """In the club's own spelling, if it has the venue."""
    name = bounded(typed or "", LONGEST)
    venue = venue_named(session, name) if name else None
    return venue.name if venue else name or None


def find_or_add(work: Work, name: str | None) -> Venue | None:
    """One that is new is private."""
    if name and not (venue := venue_named(work.session, name)):
        return save_venue(work, None, VenueSettings(name))
    return venue if name else None


def save_venue(work: Work, venue_id: int | None, settings: VenueSettings) -> Venue:
    session, name = work.session, bounded(settings.name, LONGEST)
    venue = found(session.get(Venue, venue_id)) if venue_id else Venue()
    if not name:
        raise Refused(_("A name is needed."))
    if venue_named(session, name) not in (None, venue):
        raise Refused(_("The club already has a venue called “%(name)s”.", name=name))
    if not venue_id and len(all_venues(session)) >= MOST_VENUES:
        raise Refused(_("A club has at most %(most)s venues.", most=MOST_VENUES))
    venue.name, venue.address = name, bounded(settings.address or "", LONGEST) or None
    venue.public, venue.tables = settings.public, settings.tables
    session.add(venue)
    session.flush()
    coming = Event.venue_id == venue.id, Event.finished_at.is_(None)
    # Calendars go by the version.
    session.execute(
        update(Event).where(*coming).values(settings_version=Event.settings_version + 1)
    )
    # A form that is open still has the old name.
    theirs = update(Series).where(Series.venue_id == venue.id)
    session.execute(theirs.values(settings_version=Series.settings_version + 1))
    work.record("venue_saved", also_changed=Event.venue_id == venue.id, name=name)
    return venue


def is_in_use(session: Session, venue_id: int) -> bool:
    users = (
        select(each.id).filter_by(venue_id=venue_id).limit(1) for each in (Event, Series, Staff)
    )
    chosen = session.scalars(select(Season.venue_ids))
    return any(session.scalar(each) for each in users) or any(venue_id in (c or ()) for c in chosen)


def delete_venue(work: Work, venue_id: int) -> None:
    if venue := work.session.get(Venue, venue_id):
        if is_in_use(work.session, venue_id):
            raise Refused(_("A venue that has nights, a host or a season cannot be deleted."))
        work.session.delete(venue)
        work.record("venue_deleted", name=venue.name)


def replace_cards(work: Work, venue_id: int, old_token: str) -> None:
    venue = found(work.session.get(Venue, venue_id))
    if venue.cards_token == old_token:
        venue.cards_token = new_token()
        work.record("cards_replaced", name=venue.name)
