"""The front page and the list of events."""

from datetime import UTC, datetime

from flask import Blueprint, Response, render_template
from flask_login import current_user
from sqlalchemy import select

from league.db.models import Club
from league.games import GAMES
from league.services.desk.first_steps import first_steps
from league.services.events.lifecycle import count_events, count_unfinished, last_night, list_events
from league.services.lists.places import places_taken_by_event
from league.services.lists.roster import player_names
from league.services.messages.for_staff import is_left_unfinished
from league.services.seasons.lifecycle import current_seasons
from league.services.standings.history import game_history
from league.services.standings.seasons import table_of
from league.web.plumbing.access import for_anyone
from league.web.plumbing.cache import cached
from league.web.plumbing.club import club, today
from league.web.plumbing.served import served, tag_of
from league.web.plumbing.transactions import reader
from league.web.widgets.paging import Page

blueprint = Blueprint("home", __name__)

_EVENTS_A_PAGE = 30
_ON_THE_FRONT_PAGE = 5
_MOST_COMING = 2
_A_ROW = select(Club.id)


@blueprint.get("/healthz")
@for_anyone
def health() -> Response:
    """With the database away, this is a 503 like any other page."""
    reader().connection().execute(_A_ROW)
    return Response(
        "ok", mimetype="text/plain", headers={"League-Club": tag_of(served().secret_key)}
    )


@blueprint.get("/")
@for_anyone
@cached
def front() -> str:
    session = reader()
    histories = {game: game_history(session, game) for game in GAMES}
    open_, now = count_unfinished(session), datetime.now(UTC)
    events = list_events(session, open_ + _ON_THE_FRONT_PAGE, nights_only=True)
    # A series' night that is long over is staff's business, and no longer on.
    over = [
        e
        for e, _ in events[:open_]
        if e.series_id and e.day < today() and e.lapses_at(club().zone) < now
    ]
    unfinished = [row for row in events[:open_] if row[0] not in over]
    begun = {
        e
        for e, _ in unfinished
        if e.day <= today() or histories[e.game].events[e.id].results.tables
    }
    coming = [row for row in reversed(unfinished) if row[0] not in begun]
    theirs = [row for row in coming if current_user.confined_to == (row[0].venue_id or -1)]
    coming = (theirs or coming)[:_MOST_COMING]
    taken = places_taken_by_event(session, [event.id for event, _players in unfinished])
    last = last_night(session)
    races = [
        (s, table_of(session, s)[:_ON_THE_FRONT_PAGE]) for s in current_seasons(session, today())
    ]
    return render_template(
        "club/front.html",
        current=[row for row in unfinished if row[0] in begun] + coming,
        left_unfinished=[event for event in over if is_left_unfinished(session, event, now)],
        first_steps=first_steps(session) if current_user.runs_the_club else None,
        taken=taken,
        started={e for e in begun if histories[e.game].events[e.id].results.tables},
        begun=begun,
        past=[row for row in events if row[0].finished_at][:_ON_THE_FRONT_PAGE],
        last=last and histories[last.game].events[last.id],
        seasons=sorted(races, key=lambda race: not race[1]),
        ladders={game: each.active_ladder[:_ON_THE_FRONT_PAGE] for game, each in histories.items()},
        names=player_names(session),
    )


@blueprint.get("/events")
@for_anyone
@cached
def events() -> str:
    page = Page.asked_for(count_events(reader()), _EVENTS_A_PAGE)
    rows = list_events(reader(), page.size, page.offset)
    to_play = [row for row in reversed(rows) if not row[0].finished_at]  # the nearest first
    return render_template("club/events.html", events=[*to_play, *rows[len(to_play) :]], page=page)
