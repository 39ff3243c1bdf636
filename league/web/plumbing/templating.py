"""What every template can use."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from operator import attrgetter
from typing import Any

from flask import Flask, request, url_for
from flask_login import current_user
from jinja2 import FileSystemBytecodeCache, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from league.competition.format import Stage
from league.competition.timetable import Slot
from league.db.models import Event
from league.games import GAMES
from league.games.paper import PAPERS
from league.names.shortening import shortened, with_initial
from league.photos import layout
from league.pictures.card import hue_of, initial_of
from league.services.championships.timetable import next_start, planned_times
from league.services.devices.identity import Trust
from league.services.lists import places
from league.services.room.clock import seconds_set, time_up_at
from league.web.plumbing.access import i_am_at, is_for_keeping
from league.web.plumbing.club import (
    club,
    club_time,
    full_address,
    is_only_on_the_wifi,
    phone_address,
    today,
)
from league.web.plumbing.device import identity
from league.web.plumbing.transactions import is_publishing
from league.web.widgets.forms import request_key
from league.web.widgets.status import status_of
from league.wording import LANGUAGES, current_language, formats
from league.wording.events import (
    CRITERIA,
    describe_difference,
    describe_format,
    describe_places,
    describe_tier,
    round_title,
    slot_title,
)
from league.wording.imports import describe_counts, describe_outcomes
from league.wording.language import catalog
from league.wording.sheets import game_as_played

_PLAIN = str, int, type(None)


class _CompiledTemplates(FileSystemBytecodeCache):
    """In a private temporary folder. A full disk must not stop a page from being shown."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.bytecode_cache = _CompiledTemplates()
    jinja.undefined = StrictUndefined
    jinja.lstrip_blocks = True
    jinja.add_extension("jinja2.ext.i18n")
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.install_gettext_callables(  # type: ignore[attr-defined]
        lambda message: catalog().gettext(message),
        lambda singular, plural, count: catalog().ngettext(singular, plural, count),
        newstyle=True,
    )
    jinja.globals.update(
        _=_translated,
        CRITERIA=CRITERIA,
        GAMES=GAMES,
        game_as_played=game_as_played,
        LANGUAGES=LANGUAGES,
        PAPER=layout,
        PAPERS=PAPERS,
        club=club,
        current_language=current_language,
        current_user=current_user,
        describe_counts=describe_counts,
        describe_difference=describe_difference,
        describe_outcomes=describe_outcomes,
        describe_places=describe_places,
        describe_tier=describe_tier,
        days_of=_days_of,
        next_start=next_start,
        next_title=_next_title,
        planned_times=planned_times,
        slot_title=slot_title,
        full_address=full_address,
        is_only_on_the_wifi=is_only_on_the_wifi,
        is_member=lambda: identity().trust is Trust.MEMBER,
        identity=identity,
        not_yet_listed=places.not_yet_listed,
        is_publishing=is_publishing,
        is_for_keeping=is_for_keeping,
        i_am_at=i_am_at,
        url_for=_url_for,
        request_key=request_key,
        round_title=round_title,
        status_of=status_of,
        today=today,
        now=lambda: datetime.now(UTC),
        phone_address=phone_address,
        seconds_set=seconds_set,
        time_up_at=time_up_at,
    )
    jinja.filters.update(
        day=formats.day,
        day_and_hour=lambda instant: formats.day_and_hour(club_time(instant)),
        described=describe_format,
        hour=formats.hour,
        hue=hue_of,
        in_utc=formats.in_utc,
        initial=initial_of,
        listed=formats.listed,
        lookup=lambda key, mapping: mapping[key],
        megabytes=formats.megabytes,
        moment=_moment,
        number=formats.number,
        ordinal=formats.ordinal,
        percent=formats.percent,
        round_title=attrgetter("title"),
        shortened=shortened,
        with_initial=with_initial,
        signed=formats.signed,
        time_of_day=lambda instant: formats.hour(club_time(instant).time()),
    )


def _moment(instant: datetime) -> str:
    return formats.moment(club_time(instant))


def _next_title(event: Event, stage: Stage) -> str:
    return slot_title(event.format, Slot.after(event.stages_played, stage))


def _days_of(event: Event) -> str:
    days = (club_time(time).date() for time in planned_times(event).values())
    return formats.days(event.day, max(days, default=event.day))


def _url_for(endpoint: str, **arguments: Any) -> str:
    """A page can have a thousand links, and Flask builds each afresh."""
    if endpoint[0] == "." or not all(isinstance(each, _PLAIN) for each in arguments.values()):
        return url_for(endpoint, **arguments)
    return _remembered_url(request.script_root, endpoint, **arguments)


@lru_cache(maxsize=4096, typed=True)
def _remembered_url(_root: str, endpoint: str, **arguments: Any) -> str:
    return url_for(endpoint, **arguments)


def _translated(message: str, **facts: object) -> Markup:
    """As Jinja's own `_`, which takes three calls through the template's context to get here."""
    text = _markup(current_language(), message)
    return text % facts if "%" in text else text


@lru_cache(maxsize=4096)
def _markup(_language: str, message: str) -> Markup:
    return Markup(catalog().gettext(message))
