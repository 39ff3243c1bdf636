from fractions import Fraction

import pytest

from league.competition.points import Scoring
from league.services.events import rulings
from league.services.seating import by_hand
from league.services.seating.evening_out import even_out
from league.services.work import Refused, Stale
from tests.club import won


@pytest.fixture
def night(club):
    night = club.night("ABCDEFGH", scoring=Scoring(missed_round=Fraction(25)))
    night.seat("ABCD", "EFGH")
    return night


def test_a_latecomer_joins_only_a_table_that_has_not_started(club, night):
    table = night.table(1)
    night.type([won(1)], table.number)
    night.add("Z")
    with pytest.raises(Refused, match="Table 1 has started"):
        night.edit(by_hand.move_players, "Z", 1)
    night.edit(by_hand.move_players, "Z", 2)
    assert night.seating == ["ABCD", "EFGHZ"]


def test_a_table_cannot_be_overfilled(night):
    with pytest.raises(Refused, match="seats 6 at most"):
        night.edit(by_hand.move_players, "ABC", 2)
    assert night.seating == ["ABCD", "EFGH"]


def test_sitting_out_lasts_one_round_and_earns_what_the_event_chose(night):
    night.finish("ABCD")
    night.finish("EFGH")
    night.attend("D", "sitting_out")
    night.attend("H", "left")
    night.play()
    assert set(*night.seating) == set("ABCEFG")
    assert night.points()["D"] == 25
    night.attend("H", "playing")
    night.seat()
    assert set("".join(night.seating)) == set("ABCDEFGH")


def test_a_missed_round_is_worth_nothing_by_default(club):
    night = club.night("ABC")
    night.play()
    night.add("Z")
    night.seat()
    assert night.points()["Z"] == 0


def test_no_shows_are_mended_with_the_fewest_moves(club):
    night = club.night("ABCDEFGHIJKLM")
    night.seat("ABCDE", "FGHI", "JKLM")
    night.finish("JKLM")
    night.attend("F", "left")
    night.edit(even_out)
    assert night.seating == ["ABCD", "EGHI", "JKLM"]
    night.attend("G", "left")
    night.attend("H", "left")
    night.edit(even_out)
    assert night.seating == ["ABCDEI", "JKLM"]
    assert night.points()["J"] == 100


def test_two_who_sat_at_each_others_tables_get_the_results_that_they_played(club, night):
    night.hand_in([won(1), won(1)], table=1)
    night.finish("EFGH")
    night.edit(by_hand.swap_players, "AH")
    assert (night.points()["H"], night.points()["A"]) == (100, 0)
    assert club.ratings()["H"] == pytest.approx(1520)
    old, new = night.table(1).sheets
    assert (old.placings[0].player_id, new.content) == (night.id_of("A"), old.content)


def test_a_swap_sent_twice_does_not_swap_back(club, night):
    request = night.round.id, [night.id_of("A"), night.id_of("H")], night.round.seating_version
    club.do(by_hand.swap_players, *request)
    with pytest.raises(Stale):
        club.do(by_hand.swap_players, *request)
    assert night.seating == ["HBCD", "EFGA"]


def test_a_new_starter_keeps_their_neighbours(night):
    night.edit(by_hand.make_starter, "C")
    assert night.seating[0] == "CDAB"


def test_a_voided_table_counts_as_a_missed_round_until_it_is_restored(club, night):
    night.finish("ABCD")
    club.do(rulings.void_table, night.table(1).id, "A disc was marked")
    assert (night.points()["A"], night.points()["D"], club.ratings()) == (25, 25, {})
    club.do(rulings.void_table, night.table(1).id, None)
    assert (night.points()["A"], night.points()["D"]) == (100, 0)


def test_a_penalty_is_given_once_and_can_be_cancelled(night):
    night.finish("ABCD")
    for _ in range(2):
        night.do(rulings.adjust_points, night.id_of("A"), Fraction(-15, 2), "Peeked", "one form")
    assert night.points()["A"] == 92.5
    night.do(rulings.cancel_adjustment, night.event.adjustments[0].id)
    assert night.points()["A"] == 100


def test_the_disqualified_are_unranked_and_unseated_but_still_count_for_others(night):
    night.finish("ABCD")
    night.finish("EFGH")
    with pytest.raises(Refused, match="reason"):
        night.do(rulings.disqualify, night.id_of("A"), " ")
    night.do(rulings.disqualify, night.id_of("A"), "Marked discs")
    night.draw()
    assert (night.standings()[-1], night.points()["B"]) == (("A", None, 100), 40)
    assert "A" not in "".join(night.seating)
