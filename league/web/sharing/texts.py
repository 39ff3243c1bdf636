"""What the club says in its chat, posted or pasted. It has only what is public, and a link."""

from flask import Blueprint, url_for

from league.carriers.chats import Post
from league.db.models import Event, Season
from league.games import GAMES
from league.services.lists.places import places_taken
from league.services.standings.seasons import table_of
from league.web.events.recap import Recap
from league.web.plumbing.club import club_names, link_from_home
from league.web.plumbing.transactions import reader
from league.wording import _, formats, ngettext
from league.wording.events import when_and_where

blueprint = Blueprint("texts", __name__)

_MOST_ROWS = 10


@blueprint.app_template_global("invitation_post")
def invitation(event: Event) -> Post:
    heading = _("You are invited: %(event)s", event=event.name)
    return about_a_night(event, heading, event.welcome if event.public_place else None)


@blueprint.app_template_global("reminder_post")
def reminder(event: Event) -> Post:
    return about_a_night(event, _("Reminder: %(event)s", event=event.name))


def about_a_night(event: Event, heading: str, more: str | None = None) -> Post:
    when = when_and_where(event.day, event.starts, event.where if event.public_place else None)
    lines = heading, f"{GAMES[event.game].name} · {when}", _places_left(event), more
    page = url_for("events.overview", event_id=event.id)
    if event.invitation_token:
        page = url_for("invitation.by_link", token=event.invitation_token)
    return Post("\n".join(filter(None, lines)), link_from_home(page))


@blueprint.app_template_global("podium_post")
def podium(recap: Recap) -> Post:
    return Post(recap.text, link_from_home(url_for("events.overview", event_id=recap.event.id)))


@blueprint.app_template_global("season_post")
def season_table(season: Season) -> Post:
    names, ranked = club_names(), [row for row in table_of(reader(), season) if row.rank]
    state = _("Final standings") if season.closed_at else _("The table so far")
    rows = [
        f"{formats.ordinal(row.rank or 0)} {names[row.player]} · {formats.number(row.points)}"
        for row in ranked[:_MOST_ROWS]
    ]
    link = link_from_home(url_for("seasons.table", season_id=season.id))
    return Post("\n".join([f"{season.name} · {state}", *rows]), link)


def _places_left(event: Event) -> str | None:
    if event.capacity is None or event.feeds:
        return None
    left = event.capacity - places_taken(event)
    if left > 0:
        return ngettext("%(num)s place is left.", "%(num)s places are left.", left)
    return _("It is full, and there is a waiting list.")
