from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from sqlalchemy import select

from league.db.models import AuditEntry
from league.services.sheets import results
from league.services.sheets.results import Basis
from league.services.work import Refused, Stale
from tests.club import ORGANISER, lost, won


@pytest.fixture
def night(club):
    night = club.night("ABCD")
    night.seat("ABCD")
    return night


def give_places(night, places, **keywords):
    table = night.table()
    night.club.do(results.hand_in_places, table.id, places, Basis.of(table), **keywords)


def test_a_sheet_gives_points_and_ratings(club, night):
    night.hand_in([won(2), won(1), won(1)])
    assert night.standings() == [("A", 1, 100), ("B", 2, 40), ("C", 3, 10), ("D", 3, 10)]
    step = 40 * 0.5 / 3  # what one new player takes from another at a table of four
    expected = {"A": 1500 + 3 * step, "B": 1500 + step, "C": 1500 - 2 * step, "D": 1500 - 2 * step}
    assert club.ratings() == pytest.approx(expected)


def test_time_called_credits_no_win_and_shares_the_prize(night):
    night.hand_in([won(1), *[lost(4)] * 4], time_called=True)
    share = Fraction(40, 3)
    assert night.points() == {"A": 60 + share, "B": 30 + share, "C": 30 + share, "D": 0}
    assert not any(placing.won for placing in night.table().accepted.placings)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (
            [*[lost(2)] * 4, won(2)],
            "B lost their last disc in challenge 4, so they cannot play challenge 5",
        ),
        ([won(1), {"challenger": 3}], "Challenge 2 does not say whether C won or lost"),
        ([won(1)], "not over yet"),
        ([], "still empty"),
    ],
)
def test_an_impossible_or_unfinished_sheet_is_refused(night, lines, cause):
    with pytest.raises(Refused, match=cause):
        night.hand_in(lines)
    assert night.table().sheets == []


def test_a_correction_needs_a_reason_and_keeps_the_old_version(club, night):
    night.hand_in([won(1), won(1)])
    assert club.ratings()["A"] == pytest.approx(1520)
    with pytest.raises(Refused, match="reason"):
        night.hand_in([won(2), won(2)])
    night.hand_in([won(2), won(2)], reason="Wrong column")
    versions = [(s.version, s.accepted, s.reason, s.staff_id) for s in night.table().sheets]
    assert versions == [(1, False, "", ORGANISER), (2, True, "Wrong column", ORGANISER)]
    assert (night.points()["B"], club.ratings()["B"]) == (100, pytest.approx(1520))


def test_twice_is_once(club, night):
    basis = Basis.of(night.table())
    for _ in range(2):
        night.hand_in([won(1), won(1)], basis=basis)
    actions = club.ask(lambda session: session.scalars(select(AuditEntry.action)).all())
    assert len(night.table().sheets) == actions.count("sheet_handed_in") == 1


def test_of_many_hand_ins_at_once_one_counts(club, night):
    table = night.table()

    def hand_in(attempt):
        content = {"lines": [won(1) | {"bid": attempt}, won(1)], "time_called": False}
        try:
            return club.do(results.hand_in, table.id, content, Basis.of(table)).version
        except Stale:
            return 0

    with ThreadPoolExecutor(10) as pool:
        assert sorted(pool.map(hand_in, range(1, 11))) == [0] * 9 + [1]
    assert len(night.table().sheets) == 1


def test_a_sheet_typed_for_other_seats_is_refused(night):
    with pytest.raises(Stale, match="seats"):
        night.hand_in([won(1), won(1)], basis=Basis(0, night.table().player_ids[::-1]))


@pytest.mark.parametrize(
    ("given", "places", "winners"),
    [
        ([None, 1, None, None], [2, 1, 2, 2], 1),
        ([3, 2, 2, 1], [4, 2, 2, 1], 1),
        ([1, 1, 2, None], [1, 1, 3, 4], 0),
    ],
)
def test_places_alone(night, given, places, winners):
    give_places(night, given)
    sheet = night.table().accepted
    assert [placing.place for placing in sheet.placings] == places
    assert (sheet.checked, sum(placing.won for placing in sheet.placings)) == (False, winners)


def test_places_need_a_first(night):
    with pytest.raises(Refused, match="Nobody has first place"):
        give_places(night, [2, 3, None, None])


def test_places_keep_the_lines_already_typed(night):
    misplay = [won(1), won(1), lost(2), {"challenger": 3}]
    night.type(misplay)
    give_places(night, [1, None, None, None])
    assert (night.table().accepted.content["lines"], night.table().typed) == (misplay, None)


def test_a_result_can_be_withdrawn_and_restored(club, night):
    night.hand_in([won(1), won(1)])
    club.do(results.withdraw_result, night.table().id, 1)
    assert (night.points()["A"], club.ratings()) == (0, {})
    club.do(results.restore_version, night.table().id, 1, 0)
    assert (night.points()["A"], night.table().accepted_version) == (100, 2)
