"""Several devices type one sheet in any order, and no line goes unless someone chose that."""

from collections import Counter
from contextlib import ExitStack
from copy import copy
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from league.app import create_app
from league.installation import Installation
from tests.web.conftest import Browser
from tests.web.sheets.screens import Screen

DEVICE = st.integers(0, 3)
STAFF = st.integers(0, 1)


def keys(lines):
    return {(line["challenger"], line["bid"], line["skull"]) for line in lines}


class Typing(RuleBasedStateMachine):
    """Two staff tabs and two phones. No two lines are alike, so each can be followed."""

    def __init__(self, new_club, folder, done):
        super().__init__()
        self.cleanup, self.done, self.numbers = ExitStack(), done, count()
        club = self.cleanup.enter_context(new_club())
        self.night = club.night("ABCDEF")
        self.night.seat("ABCDEF")
        app = create_app(Installation(folder), club.database)
        self.staff, phones = Browser(app, "Sam"), [Browser(app), Browser(app)]
        for phone, name in zip(phones, "AB", strict=True):
            phone.post(f"/room/{self.night.event.room_token}", name=name)
        self.screens = [Screen(self.staff, "/tables/1/entry") for _tab in range(2)]
        self.screens += [Screen(phone, "/tables/1/phone") for phone in phones]
        self.history = [[copy(screen)] for screen in self.screens]
        self.offline = set()
        self.unsent = [None] * 4  # the lines typed since the last answer, or None with no edit
        self.on_the_sheet = set()  # acknowledged, and removed by nobody
        self.delivered = set()
        self.taken_off = set()

    def teardown(self):
        self.cleanup.close()

    def sheet(self):
        table = self.night.table()
        content = table.typed or (table.accepted and table.accepted.content)
        return keys(content["lines"]) if content else set()

    def send(self, device, **button):
        screen, typed = self.screens[device], self.unsent[device]
        answer = screen.look() if typed is None and not button else screen.send(**button)
        self.delivered |= (typed or set()) - self.taken_off
        if answer.get("clash"):
            self.done["clash"] += 1
        else:
            self.on_the_sheet |= (typed or set()) - self.taken_off
            self.done["merged"] += bool(typed and answer.get("differs"))
        self.unsent[device] = None
        self.history[device].append(copy(screen))
        if "go" in answer or (answer["reload"] or "").endswith("/me"):
            screen.load()
        return answer

    def edit(self, device, lines, new=()):
        self.screens[device].lines = lines
        self.unsent[device] = (self.unsent[device] or set()) | keys(new)
        if device not in self.offline:
            self.send(device)

    def can_act(self, device):
        return device not in self.offline and not self.screens[device].clashing

    @rule(device=DEVICE, answer_lost=st.booleans())
    def type_a_line(self, device, answer_lost):
        screen, n = self.screens[device], next(self.numbers)
        if screen.clashing:
            return self.choose(device, ("theirs", "mine", "both")[n % 3])
        skull = (n + 1 + n // 24) % 6 + 1
        line = {"challenger": n % 6 + 1, "bid": 2 + n // 6 % 4, "result": "lost", "skull": skull}
        screen.lines = [*screen.lines, line]
        if answer_lost and device not in self.offline:
            screen.post()
        return self.edit(device, screen.lines, [line])

    @rule(device=DEVICE, at=st.integers(0, 9))
    def remove_a_line(self, device, at):
        lines = list(self.screens[device].lines)
        if lines and not self.screens[device].clashing:
            gone = keys([lines.pop(at % len(lines))])
            self.taken_off |= gone
            self.on_the_sheet -= gone
            self.edit(device, lines)

    @rule(device=DEVICE)
    def lose_or_find_the_wifi(self, device):
        self.offline ^= {device}
        self.poll(device)

    @rule(device=DEVICE)
    def poll(self, device):
        if device not in self.offline:
            self.send(device)

    @rule(device=DEVICE)
    def reload(self, device):
        if device not in self.offline:
            self.send(device)  # what the device had kept goes first
            self.screens[device].load()

    @rule(device=DEVICE, pages=st.integers(1, 6))
    def go_back(self, device, pages):
        if self.unsent[device] is None:
            self.screens[device] = copy(self.history[device][-pages:][0])
            self.done["back"] += 1

    @rule(device=DEVICE, choice=st.sampled_from(["mine", "theirs", "both"]))
    def choose(self, device, choice):
        screen = self.screens[device]
        if screen.clashing and device not in self.offline:
            in_view = int(screen.fields["clashes_with"]) == self.night.table().working_version
            mine = keys(screen.lines)
            if not self.send(device, choice=choice)["clash"]:
                self.done[choice] += 1
                if choice == "mine" and in_view:
                    self.on_the_sheet = mine - self.taken_off

    @rule(device=DEVICE)
    def hand_in_or_correct(self, device):
        screen, before = self.screens[device], self.night.table().accepted_version
        if self.can_act(device):
            screen.time_called, shown = True, screen.lines
            self.send(device, action="hand_in", reason="Checked")
            if (table := self.night.table()).accepted_version != before:
                assert table.accepted.content["lines"] == shown
                self.done["corrected" if before else "handed in"] += 1

    @rule(device=STAFF)
    def throw_away(self, device):
        if self.can_act(device):
            shown = keys(self.screens[device].lines)
            answer = self.send(device, action="throw_away_theirs")
            if not (answer["refusal"] or answer["clash"]):
                self.on_the_sheet -= shown
                self.done["thrown away"] += 1

    @rule()
    def withdraw(self):
        if version := self.night.table().accepted_version:
            self.staff.post(f"/tables/1/versions/{version}/withdraw")
            self.on_the_sheet = set()
            self.done["withdrawn"] += 1

    @invariant()
    def an_acknowledged_line_stays_on_the_sheet(self):
        assert self.on_the_sheet <= self.sheet()

    @invariant()
    def a_line_that_reached_the_server_can_be_had_back(self):
        table = self.night.table()
        kept = [keys(each.content["lines"]) for each in (*table.sheets, *table.set_aside)]
        assert self.delivered - self.taken_off <= self.sheet().union(*kept)


@pytest.mark.parametrize("nights", [12, pytest.param(60, marks=pytest.mark.exhaustive)])
def test_no_line_vanishes_unless_someone_chose_that(new_club, tmp_path, nights):
    done = Counter()
    run_state_machine_as_test(
        lambda: Typing(new_club, tmp_path, done),
        settings=settings(max_examples=nights, stateful_step_count=50),
    )
    print(done)
    assert set(+done) >= {
        "clash",
        "mine",
        "theirs",
        "back",
        "handed in",
        "withdrawn",
        "thrown away",
    }
