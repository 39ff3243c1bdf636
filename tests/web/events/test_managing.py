import re

import pytest

from league.competition.format import Finals
from league.services.club import accounts
from league.services.events import lifecycle, rulings
from tests.club import SCOREKEEPER
from tests.web.plumbing.test_bad_input import NEW_EVENT


def key_on(response):
    return re.search(r'name="request_key" value="([^"]+)', response.text)[1]


def test_names_taken_as_one_are_said_and_both_can_be_kept(club, organiser):
    night = club.night("")
    page = organiser.read(organiser.post("/events/1/players", names="Tom, Dana, Tom, Dan A"))
    assert "“Tom” came more than once" in page
    assert "“Dan A” was taken to be Dana." in page
    organiser.post("/events/1/players", second=["Tom 2", "Dan Abbott"])
    assert list(night.event.names.values()) == ["Dana", "Dan Abbott", "Tom", "Tom 2"]


def test_seating_round_one_takes_the_names_still_in_the_box(club, organiser):
    night = club.night("ABC")
    organiser.post("/events/1/players", names="D", then_seat="draft")
    assert sorted(*night.seating) == list("ABCD")


def test_a_penalty_sent_again_with_other_values_is_not_called_saved(club, organiser):
    night, path = club.night("ABC"), "/events/1/players/1/adjustments"
    form = {"adjust-kind": "penalty", "adjust-reason": "Peeked", "request_key": "once"}
    organiser.read(organiser.post(path, **form, **{"adjust-points": "5"}))
    again = organiser.post(path, **form, **{"adjust-points": "10"})
    assert "already given A −5 (Peeked)" in organiser.read(again)
    assert (again.status_code, night.points()["A"]) == (422, -5)
    organiser.post(path, **form | {"request_key": key_on(again), "adjust-points": "10"})
    assert night.points()["A"] == -15


LONE_GAME = {"day": "2026-03-14", "starts": "19:30", "name-1": "A", "name-2": "B", "name-3": "C"}
SEASON = NEW_EVENT | {"first_day": "2026-01-01", "last_day": "2026-02-01", "worth": "table_points"}


@pytest.mark.parametrize(
    ("path", "form", "change"),
    [
        ("/events/new", NEW_EVENT, {"rounds": "4"}),
        ("/seasons/new", SEASON, {"first_day": "2026-03-01", "last_day": "2026-04-01"}),
        ("/lone-game/skull", LONE_GAME, {"name-1": "B", "name-2": "A"}),
    ],
)
def test_a_form_that_made_its_row_says_so_if_it_comes_again_changed(organiser, path, form, change):
    first, repeat = (organiser.post(path, **form | {"request_key": "once"}) for _ in range(2))
    assert first.location == repeat.location is not None
    changed = organiser.post(path, **form | change | {"request_key": "once"})
    assert "has already created" in organiser.read(changed)
    second = organiser.post(path, **form | change | {"request_key": key_on(changed)})
    assert second.location not in (None, first.location)


def test_a_finished_events_result_takes_an_organiser_and_a_reason(club, organiser, scorekeeper):
    night = club.night("ABC", rounds=1)
    night.play("ABC")
    night.finish("BAC")
    night.do(lifecycle.finish_event)
    for step in "versions/1/restore", "versions/3/withdraw":
        before, path = night.standings(), f"/tables/1/{step}"
        assert "only an organiser" in scorekeeper.read(
            scorekeeper.post(path, based_on=2, reason="Why")
        )
        assert "give the reason" in organiser.read(organiser.post(path, based_on=2))
        assert night.standings() == before
        organiser.post(path, based_on=2, reason="Miscopied")
        assert night.standings() != before
    club.do(rulings.void_table, 1, "Misdealt")
    assert "give the reason" in organiser.read(organiser.post("/tables/1/void", undo="yes"))


def test_the_log_names_what_it_is_about(club, organiser):
    night = club.night("ABC", rounds=1, finals=Finals.FINAL, final_size=3)
    night.play()
    night.play()
    club.night("", name="By mistake").do(lifecycle.delete_event)
    club.do(accounts.set_access, SCOREKEEPER, None)
    log = organiser.read("/log")
    for line in "role changed · Sam · Removed", "deleted · By mistake", "published · Final":
        assert line in log
    assert ("handed in · Final, table 1" in log, "Round 2" in log) == (True, False)
