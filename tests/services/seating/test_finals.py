import pytest

from league.competition.format import Finals, Stage
from league.services.seating import finals
from league.services.work import Refused


@pytest.fixture
def night(club):
    """Qualifying ends A 110, F 100, B 45, G 40, C 30, H 20, D 15, and then E and I on 0."""

    def qualified(kind, size):
        night = club.night("ABCDEFGHI", rounds=1, finals=kind, final_size=size)
        night.play("ABCDE", "FGHI")
        return night

    return qualified


def order(night):
    return "".join(name for name, _, _ in night.standings())


def test_the_best_qualifier_starts_the_final_and_its_places_decide_the_top(night):
    night = night(Finals.FINAL, 4)
    night.seat()
    assert night.seating == ["AFBG"]
    night.finish("GBAF")
    assert night.standings()[:5] == [
        ("G", 1, 40),
        ("B", 2, 45),
        ("A", 3, 110),
        ("F", 4, 100),
        ("C", 5, 30),
    ]


def test_an_absent_finalists_seat_goes_to_the_next_in_line_and_comes_back(night):
    night = night(Finals.FINAL, 4)
    night.seat()
    night.attend("F", "left")
    assert night.seating == ["ABGC"]
    night.attend("F", "playing")
    assert night.seating == ["AFBG"]
    night.finish("FABG")
    night.attend("F", "left")
    assert order(night)[0] == "F"


def test_semi_finals_are_seeded_in_a_snake(night):
    night = night(Finals.SEMIS, 3)
    night.seat()
    assert night.seating == ["AGC", "FBH"]
    night.finish("CGA")
    night.finish("HBF")
    night.seat()
    assert night.seating == ["BCH"]  # of the two seconds, B qualified higher
    night.finish("HCB")
    assert order(night)[:7] == "HCBGAFD"


def test_an_absent_semi_finalist_moves_nobody_else(night):
    night = night(Finals.SEMIS, 3)
    night.seat()
    night.finish("AGC")
    night.attend("F", "left")
    assert night.seating == ["AGC", "BHD"]
    assert finals.line_up_difference(night.round, night.results) is None


def test_a_correction_leaves_the_final_and_says_who_would_have_played_it(night):
    night = night(Finals.FINAL, 4)
    night.play()
    assert finals.line_up_difference(night.round, night.results) is None
    night.finish("ACBDE", round=1)
    assert night.seating == ["AFBG"]
    assert finals.line_up_difference(night.round, night.results) == finals.Difference(
        [night.id_of("C")], [night.id_of("B")]
    )


def test_a_recorded_lot_settles_the_last_seat(club):
    night = club.night("ABCDEFGH", rounds=1, finals=Finals.FINAL, final_size=3)
    night.play("ABCD", "EFGH")
    night.draw()
    lots = {entrant.player_id: entrant.lot for entrant in night.event.entrants}
    by_lot = sorted(map(night.id_of, "BF"), key=lots.get)
    assert night.results.lot_drawers(Stage.FINAL, absent=[]) == by_lot
    assert night.round.seating[0][2] == by_lot[0]


def test_semi_finals_need_two_tables_of_players(club):
    night = club.night("ABCDE", rounds=1, finals=Finals.SEMIS)
    night.play()
    with pytest.raises(Refused, match="at least 6 players"):
        night.draw()
