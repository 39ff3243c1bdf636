"""A game's options as an address holds them: whole, or as the fields of its form."""

import json
from contextlib import suppress
from typing import Any

from flask import request
from pydantic import TypeAdapter, ValidationError

from league.games import GAMES, Json
from league.services.work import Refused
from league.web.games import PADS, OptionsForm
from league.wording import _

_OPTIONS = TypeAdapter(dict[str, Any])


def written(options: Json) -> str:
    return json.dumps(options, sort_keys=True, separators=(",", ":"))


def as_chosen(game: str, options: Json) -> str:
    """Written as its form would give them, by which a phone finds a page that it has kept."""
    return written(PADS[game].options_form(data=options).options())


def options_in_address(game: str) -> Json | None:
    if "options" not in request.args:
        return None
    with suppress(ValidationError):
        options = _OPTIONS.validate_json(request.args["options"])
        fault = GAMES[game].judge(GAMES[game].sheet(options, 0, [], time_called=False)).fault
        if fault and fault.code == "player_count":
            return {**GAMES[game].default_options, **options}
    raise Refused(_("The options in that address cannot be read. Open the game from here."))


def sent_form(game: str) -> OptionsForm:
    return PADS[game].options_form(request.values, prefix=game)


def chosen_options(game: str) -> Json:
    form = sent_form(game)
    if not form.validate():
        raise Refused(next(str(field.errors[0]) for field in form if field.errors))
    return form.options()
