import re

import pytest

from league.competition.format import Finals
from league.services.events import lifecycle, rulings
from league.services.exports.spreadsheets import export_results
from league.services.work import Refused
from tests.club import Night

TOP_12 = {"rounds": 1, "finals": Finals.SEMIS, "cut": 12, "final_size": 3}


def outlooks(visitor):
    rows = visitor.get("/api/v1/events/1/standings").json["items"]
    return {row["player"]["name"]: row["outlook"] for row in rows}


def test_a_cut_of_three_stages_and_two_final_games_survives_an_export(club, new_club, visitor):
    night = club.night("ABCDEFGHIJKLMN", **TOP_12, final_games=2)
    for _round in range(5):
        night.play()
    rounds = night.event.rounds
    assert [(r.stage, len(r.tables)) for r in rounds[1:]] == [
        ("quarter", 4),
        ("semi", 2),
        ("final", 1),
        ("final", 1),
    ]
    first, second, third = rounds[3].tables[0].names
    assert rounds[4].tables[0].names == [second, third, first]
    # 90 + 0, 30 + 90 and 0 + 30.
    assert [name for name, *_ in night.standings()[:3]] == [second, first, third]
    assert "Final, game 2" in visitor.read("/events/1/tables")
    assert f"1st {second} (" in visitor.read("/events/1/bracket").partition("2 games")[2]
    with new_club() as other:
        other.imports(exported(club))
        assert [row[:2] for row in Night(other, 1).standings()[:3]] == [
            (second, 1),
            (first, 2),
            (third, 3),
        ]
        assert [r.stage for r in Night(other, 1).event.rounds] == [r.stage for r in rounds]


def exported(club):
    export = club.ask(export_results)
    return "\n".join(
        ",".join("" if c is None else str(c) for c in row) for row in [export.columns, *export.rows]
    )


def test_nobody_steps_into_a_final_that_has_begun(club):
    night = club.night("ABCDE", rounds=1, finals=Finals.FINAL, final_size=4, final_games=2)
    night.play("ABCDE")
    night.play()
    night.attend("B", "left")
    night.seat()
    assert night.seating == ["CDA"]


@pytest.mark.parametrize(
    ("cut", "size", "cause"), [(5, 4, "at least 6"), (6, 6, "at least 7"), (500, 3, "5 stages")]
)
def test_a_cut_that_makes_no_ladder_is_refused(club, cut, size, cause):
    with pytest.raises(Refused, match=cause):
        club.night("", finals=Finals.SEMIS, cut=cut, final_size=size)


def test_the_cut_cannot_change_under_a_seated_stage(club):
    night = club.night("ABCDEFGHIJKLMN", **TOP_12)
    night.play()
    night.seat()
    with pytest.raises(Refused, match="already seated"):
        night.do(lifecycle.change_format, cut=6)


def test_the_ladder_is_shown_before_saving(organiser):
    assert organiser.read("/events/ladder?cut=36&final_size=4&final_games=2") == (
        "Quarter-finals 36 players · 9 tables Semi-finals 16 players · 4 tables "
        "Final 4 players · 2 games"
    )
    assert "no ladder yet" in organiser.read("/events/ladder?cut=4&final_size=4")


def test_phones_say_what_is_needed_and_then_who_missed_the_cut(club, visitor, phone_of):
    night = club.night("ABCDEFGH", rounds=2, finals=Finals.FINAL, final_size=3)
    phones = {name: phone_of(night, name) for name in "ACD"}

    def says(name):
        return phones[name].read("/events/1/me")

    night.play("ABCD", "EFGH")
    assert set(outlooks(visitor).values()) == {None}
    night.seat("AECG", "BDFH")
    assert "Win, and it depends on table 1." in says("D")
    night.finish("AECG")  # 200, 140, 40 and 20 points
    assert "You are through, whatever happens. Only a later ruling" in says("A")
    assert "You cannot qualify now." in says("C")
    assert "A win puts you through. Below 1st" in says("D")
    assert outlooks(visitor) == dict.fromkeys("BDFH", "open") | {
        "A": "in",
        "E": "in",
        "C": "out",
        "G": "out",
    }
    night.do(lifecycle.change_format, hide_outlook=True)
    assert (set(outlooks(visitor).values()), "whatever" in says("A")) == ({None}, False)
    night.finish("BFDH")
    assert "You are through. Next: Final." in says("A")
    assert "You missed the cut" in says("D")
    night.seat()
    assert ("You missed the cut" in says("D"), "appears here" in says("D")) == (True, False)


def test_without_a_final_it_is_about_first_place(club, phone_of):
    night = club.night("ABCDEF", rounds=2)
    phone = phone_of(night, "A")
    night.play("ABC", "DEF")
    night.seat("ABE", "DCF")
    night.finish("CFD")  # C and D have 90 each, as has A. B can reach 120.
    assert "A win gives you first place" in phone.read("/events/1/me")


def test_a_stage_that_would_put_nobody_out_is_left_out(club, visitor):
    night = club.night("ABCDEFGHIJ", rounds=1, finals=Finals.SEMIS, cut=32, final_size=4)
    for _round in range(3):
        night.play()
    assert [round_.stage for round_ in night.event.rounds] == ["regular", "semi", "final"]
    assert "Quarter" not in visitor.read("/events/1/bracket")


@pytest.fixture
def semis(club):
    """Qualifying ends A, F, B, G, C, H, D, and the semi-finals are AGC and FBH."""
    night = club.night("ABCDEFGHI", rounds=1, finals=Finals.SEMIS, final_size=3)
    night.play("ABCDE", "FGHI")
    night.seat()
    return night


def test_standings_in_the_middle_of_a_stage_say_that_they_are(semis, visitor, organiser):
    semis.finish("CGA")
    assert re.findall(r"(\w) Playing: Semi-finals", visitor.read("/events/1")) == list("FBH")
    paper = organiser.read("/events/1/print/standings")
    assert "Standings so far" in paper
    assert "1 table is still playing. The finals decide the top places." in paper


def test_a_correction_that_changes_a_stage_is_told_wherever_the_stage_is(semis, visitor, organiser):
    semis.finish("FGIH", round=1)
    told, remedy = "I would have qualified in place of H", "If play has not begun, swap them"
    assert [told in visitor.read(f"/events/1{page}") for page in ("", "/bracket")] == [True, True]
    assert f"{told}. {remedy}" in organiser.read("/events/1/desk")
    semis.finish("FBH")
    assert remedy not in organiser.read("/events/1/desk")


def test_the_question_about_an_empty_seat_fits_why_it_is_empty(semis, organiser):
    semis.attend("A", "left")
    semis.do(rulings.disqualify, semis.id_of("F"), "Marked discs")
    desk = organiser.read("/events/1/desk")
    assert (
        "A has gone. Did they play the game at table 1? "
        "Yes, it counts for them No, free the seat Is back"
    ) in desk
    assert "F is disqualified. Did they play the game at table 2? Yes, keep the seat" in desk
    assert desk.count("Is back") == 1
