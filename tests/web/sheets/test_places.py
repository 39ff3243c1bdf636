"""Results without a sheet, from staff and from phones."""

import pytest

from league.db.models import Sheet
from league.services.seating import by_hand
from tests.club import won
from tests.web.sheets.screens import Screen


def basis(night, round=None):
    table = night.table(round=round)
    return {"based_on": table.accepted_version, "seated": table.player_ids}


@pytest.fixture
def pirates(club):
    night = club.night("ABC", game="skull_king", options={"edition": "2021", "advanced": True})
    night.seat("ABC")
    return night


def test_a_phone_reports_the_winner_and_a_second_player_confirms(club, phone_of, visitor):
    night = club.night("ABCD")
    night.seat("ABCD")
    first, second = phone_of(night, "A"), phone_of(night, "B")
    first.post("/tables/1/phone/places", winner=3, **basis(night))
    first.post("/tables/1/phone/confirm/1")
    assert night.table().accepted is None
    assert "Final result only 1st C 2nd A 2nd B 2nd D" in second.read("/events/1/me")
    second.post("/tables/1/phone/confirm/1")
    assert night.points() == {"C": 100, "A": 20, "B": 20, "D": 20}
    assert "Final result only" in visitor.read("/tables/1")


@pytest.mark.parametrize(
    ("second_winner", "typed", "counts"),
    [(1, [], True), (2, [], False), (1, [won(3), won(3)], False)],
    ids=["the same", "another winner", "against the lines"],
)
def test_two_reports_count_only_if_everything_agrees(
    club, phone_of, scorekeeper, second_winner, typed, counts
):
    night = club.night("ABC")
    night.seat("ABC")
    night.type(typed)
    for name, winner in ("A", 1), ("B", second_winner):
        phone_of(night, name).post("/tables/1/phone/places", winner=winner, **basis(night))
    assert bool(night.table().accepted) == counts
    assert ("A reported this result" in scorekeeper.read("/tables/1/submissions")) != counts


def test_an_event_can_insist_on_sheets(club, phone_of):
    night = club.night("ABC", sheets_required=True)
    night.seat("ABC")
    phone = phone_of(night, "A")
    assert "Report the result" not in phone.read("/events/1/me")
    assert "needs a sheet" in phone.read(
        phone.post("/tables/1/phone/places", winner=1, **basis(night))
    )
    assert night.table().submissions == []


def test_a_result_is_confirmed_with_its_totals_even_after_the_next_round_is_out(pirates, phone_of):
    deal = {
        "bids-1-1": 1,
        "bids-1-2": 1,
        "bids-1-3": 0,
        "tricks-1-1": 0,
        "tricks-1-2": 1,
        "tricks-1-3": 0,
    }
    first, second = phone_of(pirates, "A"), phone_of(pirates, "B")
    form = Screen(first, "/tables/1/phone").fields | basis(pirates) | deal
    first.post("/tables/1/phone", action="hand_in", time_called="on", **form)
    assert "1st B 20 2nd C 10 3rd A −10" in second.read("/events/1/me")
    scores = {"score-1": 50, "score-2": 90, "score-3": -20}
    first.post("/tables/1/phone/places", **scores, **basis(pirates))
    pirates.seat(despite_missing=True)
    page = second.read("/events/1/me")
    assert "1st B 90 2nd A 50 3rd C −20 Confirm" in page
    assert "Round 2" in page
    second.post("/tables/1/phone/confirm/2")
    assert pirates.points() == {"B": 90, "A": 30, "C": 0}


@pytest.mark.parametrize(
    ("places", "agree"),
    [("", True), ("113", True), ("112", True), ("1", True), ("123", False), ("  1", False)],
)
def test_places_must_agree_with_the_scores(pirates, scorekeeper, places, agree):
    typed = {f"place-{seat}": place for seat, place in enumerate(places, 1)}
    typed |= {"score-1": 90, "score-2": 90, "score-3": 10}
    at_a_table = scorekeeper.post("/tables/1/places", **typed, **basis(pirates))
    typed |= {"name-1": "A", "name-2": "B", "name-3": "C", "day": "2026-03-01", "starts": "20:00"}
    alone = scorekeeper.post("/lone-game/skull_king", **typed)
    for reply in at_a_table, alone:
        assert ("but a score of" in scorekeeper.read(reply)) != agree
        assert reply.status_code == (302 if agree else 422)


def test_impossible_loot_is_refused_but_an_accepted_sheet_keeps_its_result(
    club, pirates, visitor, scorekeeper
):
    deal = {"cards": 1, "bids": [1, 0, 0], "tricks": [1, 0, 0], "extra": [20, 0, 0]}
    pirates.hand_in([deal], time_called=True)
    with club.database.write() as session:  # as the first release accepted it
        sheet = session.get(Sheet, 1)
        sheet.content = sheet.content | {"lines": [deal | {"extra": [200, 0, 0]}]}
        sheet.placings[0].score = 220
    page = visitor.read("/tables/1")
    assert ("Time was called Fits the rules" in page, "Loot 200" in page) == (True, True)
    assert "cannot give A 200 in deal 1" in scorekeeper.read("/tables/1/entry")


@pytest.mark.parametrize(("swapped", "points"), [("AB", 90), ("BD", 0)])
def test_a_report_stays_with_the_people_that_it_names(club, phone_of, scorekeeper, swapped, points):
    night = club.night("ABCDEF")
    night.seat("ABC", "DEF")
    phone_of(night, "A").post("/tables/1/phone/places", winner=2, **basis(night))
    night.edit(by_hand.swap_players, swapped)
    assert "1st B" in scorekeeper.read("/tables/1/submissions")
    scorekeeper.post("/tables/1/submissions/1/accept", **basis(night))
    assert (night.points()["B"], max(night.points().values())) == (points, points)
