"""Who is told what, and when a stream ends."""

import re

import pytest
from sqlalchemy import event as sql_event

from league.services.club.accounts import sign_out
from league.services.devices.names import release
from league.services.events.lifecycle import finish_event
from league.services.lists.public_names import set_initial_only
from league.services.room.calls import call_staff, post_notice
from league.services.seating import rounds
from league.services.sheets import submissions
from tests.club import SCOREKEEPER, lost, won
from tests.web.conftest import give_back

ME = "/events/1/me/news"


@pytest.fixture
def night(club):
    night = club.night("ABCDEF", rounds=2)
    night.seat("ABC", "DEF")
    return night


@pytest.fixture
def phones(audience, night, member):
    browsers = [member(name) for name in "ABD"]
    return [audience.open(browser, ME) for browser in browsers]


def test_a_line_reaches_its_table_and_the_desk_and_nobody_else(
    audience, night, phones, scorekeeper, visitor
):
    typist, mate, _elsewhere = phones
    desk = audience.open(scorekeeper, "/events/1/desk/news")
    pad = audience.open(mate.browser, "/tables/1/phone/news")
    audience.open(visitor, "/events/1/news")
    for lines in [won(1)], [won(1), lost(2)]:
        night.type(lines, player=night.id_of("A"))
        assert audience.look() == [typist, mate, desk, pad]
    assert (set(mate.latest), pad.latest) == ({"#watch"}, {"typing": 2})
    assert "2. B lost a challenge. Keep the score" in typist.words("#watch")
    assert "2. B lost a challenge. Take over the typing" in mate.words("#watch")
    assert desk.words("#progress-1") == "2 challenges · A"
    assert audience.look() == []


def test_another_tables_result_brings_only_a_rank(audience, night, phones):
    night.finish("CBA")
    audience.look()
    pad = audience.open(phones[0].browser, "/tables/1/phone/news")
    assert phones[1].words("#my-rank") == "2nd of 6 · points: 30"
    night.finish("DEF")
    audience.look()
    assert (set(phones[1].latest), pad.latest) == ({"#my-rank"}, {})
    assert phones[1].words("#my-rank") == "3rd of 6 · points: 30"


def test_a_new_round_is_sent_whole_and_in_each_phones_language(audience, night, phones):
    french = audience.open(phones[2].browser, ME, **{"Accept-Language": "fr"})
    for order in "ABC", "DEF":
        night.finish(order)
    night.seat("BCE", "FDA")
    audience.look()
    assert "Round 2 Table 2 Seat 3" in phones[0].words("#my-tables")
    assert "Round 2 Table 1 Seat 1: you start" in phones[1].words("#my-tables")
    assert "Ronde 2 Table 2" in french.words("#my-tables")
    assert [page for page in audience.pages if "mark" in page.latest] == []  # none fetches itself


def test_a_part_has_nobodys_token_and_is_the_same_as_on_the_page(phones):
    page = re.sub(r'(csrf_token" value=")[^"]+', r"\1", phones[0].browser.get("/events/1/me").text)
    assert 'name="csrf_token" value=""' in phones[0].told["#my-actions"]
    assert f'data-mark="{phones[0].told.pop("mark")}"' in page
    assert [name for name, html in phones[0].told.items() if html not in page] == []


def test_names_and_notices_stay_text(club, audience, night, phone_of):
    night.add(["<i>Zed</i>"])
    page = audience.open(phone_of(night, "<i>Zed</i>"), ME)
    night.do(post_notice, "<b>Pizza</b>")
    audience.look()
    assert page.told["#my-name"] == "&lt;i&gt;Zed&lt;/i&gt;"
    assert "&lt;b&gt;Pizza" in page.told["#announcements"]


def test_a_visitor_is_told_nothing_but_that_the_event_has_changed(club, audience, night, visitor):
    page = audience.open(visitor, "/events/1/news")
    club.do(set_initial_only, night.id_of("A"), wanted=True)
    night.finish("ABC")
    audience.look()
    assert page.told == {"mark": night.event.revision}


def test_a_room_costs_no_more_queries_than_a_table(club, audience, phone_of):
    def queries_for_a_notice(text):
        asked = []
        night.do(post_notice, text)
        sql_event.listen(club.database.engine, "before_execute", note := lambda *_: asked.append(1))
        assert audience.look() == audience.pages
        sql_event.remove(club.database.engine, "before_execute", note)
        return len(asked)

    night, counts = club.night("ABCDEFGHIJKL"), []
    night.seat("ABC", "DEF", "GHI", "JKL")
    for names in "A", "BDEGHJK":
        for name in names:
            audience.open(phone_of(night, name), ME)
        counts.append(queries_for_a_notice(names))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("address", [ME, "/tables/1/phone/news", "/tables/1/phone/news?shown="])
@pytest.mark.parametrize("how", ["released", "given back"])
def test_a_stream_ends_with_its_devices_name(club, audience, night, phone_of, address, how):
    page, other = (audience.open(phone_of(night, name), address) for name in "AB")
    other.connect()
    page.connect()
    audience.look()
    if how == "released":
        club.do(release, night.id_of("A"))
    else:
        give_back(page.browser, "/events/1/me")
    night.type([won(1)])
    audience.look()
    assert (page.listener, page.latest) == (None, {})
    for each in page, other:
        each.connect()
    assert (page.listener, bool(other.listener)) == (None, True)


@pytest.mark.parametrize(
    "address", ["/events/1/desk/news", "/events/1/staff/news", "/tables/1/news?shown="]
)
@pytest.mark.parametrize("where", ["here", "everywhere"])
def test_a_stream_ends_with_its_session(club, audience, night, scorekeeper, address, where):
    page = audience.open(scorekeeper, address)
    assert page.told["address"] == "http://club.test"
    if where == "here":
        scorekeeper.post("/sign-out")
    else:
        club.do(sign_out, SCOREKEEPER, None)
    night.type([won(1)])
    assert (audience.look(), page.listener) == ([], None)


def test_a_pad_hears_no_more_once_its_player_sits_elsewhere(audience, night, phone_of):
    pad = audience.open(phone_of(night, "A"), "/tables/1/phone/news")
    for step in rounds.take_back_round, rounds.discard_draft:
        night.club.do(step, 1)
    audience.look()
    assert pad.listener is None
    pad.connect()
    assert pad.listener is None


def test_each_step_of_a_night_leaves_every_page_as_a_fresh_one(
    club, audience, night, phones, organiser
):
    audience.open(organiser, "/events/1/desk/news")
    steps = [
        lambda: night.attend("C", "left"),
        lambda: night.type([won(1)]),
        lambda: night.type([]),
        lambda: club.do(call_staff, 1, calling=True),
        lambda: night.report("A", by="A"),
        lambda: night.type([won(2)]),
        lambda: night.finish("DEF"),
        lambda: night.finish("BAC"),
        lambda: club.do(submissions.turn_down, 1, 1),
        lambda: night.attend("C", "playing"),
        lambda: night.attend("D", "sitting_out"),
        night.play,
        lambda: night.do(finish_event),
    ]
    for step in steps:
        step()
        audience.look()
        assert [page.differences() for page in audience.pages] == [set()] * 4
    assert "The event is finished" in phones[0].words("#my-tables")
