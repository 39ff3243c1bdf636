"""Me: a player's home between nights."""

from typing import NamedTuple

from flask import Blueprint, render_template

from league.competition.career import Career
from league.competition.history import History
from league.competition.seasons import Chase, chase_of
from league.db.models import Event, Season
from league.games import GAMES
from league.services.members import casual, names, sign_ups
from league.services.players.roster import player_names
from league.services.ratings.history import game_history
from league.services.room.phones import events_joined
from league.services.seasons.lifecycle import current_seasons
from league.services.seasons.standings import table_of
from league.web.members.invitation import Invitation
from league.web.plumbing.access import for_anyone
from league.web.plumbing.cache import cached, for_this_member
from league.web.plumbing.club import today
from league.web.plumbing.device import this_browser
from league.web.plumbing.transactions import reader

blueprint = Blueprint("me", __name__)

_MOST_COMING = 3


class LastNight(NamedTuple):
    career: Career  # of that event alone
    history: History


@blueprint.get("/me")
@for_anyone
@cached
def home() -> str:
    if (member := for_this_member()) is None:
        return render_template("members/stranger.html")
    session, player = reader(), member.player_id
    joined = (
        session.get_one(Event, each) for each in events_joined(session, this_browser().device)
    )
    tonight = [event for event in joined if not event.casual]
    coming = sign_ups.coming_events(session, today(), _MOST_COMING)
    return render_template(
        "members/home.html",
        member=member,
        tonight=tonight,
        invitations=[Invitation(event, member) for event in coming if event not in tonight],
        tables=[casual.table_of(e) for e in casual.open_games(session, player)] if player else [],
        seasons=_seasons(player) if player else [],
        last=_last_night(player) if player else None,
        browsers=len(names.browsers_of(session, player or 0)),
        code_minutes=names.CODE_MINUTES,
        names=player_names(session),
    )


def _seasons(player: int) -> list[tuple[Season, Chase]]:
    seasons = current_seasons(reader(), today())
    return [(s, chase) for s in seasons if (chase := chase_of(player, table_of(reader(), s)))]


def _last_night(player: int) -> LastNight | None:
    histories = [game_history(reader(), game) for game in GAMES]
    nights = [
        LastNight(Career(player, [event], []), history)
        for history in histories
        for event in [e for e in Career.of(player, history).events if e.finished][-1:]
    ]
    return max(nights, key=lambda n: (n.career.events[0].day, n.career.events[0].id), default=None)
