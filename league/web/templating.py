"""What every template can use."""

from datetime import datetime
from zoneinfo import ZoneInfo

from flask import Flask, g
from flask_login import current_user
from jinja2 import StrictUndefined

from league.db.models import Club, Round
from league.games import GAMES
from league.services.club import the_club
from league.services.rounds import next_stage
from league.web.access import my_phone
from league.web.qr import qr_code, room_link
from league.web.transactions import reader
from league.wording import LANGUAGES, current_language, formats
from league.wording.events import CRITERIA, describe_format, round_title
from league.wording.language import catalog


def install(app: Flask) -> None:
    jinja = app.jinja_env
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
        CRITERIA=CRITERIA,
        GAMES=GAMES,
        LANGUAGES=LANGUAGES,
        club=club,
        current_language=current_language,
        current_user=current_user,
        my_phone=my_phone,
        next_stage=next_stage,
        qr_code=qr_code,
        room_link=room_link,
    )
    jinja.filters.update(
        day=formats.day,
        described=describe_format,
        listed=formats.listed,
        lookup=lambda key, mapping: mapping[key],
        moment=_moment,
        number=formats.number,
        ordinal=formats.ordinal,
        round_title=_round_title,
        signed=formats.signed,
    )


def club() -> Club:
    if "club" not in g:
        g.club = the_club(reader())
    found: Club = g.club
    return found


def club_time(instant: datetime) -> datetime:
    return instant.astimezone(ZoneInfo(club().time_zone))


def _moment(instant: datetime) -> str:
    return formats.moment(club_time(instant))


def _round_title(round_: Round) -> str:
    return round_title(round_.stage, round_.number)
