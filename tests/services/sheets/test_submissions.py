from datetime import timedelta

import pytest

from league.services.seating import by_hand
from league.services.sheets import submissions
from league.services.sheets.content import table_sheet
from league.services.sheets.results import Basis
from league.services.sheets.submissions import awaits
from league.services.work import Refused
from tests.club import NOW, won

A_WINS, B_WINS = [won(1), won(1)], [won(2), won(2)]


def seated(club, **format_):
    night = club.night("ABCDZ", **format_)
    night.seat("ABCD")
    return night


@pytest.fixture
def night(club):
    return seated(club)


def send(night, name, lines, *, time_called=False, basis=None, key="page"):
    table = night.table()
    content = table_sheet(table, lines, time_called=time_called)
    night.club.do(
        submissions.submit,
        table.id,
        content,
        basis or Basis.of(table),
        key,
        player=night.id_of(name),
    )


def confirm(night, name):
    table = night.table()
    night.club.do(submissions.confirm, table.id, table.submissions[0].id, player=night.id_of(name))


def waiting(night):
    table = night.table()
    return [(each.player.name, awaits(table, each)) for each in table.open_submissions]


def test_a_sheet_counts_once_a_second_player_at_the_table_confirms_it(night):
    send(night, "A", A_WINS)
    for name, cause in ("A", "Someone else"), ("Z", "not playing at this table"):
        with pytest.raises(Refused, match=cause):
            confirm(night, name)
    assert night.points()["A"] == 0
    confirm(night, "B")
    confirm(night, "C")
    assert (night.points()["A"], waiting(night)) == (100, [])
    assert [sheet.player_id for sheet in night.table().sheets] == [night.id_of("B")]


def test_the_same_sheet_from_a_second_phone_confirms_it_but_not_from_the_same_one(night):
    send(night, "A", A_WINS)
    send(night, "A", A_WINS)
    assert len(night.table().submissions) == 1
    send(night, "A", A_WINS, key="another page")
    assert waiting(night) == [("A", "anyone")]
    send(night, "B", A_WINS)
    assert (night.points()["A"], waiting(night)) == (100, [])


def test_a_sheet_that_disagrees_leaves_the_decision_to_staff(club, night):
    send(night, "A", A_WINS)
    send(night, "B", B_WINS)
    assert waiting(night) == [("A", "staff"), ("B", "decision")]
    with pytest.raises(Refused, match="needs staff"):
        confirm(night, "C")
    table = night.table()
    club.do(submissions.accept, table.id, table.submissions[1].id, Basis.of(table))
    assert (night.points()["B"], waiting(night)) == (100, [])


def test_phones_never_replace_an_accepted_result(club, night):
    night.hand_in(A_WINS)
    send(night, "B", B_WINS)
    send(night, "C", B_WINS)
    send(night, "D", A_WINS)
    assert (night.points()["A"], waiting(night)) == (100, [("B", "decision"), ("C", "decision")])
    table = night.table()
    club.do(submissions.turn_down, table.id, table.submissions[0].id)
    assert waiting(night) == [("C", "decision")]


def test_a_sheet_typed_before_the_seats_changed_is_a_proposal(night):
    before = Basis.of(night.table())
    night.edit(by_hand.swap_players, "AB")
    send(night, "C", A_WINS, basis=before)
    assert waiting(night) == [("C", "decision")]


@pytest.mark.parametrize(
    ("lines", "time_called", "staff_confirm"),
    [([won(1)], True, False), ([{"left": 4}, *A_WINS], False, False), (A_WINS, False, True)],
    ids=["time called", "someone left", "the event insists"],
)
def test_some_results_always_need_staff(club, lines, time_called, staff_confirm):
    night = seated(club, staff_confirm=staff_confirm)
    for name in "AB":
        send(night, name, lines, time_called=time_called)
    assert (night.table().accepted, waiting(night)) == (None, [("A", "staff"), ("B", "staff")])


def test_an_impossible_sheet_cannot_be_sent(night):
    with pytest.raises(Refused, match="A won the game in challenge 2"):
        send(night, "A", [*A_WINS, won(2)])


def test_an_outdated_hand_in_cannot_be_confirmed_after_the_clock_is_set_back(club):
    night = club.night("ABC")
    night.seat("ABC")
    a, b, lines = night.id_of("A"), night.id_of("B"), [won(1), won(1)]
    night.type(lines, player=a)
    table = night.table()
    club.do(submissions.submit, table.id, table.typed, Basis.of(table), "key", player=a)
    night.type([won(2), won(2)], player=a, at=NOW - timedelta(hours=1))
    with pytest.raises(Refused, match="changed since it was sent"):
        club.do(submissions.confirm, table.id, 1, player=b)
