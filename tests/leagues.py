"""A club with series, and a timer on a clock of the test's own."""

import secrets
from dataclasses import replace
from datetime import date, time, timedelta

from sqlalchemy import select

from league.competition.kinds import USUAL_FORMAT
from league.competition.points import Scoring
from league.competition.recurrence import Rhythm
from league.db.models import Event, Series
from league.services.club.backups import BackupFolder
from league.services.desk.timer import Timer
from league.services.events import lifecycle
from league.services.series.lifecycle import (
    SeriesSettings,
    change_series,
    create_series,
    settings_from,
)
from tests.club import Night

THURSDAYS = SeriesSettings(
    "Thursdays", "skull", date(2026, 3, 5), Rhythm.WEEKLY, time(19, 30),
    {"last_chance": False}, USUAL_FORMAT, Scoring(), "The Anchor",
)  # fmt: skip


class League:
    def __init__(self, club, folder, now):
        self.club, self.now, self.backups = club, now, BackupFolder(folder / "backups")
        self.timer = self.new_timer()

    def new_timer(self):
        return Timer(self.club.database, self.backups, lambda: 7)

    def do(self, use_case, *arguments, **keywords):
        return self.club.do(use_case, *arguments, at=self.now, **keywords)

    def wait(self, **span):
        self.now += timedelta(**span)
        self.timer.tick(self.now)

    def series(self, **changes):
        return self.do(create_series, replace(THURSDAYS, **changes), secrets.token_hex()).id

    def change(self, series_id, since, **changes):
        series = self.club.ask(lambda session: session.get(Series, series_id))
        settings = replace(self.club.ask(settings_from, series, since), **changes)
        self.do(change_series, series_id, settings, since, series.settings_version)

    def edit(self, event, **changes):
        settings = replace(lifecycle.Settings.of(event), **changes)
        self.do(lifecycle.change_settings, event.id, settings, event.settings_version)

    def nights(self, series_id):
        theirs = select(Event).filter_by(series_id=series_id).order_by(Event.day)
        return self.club.ask(lambda session: session.scalars(theirs).all())

    def days(self, series_id):
        return [f"{each.day:%m-%d}" for each in self.nights(series_id)]

    def night(self, series_id, index=0):
        return Night(self.club, self.nights(series_id)[index].id)
