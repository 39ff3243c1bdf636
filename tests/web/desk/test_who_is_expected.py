"""The desk, the phones, the API and the draw agree on who is in the next round."""

import re
from string import ascii_uppercase

from league.competition.format import Finals
from league.services.events.lifecycle import change_format
from tests.web.conftest import press


def outlooks(visitor):
    rows = visitor.get("/api/v1/events/1/standings").json["items"]
    return {row["player"]["name"]: row["outlook"] for row in rows}


def test_the_next_in_line_is_not_told_that_they_are_out_while_a_qualifier_is_awaited(
    club, organiser, visitor, phone_of
):
    everyone = ascii_uppercase[:20]
    night = club.night(everyone, rounds=1, finals=Finals.SEMIS, cut=16, final_size=4)
    night.play(*(everyone[at : at + 5] for at in range(0, 20, 5)))
    seeded = [night.event.names[player] for player in night.results.seeding]
    absent, next_in_line, behind = seeded[3], seeded[16], seeded[17]
    organiser.post("/events/1/attendance", based_on=1)
    phones = {name: phone_of(night, name) for name in everyone if name != absent}
    expected = dict.fromkeys(seeded[:16], "in") | dict.fromkeys(seeded[16:], "out")
    assert outlooks(visitor) == expected | {absent: "open", next_in_line: "open"}
    assert "You get a seat if 1 player" in phones[next_in_line].read("/events/1/me")
    assert "You missed the cut" in phones[behind].read("/events/1/me")
    assert f"if they are here. {absent} " in organiser.read("/events/1/desk")
    for step in night.draw, night.publish:
        step()
        assert f"Passed over for being absent: {absent}." in organiser.read("/events/1/desk")
    assert set("".join(night.seating)) == set(seeded[:17]) - {absent}


def test_the_outlook_of_a_second_days_round_allows_for_a_leader_who_is_not_back(
    club, organiser, visitor
):
    night = club.night("ABCDE", rounds=2, finals=Finals.FINAL, final_size=4)
    night.play("ABCDE")
    organiser.post("/events/1/attendance", based_on=1)
    night.check_in("BCDE")
    night.seat("BCDE")
    assert "Not back yet: tap a name if they are here. A " in organiser.read("/events/1/desk")
    assert outlooks(visitor)["A"] == "open"
    night.finish("BCDE")
    assert outlooks(visitor) == {"A": "open", "B": "in", "C": "in", "D": "in", "E": "open"}
    night.check_in("A")
    assert outlooks(visitor) == {"A": "in", "B": "in", "C": "in", "D": "in", "E": "out"}


def test_with_no_check_in_start_seats_the_whole_list(club, organiser, phone_of):
    night = club.night("ABCDE", runs_itself=True)
    press(organiser, "/events/1/desk", "Start")
    phone_of(night, "A")
    assert (sorted(*night.seating), len(night.event.expected.here)) == (list("ABCDE"), 5)


def test_start_names_those_who_have_not_checked_in_and_leaves_them_out(club, organiser, phone_of):
    night = club.night("ABCDEF", runs_itself=True)
    for name in "ABC":
        phone_of(night, name)
    from_an_old_page = organiser.post("/events/1/next", number=1, stage="regular", left_out=0)
    assert "Not checked in: tap a name if they are here. D E F" in organiser.read(from_an_old_page)
    press(organiser, "/events/1/desk", "D")
    press(organiser, "/events/1/desk", "Start")
    assert sorted(*night.seating) == list("ABCD")
    night.finish("ABCD")
    phone_of(night, "E")
    night.seat()
    assert sorted(*night.seating) == list("ABCDE")


def test_the_whole_list_can_still_be_seated(club, organiser, phone_of):
    night = club.night("ABCDEF", runs_itself=True)
    phone_of(night, "A")
    for button in "Seat the whole list", "Start":
        press(organiser, "/events/1/desk", button)
    assert sorted(*night.seating) == list("ABCDEF")


def test_a_name_typed_along_with_start_is_not_left_out_unseen(club, organiser):
    night = club.night("ABC", runs_itself=True)
    night.check_in("ABC")
    page = organiser.post("/events/1/players", names="D", then_seat="start", left_out=0)
    assert ("if they are here. D " in organiser.read(page), night.event.rounds) == (True, [])


def test_only_the_setting_is_suggested_for_the_next_event(club, organiser):
    def is_suggested():
        box = re.search(r'<input[^>]*name="only_present"[^>]*>', organiser.get("/events/new").text)
        return bool(box) and "checked" in box[0]

    night = club.night("ABCD", runs_itself=True)
    night.check_in("ABC")
    night.play()
    organiser.post("/events/1/attendance", based_on=1)
    assert (night.event.expected.here, is_suggested()) == (frozenset(), False)
    night.do(change_format, only_present=True)
    assert is_suggested()


def test_seating_the_whole_list_can_be_undone_where_it_was_done(club, organiser):
    night = club.night("ABCD", runs_itself=True)
    night.check_in("ABC")
    night.play()
    press(organiser, "/events/1/desk", "Seat the whole list")
    press(organiser, "/events/1/desk", "Seat only those here")
    assert night.event.expected.no_shows == {night.id_of("D")}


def test_a_draft_that_a_first_check_in_outdated_offers_the_whole_list(club, organiser):
    night = club.night("ABCD", runs_itself=True)
    night.draw()
    night.check_in("A")
    press(organiser, "/events/1/seating/1", "Seat the whole list")
    assert night.freshness.changes == []


def test_a_table_left_behind_is_not_told_that_it_lost(club, phone_of):
    night = club.night("ABCDEFGH", table_size=4, rounds=1, finals=Finals.SEMIS, final_size=4)
    night.play("ABCD", "EFGH")
    night.seat()
    handed_in, left_behind = night.seating
    night.finish(handed_in)
    night.seat(despite_missing=True)
    page = phone_of(night, left_behind[0]).read("/events/1/me")
    assert "seated without your table’s result" in page
