"""Several browsers pick, give back, get ticked, play and outlive restores, in any order."""

from collections import defaultdict
from contextlib import ExitStack
from itertools import count

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from sqlalchemy import select

from league.app import create_app
from league.db.models import Device, Event, Player
from league.installation import Installation
from league.services.devices import asking, links, names
from league.services.devices.identity import hashed
from league.services.events.checking_in import let_in
from league.services.lookup import the_club
from league.services.members import casual
from league.web.plumbing.served import tag_of
from tests.club import Night
from tests.services.club.test_backups import backup_of, restore
from tests.services.random_nights.test_random_nights import run
from tests.web.conftest import Browser, give_back
from tests.web.devices.taps import code_of, name_of

pytestmark = pytest.mark.exhaustive
BROWSERS, PLAYERS = st.sampled_from(range(3)), st.sampled_from([1, 2, 3])
REPORT = {"winner": 1, "based_on": 0, "seated": [1, 2, 3]}
WAYS = "link", "room", "tick", "personal link"


class Browsers(RuleBasedStateMachine):
    """It keeps its own account of which browser has been whom, and was entitled to."""

    def __init__(self, new_club, folder, done):
        super().__init__()
        self.open = ExitStack()
        club = self.open.enter_context(new_club())
        self.club, self.folder, self.done, self.keys = club, folder, done, count()
        self.night = club.night("ABC")
        self.app = create_app(Installation(folder), club.database, lambda: "http://club.test")
        self.browsers = [Browser(self.app) for _each in range(3)]
        self.has_been, self.entitled = defaultdict(set), {}
        self.saved = None

    def teardown(self):
        self.open.close()

    @initialize()
    def two_are_members(self):
        self.pick(0, 1, "tick")
        self.pick(1, 2, "personal link")

    def holds(self, at):
        return self.browsers[at].get("/me/games").status_code == 200

    def player_of(self, at):
        return "ABC".find(name_of(self.browsers[at])) + 1

    @rule(at=BROWSERS, player=PLAYERS, way=st.sampled_from(WAYS))
    def pick(self, at, player, way):
        """After giving back any name that it has."""
        browser = self.browsers[at]
        if self.player_of(at):
            give_back(browser)
            self.entitled.pop(at, None)
        if way == "room":
            browser.post(f"/room/{self.night.event.room_token}", player=player)
        elif way == "personal link":
            key = self.app.config["SECRET_KEY"]
            token = self.club.ask(lambda s: links.personal_token(key, s.get(Player, player)))
            browser.post(f"/you/{token}")
        else:
            browser.post(f"/members/{self.club.ask(the_club).members_token}", player=player)
        if way == "tick":
            mine = self.device_id(at)
            keys = [each.key for each in self.club.ask(asking.waiting) if each.device.id == mine]
            self.club.do(let_in, keys, seed=1)
        if way in ("tick", "personal link"):
            self.entitled[at] = player
        if way != "link" and self.player_of(at):
            self.has_been[at].add(player)

    def device_id(self, at):
        cookie = self.browsers[at].client.get_cookie(f"league-{tag_of(self.app.secret_key)}-device")
        mine = select(Device.id).where(Device.token_hash == hashed(cookie.value))
        return self.club.ask(lambda session: session.scalar(mine))

    @rule(giver=BROWSERS, taker=BROWSERS)
    def pass_a_code(self, giver, taker):
        if self.holds(giver) and not self.player_of(taker):
            self.browsers[taker].post("/me/code", code=code_of(self.browsers[giver]))
            self.entitled[taker] = self.entitled[giver]
            self.has_been[taker].add(self.entitled[giver])

    @rule(player=PLAYERS)
    def release(self, player):
        self.club.do(names.release, player)
        self.entitled = {at: each for at, each in self.entitled.items() if each != player}

    @rule()
    def back_up_or_restore(self):
        if self.saved:
            restore(self.club, self.saved, self.folder)
            self.done["a restore"] += 1
        self.saved = None if self.saved else backup_of(self.club.database)

    @rule(
        first=BROWSERS,
        second=BROWSERS,
        becomes=st.none() | st.tuples(PLAYERS, st.sampled_from(WAYS)),
        sends_too=st.booleans(),
    )
    def play(self, first, second, becomes, sends_too):
        """One reports a friendly game. Another, or the same under a new name, seconds it."""
        key = str(next(self.keys))
        pad = self.browsers[first].post(
            "/play", seat=[1, 2, 3], game="skull", rated="y", request_key=key
        )
        if not (pad.location or "").endswith("/phone"):
            return
        sender, game = self.player_of(first), self.club.ask(casual.open_games)[0].id
        self.browsers[first].post(f"{pad.location}/places", **REPORT, request_key=key)
        (sent,) = Night(self.club, game).table().open_submissions
        if becomes:
            self.pick(second, *becomes)
        if sends_too:
            self.browsers[second].post(f"{pad.location}/places", **REPORT, request_key=f"{key}b")
        else:
            self.browsers[second].post(f"{pad.location}/confirm/{sent.id}")
        counts = bool(self.club.ask(lambda session: session.get(Event, game).finished_at))
        assert counts == (second in self.entitled and sender not in self.has_been[second])
        assert not (counts and first == second)
        self.done["counted" if counts else "refused"] += 1
        self.done["one device twice"] += (
            first == second and self.entitled.get(first, sender) != sender
        )
        if not counts:
            self.club.do(casual.abandon, game)

    @invariant()
    def only_the_entitled_hold_a_name(self):
        assert {at: self.player_of(at) for at in range(3) if self.holds(at)} == self.entitled


def test_no_result_away_from_a_night_counts_on_the_word_of_one_device(new_club, tmp_path):
    def machine(new_club, done):
        return Browsers(new_club, tmp_path, done)

    wanted = {"counted", "refused", "one device twice", "a restore"}
    run(machine, new_club, wanted, nights=4, steps=15)
