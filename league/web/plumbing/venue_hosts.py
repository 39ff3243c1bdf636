"""A venue's host is an organiser for that venue's nights, and a visitor at any other's."""

from flask import abort, request
from sqlalchemy import select

from league.db.models import Event, Photo, Round, Table
from league.web.plumbing.transactions import reader

_VENUE = select(Event.venue_id)
_BY_ARGUMENT = {
    "event_id": (_VENUE, Event.id),
    "round_id": (_VENUE.join(Round), Round.id),
    "table_id": (_VENUE.join(Round).join(Table), Table.id),
    "photo_id": (_VENUE.join(Photo), Photo.id),
}
# These are about one night, and yet reach beyond it.
_NEVER = {
    "entrants.rename", "heats.edit", "heats.set_places", "heats.decline", "heats.fill",
    "season_settings.count_event",
}  # fmt: skip
# These are about no night. Those that answer for a name see to its venue themselves.
_ANYWHERE = {
    "accounts.account", "notifications.of_staff", "sheet_files.blank_template", "bracket.ladder",
    "event_settings.summary", "answers.answer", "answers.release",
}  # fmt: skip


def venues_asked_about() -> set[int | None]:
    """Of every night that the address names. One behind a link counts as at no venue."""
    address = request.view_args or {}
    asked = (
        query.where(key == address[n]) for n, (query, key) in _BY_ARGUMENT.items() if n in address
    )
    venues = {venue for query in asked for venue in reader().scalars(query)}
    return venues or ({None} if "token" in address else set())


def require_open_to_a_host(*, at_their_venue: bool) -> None:
    names_a_night = not _BY_ARGUMENT.keys().isdisjoint(request.view_args or ())
    if request.endpoint in _NEVER or not (names_a_night or request.endpoint in _ANYWHERE):
        abort(403)
    if names_a_night and not at_their_venue:
        abort(403 if venues_asked_about() else 404)
