"""The sample club's two venues, with a weekly series at each, a year's table and a monthly cup."""

from dataclasses import replace
from datetime import time, timedelta

from sqlalchemy import select

from league.competition.kinds import SETTINGS, USUAL_FORMAT, NightKind
from league.competition.points import Scoring
from league.competition.recurrence import Period, Rhythm
from league.db.models import Device
from league.games import DEFAULT_GAME, GAMES
from league.services.club.venues import VenueSettings, save_venue
from league.services.seasons.renewing import ensure_season
from league.services.series.lifecycle import SeriesSettings, create_series
from league.services.series.regulars import set_regular
from league.services.work import Work

ANCHOR = VenueSettings("The Anchor", "3 Quay Street, upstairs", public=True, tables=10)
MARIGOLD = VenueSettings("Café Marigold", "18 Garden Row", public=True, tables=8)
_REGULARS = 4


def add_venues(work: Work) -> list[int]:
    return [save_venue(work, None, venue).id for venue in (ANCHOR, MARIGOLD)]


def add_series(work: Work) -> None:
    game, today = GAMES[DEFAULT_GAME], work.now.date()
    play = time(19, 30), game.default_options, USUAL_FORMAT, Scoring()
    first = SeriesSettings(
        "Skull at The Anchor",
        game.key,
        today + timedelta(days=3),
        Rhythm.WEEKLY,
        *play,
        ANCHOR.name,
        capacity=40,
    )
    second = replace(
        first,
        name="Marigold evenings",
        first_day=today + timedelta(days=5),
        format=replace(USUAL_FORMAT, **SETTINGS[NightKind.CASUAL]),
        venue=MARIGOLD.name,
        capacity=24,
    )
    series, _other = (create_series(work, each, each.name) for each in (first, second))
    for period in Period.YEAR, Period.MONTH:
        ensure_season(work, period, series, today)
    for device in work.session.scalars(select(Device).where(Device.holds).limit(_REGULARS)).all():
        member = replace(work, staff_id=None, player_id=device.player_id, device_id=device.id)
        set_regular(member, series.id, wanted=True)
