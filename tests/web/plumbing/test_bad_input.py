"""Whatever is typed, the answer is a message and not a crash, and text stays text."""

import re
from fractions import Fraction
from html import unescape
from itertools import product

import pytest

from league.competition.format import Finals
from league.services.events import rulings
from league.services.lookup import the_club
from tests.club import won
from tests.web.crawling import pages

MARKUP = '<i x="">{{7*7}}%(a)s'
NO_NUMBERS = "9" * 30, "é\t<"
JUNK = "", "-1", "99", "\0", *NO_NUMBERS
NEW_EVENT = {
    "name": "Night", "game": "skull", "day": "2026-03-14", "starts": "19:30", "method": "swiss",
    "prefer": "", "rounds": "3", "best_games": "3", "table_size": "5", "finals": "none",
    "final_size": "5", "system": "fair", "missed_round": "0", "order-0": "points",
    "order-1": "wins", "order-2": "strength", "order-3": "head_to_head",
    "skull_king-scoring": "classic",
}  # fmt: skip


@pytest.fixture
def busy_club(club):
    night = club.night([MARKUP, "B", "C", "D"], finals=Finals.FINAL, rounds=1)
    night.seat()
    night.hand_in([won(1), won(2), won(3), won(4), won(1)], reason=MARKUP)
    night.do(rulings.adjust_points, night.id_of(MARKUP), Fraction(5), MARKUP, "key")
    night.seat()
    pirates = club.night([MARKUP, "B"], game="skull_king")
    pirates.seat()
    pirates.hand_in([{"cards": 1, "bids": [0, 0], "tricks": [1, 0]}], time_called=True)
    pirates.draw()
    club.season(name=MARKUP)
    club.played([MARKUP, "B", "C"], name=MARKUP)


@pytest.mark.usefixtures("busy_club")
def test_names_and_reasons_stay_text_on_every_page(organiser):
    html = "".join(text for _, text in pages(organiser))
    assert "<i x" not in html
    assert html.count("&lt;i x=&#34;&#34;&gt;{{7*7}}%(a)s") > 30


@pytest.mark.usefixtures("busy_club")
@pytest.mark.exhaustive
def test_junk_in_any_one_field_of_any_form_is_refused_whole_or_taken_as_text(club, organiser):
    forms = {}
    for path, html in pages(organiser, each=2):
        for tag, body in re.findall(r'<form method="post"([^>]*)>(.*?)</form>', html, re.DOTALL):
            action = unescape("".join(re.findall(r' action="([^"]+)', tag))) or path
            fields = dict(re.findall(r'name="([^"]+)"(?:[^>]*value="([^"]*))?', body))
            kind = re.sub(r"\d+", "", f"{action} {sorted(fields)[:9]}")
            if "sign-out" not in action and "/access" not in action:
                forms.setdefault(kind, (action, fields))
    assert len(forms) > 20
    refusals, faults = 0, []
    for junk, (action, fields) in product(JUNK, forms.values()):
        kinds = {re.sub(r"-\d+", "", name): name for name in fields if name != "csrf_token"}
        for name in kinds.values():
            before = club.ask(the_club).revision
            reply = organiser.post(action, **fields | {name: junk})
            with organiser.client.session_transaction() as session:
                is_told = any(kind == "error" for kind, _text in session.pop("_flashes", ()))
            is_refused = is_told or reply.status_code >= 400
            is_stored = club.ask(the_club).revision != before
            refusals += is_refused
            if reply.status_code >= 500 or (is_refused and is_stored):
                faults.append((action, name, junk, reply.status_code))
            elif is_stored and fields[name].isdigit() and junk in NO_NUMBERS:
                faults.append((action, name, junk, "taken for a number"))
    assert (faults, refusals > 500) == ([], True)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"rounds": "three"}, "Type a whole number from 1 to 30."),
        ({"table_size": "8"}, "Type a whole number from 3 to 6."),
        ({"table_size": "9"}, "Type a whole number from 3 to 6."),
        ({"finals": "final", "final_size": "1"}, "Type a whole number from 3 to 6."),
        ({"break_seconds": "0"}, "Type a whole number from 1 to 7200."),
        ({"missed_round": "half"}, "“half” is not a number of points."),
        ({"system": "list", "lists": "1, 4, 2"}, "a lower place earns more"),
        ({"order-1": "points"}, "Use each of the four once."),
        ({"day": "0026-03-14"}, "Check the year"),
    ],
)
def test_a_refused_event_names_the_cause_and_keeps_what_was_typed(organiser, typed, message):
    response = organiser.post("/events/new", **NEW_EVENT | typed | {"name": "Spring cup"})
    assert (response.status_code, 'value="Spring cup"' in response.text) == (422, True)
    assert message in organiser.read(response)


@pytest.mark.parametrize(
    ("lists", "shown"),
    [
        ("7,4,2,1", "7 · 4 · 2 · 1"),
        ("7; 3,5; 1", "7 · 3.5 · 1 · 0"),
        ("3 2 1\n4: 9, 5.5", "9 · 5.5 · 0 · 0"),
    ],
)
def test_a_list_of_points_is_read_as_people_write_it(organiser, lists, shown):
    organiser.post("/events/new", **NEW_EVENT | {"system": "list", "lists": lists})
    assert f"4 {shown} 5" in organiser.read("/rules/skull")


def test_settings_saved_over_someone_elses_say_what_differs(organiser):
    organiser.post("/events/new", **NEW_EVENT)
    organiser.post("/events/1/settings", **NEW_EVENT | {"rounds": "4", "based_on": 1})
    mine = NEW_EVENT | {"name": "Mine", "based_on": 1}
    assert "differ from theirs in: Rounds and Name" in organiser.read(
        organiser.post("/events/1/settings", **mine)
    )


def test_an_empty_score_is_not_a_zero(club, scorekeeper):
    night = club.night("AB", game="skull_king")
    night.seat("AB")
    typed = {"based_on": 0, "seated": night.table().player_ids, "score-1": "120"}
    response = scorekeeper.post("/tables/1/places", **typed)
    assert "B has no score" in scorekeeper.read(response)
    assert 'value="120"' in response.text


@pytest.mark.parametrize(
    "path", ["/events/99", "/tables/" + "9" * 30, "/ratings/chess", "/rules/skull?event=9"]
)
def test_what_does_not_exist_is_a_404(visitor, path):
    assert visitor.get(path).status_code == 404
