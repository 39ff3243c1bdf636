"""A league at two venues runs for twelve weeks, on a simulated clock. Its staff only Start."""

from collections import Counter, defaultdict
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from io import BytesIO
from random import Random
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select

from league.competition.format import Stage
from league.competition.recurrence import Period
from league.db.models import AuditEntry, Event, Role, Season
from league.services.club import backups
from league.services.club.accounts import add_staff
from league.services.desk.directing import take_step
from league.services.devices import asking
from league.services.devices.identity import Browser, hashed
from league.services.events import checking_in
from league.services.lists.roster import player_names
from league.services.members import sign_ups
from league.services.series.lifecycle import set_skipped
from league.services.series.regulars import set_regular
from league.services.sheets import results, submissions
from league.services.standings.seasons import table_of
from tests.club import PASSWORD, Night
from tests.leagues import League
from tests.post_office import PostOffice

PARIS = ZoneInfo("Europe/Paris")
FIRST, LAST = date(2026, 2, 2), date(2026, 4, 26)  # the clocks change on 29 March
SKIPPED, MOVED, MOVED_TO = date(2026, 2, 19), date(2026, 3, 10), date(2026, 3, 11)
DOWN = [date(2026, 3, day) for day in (13, 14, 15)]
BACKED_UP, RESTORED = date(2026, 4, 3), date(2026, 4, 6)
MEMBERS = ["Ana", "Ben", "Cy", "Di", "Eli", "Flo", "Gus", "Hana", "Ivo"]
NEWCOMERS = {date(2026, 2, 10): "Jo", date(2026, 3, 26): "Kim"}


class Simulation(League):
    def __init__(self, app, club, stand_in, folder):
        super().__init__(club, folder, datetime(2026, 2, 2, 8, tzinfo=UTC))
        self.office, self.chance = PostOffice(app, club, stand_in, self.now), Random(1)
        self.points, self.staff_taps = defaultdict(Counter), Counter()

    def wait(self, **span):
        super().wait(**span)
        self.office.now = self.now
        self.office.courier.tick(self.now)

    def until(self, day, hour, minute=0):
        self.wait(
            seconds=(
                datetime(*day.timetuple()[:3], hour, minute, tzinfo=PARIS) - self.now
            ).total_seconds()
        )

    def play(self, event, host):
        night, here = (
            Night(self.club, event.id),
            ["Ana", *self.chance.sample(MEMBERS[1:], self.chance.randint(3, 8))],
        )
        for name in filter(None, [*here, NEWCOMERS.get(event.day)]):
            browser, picked = Browser(hashed(name), "club.test"), self.club.name_for(name)
            self.do(checking_in.check_in, event.room_token, browser, picked, seed=1, by=None)
        for request in self.club.ask(asking.waiting):
            self.do(checking_in.let_in, [request.key], seed=1, by=host)
            self.staff_taps["tick"] += 1
        self.do(take_step, event.id, 1, Stage.REGULAR, seed=1, by=host)
        self.staff_taps["start"] += 1
        while not (now := night.event).finished_at:
            self.wait(seconds=5)
            for table in now.live_tables:
                self.report(now, table)
            self.wait(minutes=30)
            self.wait(minutes=3)

    def report(self, event, table):
        """From two phones. The points are worked out here, by the formula in the manual."""
        seats = len(table.seats)
        places = self.chance.sample(range(1, seats + 1), seats)
        for player in table.player_ids[:2]:
            self.do(
                submissions.report,
                table.id,
                places,
                None,
                results.Basis.of(table),
                "",
                player=player,
            )
        for name, place in zip(table.names, places, strict=True):
            won = Fraction(60 * (seats - place), seats - 1) + 10 * seats * (place == 1)
            self.points[event.day, event.venue.name][name] += won * (
                table.round.stage is Stage.REGULAR
            )

    def restore(self, file):
        with backups.opened_backup(BytesIO(file), None) as (source, _made_at):
            self.do(backups.restore, source, self.backups)

    def total(self, counts):
        added = Counter()
        for night, points in self.points.items():
            if counts(*night):
                added.update(points)
        return dict(added)


@pytest.mark.exhaustive
def test_twelve_weeks(app, club, stand_in, tmp_path):
    league = Simulation(app, club, stand_in, tmp_path)
    office = league.office
    tuesdays = league.series(name="Tuesdays", first_day=date(2026, 2, 3), venue="The Café")
    thursdays = league.series(first_day=date(2026, 2, 5))
    venue_ids = [league.nights(each)[0].venue_id for each in (tuesdays, thursdays)]
    hosts = {v: club.do(add_staff, f"Host {v}", PASSWORD, Role.HOST, v).id for v in venue_ids}
    year = {"first_day": date(2026, 1, 1), "last_day": date(2026, 12, 31)}
    club.season(name="Year", **year)
    club.season(name="Café", **year, venue_ids=venue_ids[:1])
    club.season(
        name="Cup", first_day=date(2026, 2, 1), last_day=date(2026, 2, 28), renews=Period.MONTH
    )
    office.chat()
    for name in MEMBERS:
        office.member(name)
    for series in tuesdays, thursdays:
        office.by("Ana", lambda work, series=series: set_regular(work, series, wanted=True))
    set_up = club.ask(lambda session: session.scalars(select(AuditEntry.id)).all())[-1]

    for day in (FIRST + timedelta(days) for days in range((LAST - FIRST).days + 1)):
        if day in DOWN:
            continue
        for minute in 1, 12, 13, 14:  # a chat takes one post at a time
            league.until(day, 10, minute)
        if day == SKIPPED - timedelta(days=3):
            league.do(set_skipped, thursdays, SKIPPED, skipped=True)
        if day == MOVED - timedelta(days=4):
            night = next(each for each in league.nights(tuesdays) if each.day == MOVED)
            office.by("Ben", sign_ups.join, night.id)
            league.edit(night, day=MOVED_TO)
        if day == BACKED_UP:
            backup = club.ask(backups.backup_in_memory, league.now)
        if day == RESTORED:
            league.restore(backup)
        for minute in 29, 31, 32:
            league.until(day, 19, minute)
        tonight = select(Event).where(Event.day == day)
        for event in club.ask(lambda session, tonight=tonight: session.scalars(tonight).all()):
            league.play(event, hosts[event.venue_id])
            league.wait(minutes=6)

    days = sorted(day for day, _venue in league.points)
    planned = {FIRST + timedelta(weeks=week, days=at) for week in range(12) for at in (1, 3)}
    assert days == sorted(planned - {SKIPPED, MOVED} | {MOVED_TO})
    assert league.staff_taps == {"start": 23, "tick": 2}
    by_staff = select(AuditEntry.action).where(
        AuditEntry.staff_id.is_not(None), AuditEntry.id > set_up
    )
    logged = Counter(club.ask(lambda session: session.scalars(by_staff).all()))
    assert (logged["round_published"], logged["settings_changed"], logged["event_deleted"]) == (
        23,
        1,
        1,
    )
    assert not logged.keys() & {
        "event_created",
        "event_finished",
        "season_closed",
        "season_created",
    }

    def tables(session):
        names = player_names(session)
        return {
            (season.name, bool(season.closed_at)): {
                names[r.player]: r.points for r in table_of(session, season)
            }
            for season in session.scalars(select(Season))
        }

    assert club.ask(tables) == {
        ("Year", False): league.total(lambda _day, _venue: True),
        ("Café", False): league.total(lambda _day, venue: venue == "The Café"),
        ("Cup", True): league.total(lambda day, _venue: day.month == 2),
        ("Cup, March 2026", True): league.total(lambda day, _venue: day.month == 3),
        ("Cup, April 2026", False): league.total(lambda day, _venue: day.month == 4),
    }

    def told(name, beginning):
        return sorted(title for title in office.titles(name) if title.startswith(beginning))

    names = sorted(
        f"{'Thursdays' if d.weekday() == 3 else 'Tuesdays'}, {d.day} {d:%B}" for d in days
    )
    assert told("Ana", "Reminder") == [f"Reminder: {name}" for name in names]
    assert told("Ana", "Your result") == [f"Your result: {name}" for name in names]
    assert told("Ana", "Called off") == ["Called off: Thursdays, 19 February"]
    assert told("Ana", "Moved") == told("Ben", "Moved") == ["Moved: Tuesdays, 11 March"]
    assert told("Cy", "Cup") == ["Cup is over", "Cup, March 2026 is over"]
    assert len(told("Cy", "Sign-up")) == 12 * 2 + 2  # with the two of the thirteenth week
    for name in MEMBERS:
        letters = Counter((each["title"], each["body"]) for each in office.letters(name))
        assert max(letters.values()) == 1, name
    assert max(Counter(office.posts).values()) == 1
    assert sum(post.startswith("You are invited") for post in office.posts) == 12 * 2 + 2
