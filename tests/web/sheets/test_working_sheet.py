"""One table's sheet, on several screens at once."""

from io import BytesIO

import pytest

from e2e.client import skull_form
from league.services.events import lifecycle, rulings
from league.services.lookup import the_club
from league.services.seasons.lifecycle import close_season
from league.services.seating import by_hand, rounds
from league.services.seating.changes import undo_change
from league.services.sheets import results, set_aside
from league.services.work import Refused
from tests.club import lost, won
from tests.web.sheets.screens import Screen

THREE = [won(1), lost(2), lost(3)]


@pytest.fixture
def night(club):
    night = club.night("ABCD")
    night.seat("ABCD")
    return night


@pytest.fixture
def desk(night, scorekeeper):
    return Screen(scorekeeper, "/tables/1/entry")


@pytest.fixture
def phone(night, phone_of):
    return Screen(phone_of(night, "A"), "/tables/1/phone")


def on_the_server(night):
    return (night.table().typed or {"lines": []})["lines"]


def test_typing_counts_for_nothing_and_outdates_no_page(club, night, phone):
    revisions = club.ask(the_club).revision, night.event.revision
    phone.type(won(1), won(1))
    assert (night.points()["A"], club.ask(the_club).revision, night.event.revision) == (
        0,
        *revisions,
    )


@pytest.mark.parametrize(
    ("choice", "kept"),
    [("theirs", THREE), ("mine", [lost(4)]), ("both", [*THREE, lost(4)])],
)
def test_an_old_view_erases_nothing_until_the_person_chooses(night, desk, phone, choice, kept):
    phone.type(*THREE)
    assert desk.type(lost(4))["clash"]
    assert on_the_server(night) == THREE
    assert "3. C lost a challenge." in desk.words
    assert "1. D lost a challenge." in desk.words
    desk.send(choice=choice)
    assert (on_the_server(night), desk.lines, desk.clashing) == (kept, kept, False)
    if choice != "both":
        desk.bring_back()
        assert on_the_server(night) == (THREE if choice == "mine" else [lost(4)])


def test_a_choice_is_asked_again_if_the_sheet_has_moved_on(night, desk, phone):
    phone.type(won(1))
    desk.type(won(2))
    phone.type(lost(3))
    assert desk.send(choice="mine")["clash"]
    assert on_the_server(night) == [won(1), lost(3)]


def test_only_what_is_on_the_screen_is_handed_in(night, desk, phone):
    desk.type(won(1), won(1))
    phone.look()
    phone.lines = [won(2), won(2)]
    phone.send()
    assert "changed on another screen" in desk.hand_in()["refusal"]
    assert (night.table().accepted, desk.lines) == (None, [won(2), won(2)])
    assert "go" in desk.hand_in()


def test_a_withdrawn_sheet_neither_refills_the_page_nor_becomes_the_story(
    club, night, desk, visitor
):
    desk.type(won(1), won(1))
    desk.hand_in()
    club.do(results.withdraw_result, 1, 1)
    assert "changed on another screen" in desk.hand_in()["refusal"]  # after Back
    desk.load()
    assert desk.lines == []
    night.finish("DCBA")
    assert "won a challenge" not in visitor.read("/tables/1")


def test_an_abandoned_correction_is_asked_about(night, desk, organiser):
    night.hand_in([won(1), won(1)])
    desk.load()
    desk.lines = [won(2), won(2)]
    desk.send()
    later = Screen(organiser, "/tables/1/entry")
    assert (later.lines, later.clashing) == ([won(1), won(1)], True)
    assert "A correction was begun, and not handed in" in later.words
    assert "The correction Sam" in later.words
    assert later.hand_in(reason="A bid")["clash"]
    later.send(choice="mine")
    assert (night.table().typed, later.lines) == (None, [won(1), won(1)])


def test_lines_overtaken_by_a_result_are_only_ever_their_typists(night, desk, organiser):
    night.hand_in([won(1), won(1)])
    assert desk.type(won(2), won(2))["clash"]
    assert "result came in while you were typing" in desk.words
    colleague = Screen(organiser, "/tables/1/entry")
    assert (colleague.lines, colleague.clashing) == ([won(1), won(1)], False)
    assert "B wins with a second won challenge Sam" in colleague.words


def test_throwing_away_spares_a_players_sheet_unless_it_says_whose(night, desk, phone):
    phone.type(*THREE)
    assert "changed on another screen" in desk.send(action="throw_away_theirs")["refusal"]
    assert "A is keeping this sheet" in desk.send(action="throw_away")["refusal"]
    assert on_the_server(night) == THREE
    desk.send(action="throw_away_theirs")
    phone.look()
    assert (phone.lines, "Sam threw the score away." in phone.words) == ([], True)
    phone.bring_back()
    assert on_the_server(night) == THREE


def test_turning_down_leaves_the_game_on_the_phone_and_says_so(night, phone, scorekeeper):
    phone.type(won(1), won(1))
    phone.hand_in()
    scorekeeper.post("/tables/1/submissions/1/turn-down")
    assert "Staff turned down what A sent" in phone.browser.read("/events/1/me")
    phone.load()
    assert phone.lines == [won(1), won(1)]
    phone.hand_in()
    assert "turned down" not in phone.browser.read("/events/1/me")


def test_a_parked_note_outlasts_typing_and_the_places_form(night, desk):
    desk.type(won(1))
    desk.send(action="park", note="Beer in challenge 2")
    desk.type(lost(2))
    assert desk.send(action="places")["go"] == "/tables/1/places"
    assert night.table().parked_for == "Beer in challenge 2"


def test_lines_and_results_that_lose_to_a_take_back_are_kept(club, night, desk, phone):
    club.do(rounds.take_back_round, night.round.id)
    phone.type(won(1))
    assert "This round was taken back" in phone.words
    with pytest.raises(Refused, match="Table 1 has a sheet under way"):
        club.do(rounds.draw_again, night.round.id, seed=2)
    phone.type(won(1))
    assert "go" in phone.hand_in()
    desk.look()
    assert "go" in desk.hand_in()
    assert night.points()["A"] == 0
    night.publish()
    assert night.points()["A"] == 100


def test_a_draft_that_was_never_published_takes_no_lines(night, desk):
    night.draw(despite_missing=True)
    desk.path = "/tables/2/entry"
    desk.lines = THREE
    assert (desk.post().status_code, night.round.tables[0].typed) == (404, None)


def test_a_voided_table_says_so_before_anything_is_typed(club, night, phone):
    club.do(rulings.void_table, 1, "Marked discs")
    phone.lines = [won(1), won(1)]
    answer = phone.post(action="hand_in").json
    assert ("was voided" in answer["refusal"], answer["reload"]) == (True, "/tables/1/phone")
    assert (night.table().submissions, on_the_server(night)) == ([], [won(1), won(1)])
    for path in "/tables/1/phone", "/tables/1/phone/places":
        assert "Marked discs" in phone.browser.read(path)
        assert "<form" not in phone.browser.get(path).text


def test_a_closed_season_says_so_before_anything_is_typed(club, night, scorekeeper):
    night.finish("ABCD")
    night.do(lifecycle.finish_event)
    club.do(close_season, club.season().id)
    for path in "/tables/1/entry", "/tables/1/places":
        assert "which is closed" in scorekeeper.read(path)
        assert 'method="post"' not in scorekeeper.get(path).text


def test_a_page_reloads_with_a_warning_when_the_seats_change(night, desk):
    night.edit(by_hand.swap_players, "AB")
    desk.type(won(1))
    assert (desk.lines, "The seats at this table changed" in desk.words) == ([won(1)], True)


def test_lines_for_a_table_that_has_since_closed_up_wait_whole_for_its_seats(night, phone_of):
    offline = Screen(phone_of(night, "C"), "/tables/1/phone")
    night.attend("B", "left")
    night.settle("B", played=False)
    offline.lines = [lost(4), won(3), won(3)]
    assert offline.hand_in()["go"] == "/tables/1/phone"
    assert (night.table().has_started, bool(night.table().called_at)) == (False, True)
    offline.load()
    assert "Seat 3 wins" in offline.words
    assert "another number of players" in offline.send(bring_back=1)["refusal"]
    night.edit(undo_change)
    offline.load()
    offline.bring_back()
    assert (offline.lines, "C wins" in offline.words) == ([lost(4), won(3), won(3)], True)


def test_a_pad_for_a_table_that_has_since_closed_up_keeps_its_last_column(club, phone_of):
    night = club.night("WXYZ", game="skull_king")
    night.seat("WXYZ")
    phone, table = phone_of(night, "Y"), night.table()
    night.attend("X", "left")
    old_page = Screen(phone, "/tables/1/phone").fields | {"seated": table.player_ids}
    night.settle("X", played=False)
    boxes = {f"{box}-1-{seat}": seat // 4 for box in ("bids", "tricks") for seat in range(1, 5)}
    page = phone.read(phone.post("/tables/1/phone", **old_page, **boxes))
    assert "For 4 players" in page
    night.edit(undo_change)
    phone.post("/tables/1/phone", **old_page, bring_back=1)
    assert night.table().typed["lines"] == [
        {"cards": 1, "bids": [0, 0, 0, 1], "tricks": [0, 0, 0, 1]}
    ]


def test_a_file_replaces_only_lines_that_were_in_view_and_can_be_undone(night, desk, phone):
    def upload(version):
        file = BytesIO(b"challenger,result\nD,won"), "sheet.csv"
        desk.browser.post("/tables/1/file", file=file, version=version)

    phone.type(*THREE)
    upload(version=0)
    assert on_the_server(night) == THREE
    upload(version=1)
    assert on_the_server(night) == [won(4)]
    desk.load()
    desk.bring_back()
    assert on_the_server(night) == THREE


def test_lines_taken_off_one_by_one_come_back_together(night, phone):
    phone.type(*THREE)
    for _line in THREE:
        phone.lines = phone.lines[:-1]
        phone.send()
    assert len(night.table().set_aside) == 1
    phone.bring_back()
    assert phone.lines == THREE


def test_one_phone_cannot_crowd_out_what_others_typed(night, desk, phone):
    desk.type(*THREE)
    phone.look()
    for bid in range(1, set_aside.MOST_KEPT + 5):
        phone.lines = [won(1) | {"bid": bid}]
        phone.send()
    kept = night.table().set_aside
    assert (kept[0].content["lines"], len(kept)) == (THREE, set_aside.MOST_KEPT + 1)


def test_a_form_that_does_not_say_what_it_builds_on_changes_nothing(night, desk, scorekeeper):
    desk.type(*THREE)
    form = skull_form([won(2), won(2)], night.table().player_ids) | {"action": "hand_in"}
    del form["seen"]
    assert scorekeeper.post("/tables/1/entry", **form).status_code == 400
    assert (on_the_server(night), night.table().accepted) == (THREE, None)


def test_a_sheet_changed_since_it_was_sent_cannot_be_confirmed(night, phone, phone_of, scorekeeper):
    phone.type(won(1), won(1))
    phone.hand_in()
    phone.lines = [won(1), won(2), won(2)]
    phone.send()
    mate = phone_of(night, "C")
    assert "changed since it was sent" in mate.read(mate.post("/tables/1/phone/confirm/1"))
    assert "changed since this was sent" in scorekeeper.read("/tables/1/submissions")
    assert night.table().accepted is None
    phone.hand_in()
    mate.post("/tables/1/phone/confirm/2")
    assert night.points()["B"] == 100
