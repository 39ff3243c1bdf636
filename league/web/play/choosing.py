"""The Play page: the game, its options, and who is playing."""

from collections.abc import Sequence
from contextlib import suppress

from flask import request
from wtforms import RadioField

from league.games import DEFAULT_GAME, GAMES
from league.names.pasted import pasted_names
from league.names.spelling import LONGEST_NAME
from league.services.devices.identity import Trust
from league.services.events.lifecycle import latest_event, usual_options
from league.services.lists.public_names import guests_met_by
from league.services.lists.roster import all_players
from league.services.members import casual
from league.services.standings.history import game_history
from league.services.work import Refused
from league.web.games import PADS, OptionsForm
from league.web.games.options import options_in_address, sent_form
from league.web.plumbing.cache import for_this_device
from league.web.plumbing.device import identity
from league.web.plumbing.transactions import reader
from league.web.widgets.forms import Form, form_page
from league.wording import N_

_MOST_NAMES_READ, _LONGEST_LIST = 20, 600
_RECENT_EVENTS, _MOST_RECENT = 40, 12


class _GameForm(Form):
    game = RadioField(N_("Game"), choices=lambda: [(key, game.name) for key, game in GAMES.items()])


def seats_sent() -> list[str]:
    return [seat[: LONGEST_NAME + 1] for seat in request.values.getlist("seat")[:_MOST_NAMES_READ]]


def names_typed() -> list[str]:
    return pasted_names(request.values.get("names", "")[:_LONGEST_LIST])[:_MOST_NAMES_READ]


def play_page(seats: Sequence[int | str]) -> tuple[str, int]:
    """A seat is a player's id, or a name that was typed."""
    asked, latest = request.values.get("game", ""), latest_event(reader())
    game = asked if asked in GAMES else latest.game if latest else DEFAULT_GAME
    me = identity().player_id if for_this_device() and identity().trust is Trust.MEMBER else None
    players = known_to(me) if me else {}
    if request.method == "GET":  # a link knows people by name
        ids: dict[int | str, int] = {name: player for player, name in players.items()}
        seats = [ids.get(seat, seat) for seat in seats]
    return form_page(
        "play/start.html",
        form=_GameForm(data={"game": game}),
        option_forms={key: _options_form(key, is_asked=key == asked) for key in GAMES},
        is_afresh=asked not in GAMES,
        open_games=casual.open_games(reader(), me) if me else (),
        players=players,
        recent=[player for player in _recently_met_by(me) if player in players] if me else [],
        seats=seats,
    )


def known_to(member: int) -> dict[int, str]:
    met = guests_met_by(reader(), member)
    return {p.id: p.name for p in all_players(reader()) if not p.guest or p.id in met}


def _options_form(game: str, *, is_asked: bool) -> OptionsForm:
    options = None
    with suppress(Refused):
        options = options_in_address(game) if is_asked else None
    if is_asked and any(name.startswith(f"{game}-") for name in request.values):
        return sent_form(game)
    return PADS[game].options_form(prefix=game, data=options or usual_options(reader(), game))


def _recently_met_by(player: int) -> list[int]:
    """Themselves, then those whom they last played with, friendly games first."""
    events = [e for game in GAMES for e in game_history(reader(), game).events.values()]
    theirs = sorted(
        (e for e in events if player in e.results.lots), key=lambda e: (e.kind.is_one_game, e.id)
    )
    tables = (t for e in reversed(theirs[-_RECENT_EVENTS:]) for t in e.results.tables)
    met = [other for table in tables if player in table.players for other in table.players]
    return list(dict.fromkeys([player, *met]))[:_MOST_RECENT]
