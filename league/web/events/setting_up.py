"""Steps that an event's settings and a season's have in common."""

from dataclasses import replace
from typing import Any

from flask import flash, request

from league.competition.kinds import USUAL_FORMAT
from league.competition.points import Scoring
from league.db.models import Event, Season
from league.games import DEFAULT_GAME, GAMES, Json
from league.services.events.lifecycle import Settings, latest_event, usual_options
from league.services.seasons.lifecycle import night_settings
from league.services.series.lifecycle import SeriesSettings
from league.services.work import season_on
from league.web.events.forms import PlayForm
from league.web.games import PADS
from league.web.games.pad import OptionsForm
from league.web.plumbing.club import club_now
from league.web.plumbing.transactions import reader
from league.web.widgets.forms import posted
from league.wording import _, formats


def tonight() -> Settings:
    """Played as the season suggests, or else like the last time."""
    now, last = club_now(), latest_event(reader())
    game = last.game if last else DEFAULT_GAME
    venue = Settings.of(last).venue if last else None
    if season := season_on(reader(), game, now.date()):
        return replace(
            night_settings(season, now.date()),
            name="",
            in_season=not season.closed_at,
            venue=venue,
        )
    format_ = (
        replace(last.format, tables=None, finals=last.planned_finals or last.format.finals)
        if last
        else USUAL_FORMAT
    )
    return Settings(
        "",
        game,
        now.date(),
        now.time(),
        {},
        format_,
        last.scoring if last else Scoring(),
        venue=venue,
    )


def option_forms(edited: Event | Season | SeriesSettings | None = None) -> dict[str, OptionsForm]:
    forms = {}
    for game in GAMES:
        model = edited if edited and edited.game == game else None
        model = model or season_on(reader(), game, club_now().date())
        options = (model.options if model else None) or usual_options(reader(), game)
        forms[game] = PADS[game].options_form(posted(), prefix=game, data=options)
    return forms


def submitted_options(form: PlayForm, forms: dict[str, OptionsForm]) -> Json | None:
    """The chosen game's options, once the whole form is sent and valid."""
    if request.method != "POST":
        return None
    chosen = forms.get(form.game.data)
    options = chosen.options() if chosen and chosen.validate() else None
    if options is not None:
        form.limit_tables(*GAMES[form.game.data].seat_limits(options)[:2])
    if form.validate() and options is not None:
        return options
    flash(_("Nothing was saved yet: see the marked fields below."), "error")
    return None


def flash_differences(form: PlayForm, typed: dict[str, Any], saved: dict[str, Any]) -> None:
    asked = (field for field in form if field.name in typed and not field.name.startswith("kind"))
    labels = [_(str(field.label.text)) for field in asked if typed[field.name] != saved[field.name]]
    labels += [_("Game options")] * (typed["options"] != saved["options"])
    message = _(
        "Yours differ from theirs in: %(fields)s. Save again to keep yours.",
        fields=formats.listed(labels),
    )
    flash(message, "error")
