"""Me: a player's home between nights."""

from typing import NamedTuple

from flask import Blueprint, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from league.competition.career import Career
from league.competition.history import History
from league.competition.seasons import Chase, chase_of
from league.db.models import Device, Event, Season
from league.games import GAMES
from league.services.devices import links
from league.services.devices.identity import events_joined
from league.services.devices.names import device_for
from league.services.lists.public_names import set_initial_only
from league.services.lists.roster import player_names
from league.services.members import casual, sign_ups
from league.services.seasons.lifecycle import current_seasons
from league.services.standings.history import game_history
from league.services.standings.seasons import table_of
from league.web.members.invitation import Invitation
from league.web.members.objections import games_in_the_name_of, with_objections
from league.web.plumbing.access import for_anyone, for_members
from league.web.plumbing.club import full_address, today
from league.web.plumbing.device import my_device, this_browser
from league.web.plumbing.served import served
from league.web.plumbing.transactions import attempting, changing, reader
from league.web.widgets.forms import posted_number

blueprint = Blueprint("me", __name__)

_MOST_COMING, _LATEST_GAMES = 300, 5


class LastNight(NamedTuple):
    career: Career  # of that event alone
    history: History


@blueprint.get("/me")
@for_anyone
def home() -> str:
    if (device := my_device()) is None:
        return render_template("members/stranger.html")
    if (browser := this_browser()).site not in (None, device.site):  # or its name would be free
        with changing() as work:
            device_for(work, browser)
        return home()
    session = reader()
    joined = [session.get_one(Event, e) for e in events_joined(session, browser.token_hash)]
    tonight = [event for event in joined if not event.kind.is_casual]
    coming = sign_ups.coming_events(session, today(), _MOST_COMING) if device.signs_up else []
    return render_template(
        "members/home.html" if device.holds else "members/not_yet.html",
        device=device,
        tonight=tonight,
        invitations=[Invitation(event, device) for event in coming if event not in tonight],
        **(_of_a_member(device, device.player_id) if device.holds and device.player_id else {}),
    )


@blueprint.post("/me/public-name")
@for_members
def public_name() -> ResponseReturnValue:
    with attempting() as work:
        set_initial_only(work, g.player_id, wanted=bool(posted_number("initial_only")))
    return redirect(url_for(".home", _anchor="public-name"))


def _of_a_member(device: Device, player: int) -> dict[str, object]:
    token = links.calendar_token(served().secret_key, device)
    games = games_in_the_name_of(player)
    return {
        "tables": [casual.table_of(event) for event in casual.open_games(reader(), player)],
        "seasons": _seasons(player),
        "last": _last_night(player),
        "games": with_objections(player, games[:_LATEST_GAMES]),
        "has_more_games": len(games) > _LATEST_GAMES,
        "code_minutes": links.CODE_MINUTES,
        "calendar": full_address(url_for("calendar.personal", token=token)),
        "names": player_names(reader()),
    }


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
