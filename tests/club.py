"""A club on a real database, with shortcuts for setting a scene."""

import secrets
from dataclasses import replace
from datetime import UTC, date, datetime, time

from sqlalchemy import select

from league.competition.format import Format
from league.competition.points import Scoring
from league.competition.seasons import SeasonRules
from league.db.migrate import migrate
from league.db.models import Device, Entrant, Event, Player, Role
from league.exchange.lists.players import read_players
from league.exchange.results import read_results
from league.games import GAMES
from league.names.spelling import name_key
from league.services.club import accounts, venues
from league.services.club.settings import found_club
from league.services.devices import asking
from league.services.devices.identity import Browser, hashed
from league.services.events import checking_in
from league.services.events.attendance import Attendance, set_arrived, set_attendance
from league.services.events.lifecycle import Settings, create_event, finish_event
from league.services.imports.applying import apply_import
from league.services.imports.planning import plan_import
from league.services.lists import entrants
from league.services.lists.roster import player_names
from league.services.lookup import load_event
from league.services.seasons.lifecycle import SeasonSettings, create_season
from league.services.seating import by_hand, rounds
from league.services.seating.empty_seats import settle_seat
from league.services.seating.staleness import freshness_of
from league.services.sheets import results, submissions, working
from league.services.sheets.content import table_sheet
from league.services.standings.history import game_history
from league.services.standings.records import results_of
from league.services.work import Work

PASSWORD = "four flowers"
ORGANISER, SCOREKEEPER = 1, 2
NOW = datetime(2026, 3, 14, 20, 0, tzinfo=UTC)
MARCH = SeasonSettings(
    "March", "skull", date(2026, 3, 10), date(2026, 3, 20), SeasonRules(),
    time(19, 30), {"last_chance": False}, Format(), Scoring(),
)  # fmt: skip


def won(seat):
    return {"challenger": seat, "result": "won"}


def lost(seat):
    return {"challenger": seat, "result": "lost"}


def contents(history):
    """In a form that compares by value."""
    return [(vars(event), history.ratings_in(event.id)) for event in history.events.values()]


class Club:
    """Players are named by letters. Every step is a transaction of its own."""

    def __init__(self, database):
        self.database = database

    @classmethod
    def found(cls, database):
        migrate(database)
        club = cls(database)
        token = club.do(found_club, "Europe/Paris", by=None).setup_token
        club.do(accounts.claim_club, token, "The Club", "Olive", PASSWORD, by=None)
        club.do(accounts.add_staff, "Sam", PASSWORD, Role.SCOREKEEPER)

    def do(self, use_case, *arguments, by=ORGANISER, player=None, device=None, at=NOW, **keywords):
        with self.database.write() as session:
            return use_case(
                Work(session, None if player or device else by, at, player, device),
                *arguments,
                **keywords,
            )

    def ask(self, query, *arguments):
        with self.database.read() as session:
            return query(session, *arguments)

    def ratings(self, game="skull"):
        names, ladder = self.ask(player_names), self.ask(game_history, game).ladder
        return {names[rung.player]: rung.rating.value for rung in ladder}

    def id_of(self, name):
        return next(player for player, named in self.ask(player_names).items() if named == name)

    def name_for(self, name):
        """As a list offers it, or else as it is typed."""
        return next((p for p, named in self.ask(player_names).items() if named == name), name)

    def picked(self, name):
        """The fields of the form that picks or types it."""
        return {"name": name} if (found := self.name_for(name)) == name else {"player": found}

    def request_of(self, name):
        return [
            each.key for each in self.ask(asking.waiting) if each.key.endswith(f" {name_key(name)}")
        ][-1]

    def let_in(self, name):
        self.do(checking_in.let_in, [self.request_of(name)], seed=1)

    def device_names(self):
        """The name of each device that has one, with ? while it asks and ~ for one night."""

        def read(session):
            devices = session.scalars(select(Device).order_by(Device.id))
            return [
                d.name + ("" if d.holds else "~" if d.player else "?") for d in devices if d.name
            ]

        return self.ask(read)

    def set_public(self, name, public=True):
        venue = self.ask(venues.venue_named, name)
        self.do(venues.save_venue, venue.id, venues.VenueSettings(name, public=public))

    def season(self, **changes):
        return self.do(create_season, replace(MARCH, **changes), secrets.token_hex())

    def imports(self, file, *, players=False, name="file.csv", choices=None, **answers):
        content = file if isinstance(file, bytes) else file.encode()
        contents = (read_players if players else read_results)(content)

        def run(work):
            plan = plan_import(work.session, contents, date(2026, 12, 31), choices, **answers)
            apply_import(work, plan, name)
            return plan

        return self.do(run)

    def played(self, order, **settings):
        """A finished event of one game."""
        night = self.night(order, **settings)
        night.seat(order)
        night.finish(order)
        night.do(finish_event)
        return night

    def night(
        self,
        players,
        *,
        name="Club night",
        game="skull",
        day=14,
        options=None,
        scoring=None,
        counts=(),
        **format_,
    ):
        settings = Settings(
            name,
            game,
            date(2026, 3, day) if isinstance(day, int) else day,
            time(19, 30),
            options or GAMES[game].default_options,
            Format(**format_),
            scoring or Scoring(),
            **dict(counts),
        )
        night = Night(self, self.do(create_event, settings, secrets.token_hex()).id)
        if players:
            night.add(players)
        return night


class Night:
    def __init__(self, club, event_id):
        self.club, self.id = club, event_id

    @property
    def event(self):
        def whole(session):
            event = load_event(session, self.id)
            _ = (
                event.adjustments,
                event.kept_apart,
                [r.event for r in event.all_rounds],
            )
            _ = [table.round for round_ in event.all_rounds for table in round_.tables]
            _ = [
                (t.set_aside, t.working and t.working.author)
                for r in event.all_rounds
                for t in r.tables
            ]
            return event

        return self.club.ask(whole)

    @property
    def results(self):
        return self.club.ask(results_of, self.id)

    @property
    def round(self):
        event = self.event
        return event.draft or event.rounds[-1]

    @property
    def seating(self):
        return ["".join(seat.player.name for seat in table.seats) for table in self.round.tables]

    def do(self, use_case, *arguments, **keywords):
        return self.club.do(use_case, self.id, *arguments, **keywords)

    def edit(self, use_case, names=None, *arguments):
        def latest(session):
            event = session.get(Event, self.id)
            return event.draft or event.rounds[-1]

        round_ = self.club.ask(latest)
        players = [] if names is None else [[self.id_of(name) for name in names]]
        self.club.do(use_case, round_.id, *players, *arguments, round_.seating_version)

    def id_of(self, name):
        entered = select(Player.id).join(Entrant).where(Entrant.event_id == self.id)
        return self.club.ask(
            lambda session: session.scalars(entered.where(Player.name == name)).one()
        )

    def add(self, names):
        return self.do(entrants.add_entrants, list(names), seed=1)

    def attend(self, name, attendance):
        self.do(set_attendance, self.id_of(name), Attendance(attendance))

    def settle(self, name, *, played):
        player = self.id_of(name)
        table = next(table for table in self.round.tables if player in table.player_ids)
        return self.club.do(settle_seat, table.id, player, played=played)

    def report(self, winner, by, round=None):
        """From the phone of `by`."""
        round_ = self.event.rounds[round - 1] if round else self.round
        table = next(table for table in round_.tables if by in table.names)
        places = [1 if name == winner else None for name in table.names]
        basis = results.Basis.of(table)
        self.club.do(submissions.report, table.id, places, None, basis, "", player=self.id_of(by))

    def draw(self, stage=None, seed=1, **keywords):
        event = self.event
        stage = stage or event.next_stage
        return self.do(rounds.draw_round, event.next_number, stage, seed=seed, **keywords)

    @property
    def freshness(self):
        def of_draft(session):
            draft = load_event(session, self.id).draft
            return freshness_of(session, draft, results_of(session, self.id))

        return self.club.ask(of_draft)

    def scan(self, name, device=None, token=None, site=None, **keywords):
        """The room's code. Answers with the device's id."""
        browser, token = Browser(hashed(device or name), site), token or self.event.room_token
        picked = self.club.name_for(name)
        return self.club.do(
            checking_in.check_in, token, browser, picked, seed=1, by=None, **keywords
        ).id

    def check_in(self, names):
        self.do(set_arrived, [self.id_of(name) for name in names], arrived=True)

    def publish(self):
        self.edit(rounds.publish_round)

    def seat(self, *tables, **keywords):
        """Publishes the next round: as drawn, or else with these tables."""
        self.draw(**keywords)
        if tables and (seated := [name for table in self.round.tables for name in table.names]):
            self.edit(by_hand.move_players, seated, None)
        drawn = len(self.seating) if tables else 0
        for number, names in enumerate(tables, 1):
            self.edit(by_hand.move_players, names, number if number <= drawn else by_hand.NEW_TABLE)
        self.publish()

    def table(self, number=1, round=None):
        round_ = self.event.rounds[round - 1] if round else self.round
        return next(table for table in round_.tables if table.number == number)

    def hand_in(self, lines, table=1, round=None, *, reason="", time_called=False, basis=None):
        found, content = self.table(table, round), {"lines": lines, "time_called": time_called}
        return self.club.do(
            results.hand_in, found.id, content, basis or results.Basis.of(found), reason
        )

    def type(self, lines, table=1, *, seen=None, note=None, **who):
        """An edit from a screen that shows `seen`, or else the working sheet as it is."""
        found = self.table(table)
        before = working.current(found) if seen is None else table_sheet(found, seen)
        edit = working.Edit(table_sheet(found, lines), before, found.accepted_version)
        in_step = self.club.do(working.save, found.id, edit, **who)
        if note:
            self.club.do(working.park, found.id, note, **who)
        return in_step

    def finish(self, order, round=None):
        """Gives places to the table of these players, in the order named."""
        round_ = self.event.rounds[round - 1] if round else self.round
        table = next(table for table in round_.tables if order[0] in table.names)
        places = [order.index(seat.player.name) + 1 for seat in table.seats]
        self.club.do(results.hand_in_places, table.id, places, results.Basis.of(table), "As agreed")

    def play(self, *tables):
        """A whole round, in which everyone finishes in the order that they sit."""
        self.seat(*tables)
        for order in self.seating:
            self.finish(order)

    def standings(self):
        event = self.event
        return [(event.names[row.player], row.rank, row.points) for row in self.results.standings]

    def points(self):
        return {name: points for name, _, points in self.standings()}
