from dataclasses import replace

import pytest

from league.competition.format import Format
from league.competition.points import Scoring, System
from league.services.events import lifecycle
from league.services.events.lifecycle import Settings
from league.services.lists import entrants, roster
from league.services.seating.rounds import ResultsMissing
from league.services.work import Refused, Stale


def test_a_name_finds_its_player_whatever_the_spelling(club):
    club.night(["Chloé", "Ben"])
    night = club.night(["Ben"])
    arrivals = night.add(["chloe", "BEN", "Dev", "dev "])
    assert arrivals == entrants.Added(
        ["Chloé"], ["Dev"], ["Ben"], taken_as_one=[("dev ", "Dev")], guests=[]
    )
    assert [player.name for player in club.ask(roster.all_players)] == ["Ben", "Chloé", "Dev"]


def test_one_bad_name_adds_nobody(club):
    night = club.night("")
    with pytest.raises(Refused, match="too long"):
        night.add(["Ana", "x" * 61])
    assert club.ask(roster.all_players) == []


def test_a_rename_keeps_the_results_and_cannot_take_anothers_name(club):
    night = club.night("ABC")
    night.play("ABC")
    with pytest.raises(Refused, match="already named b"):
        club.do(roster.rename_player, night.id_of("A"), "b")
    club.do(roster.rename_player, night.id_of("A"), "Ana")
    assert night.standings()[0] == ("Ana", 1, 90)


def test_only_someone_without_a_seat_can_be_removed(club):
    night = club.night("ABCD")
    night.do(entrants.keep_apart, night.id_of("A"), night.id_of("D"))
    night.do(entrants.remove_entrant, night.id_of("D"))
    night.seat()
    with pytest.raises(Refused, match="A has a seat"):
        night.do(entrants.remove_entrant, night.id_of("A"))
    assert (list(night.event.names.values()), night.event.kept_apart) == (["A", "B", "C"], [])


def test_a_form_sent_twice_creates_one_event(club):
    settings = Settings.of(club.night("").event)
    assert len({club.do(lifecycle.create_event, settings, "same form").id for _ in range(2)}) == 1


def test_an_event_keeps_its_own_scoring(club):
    first = club.night("ABC")
    first.play("ABC")
    club.night("ABC", scoring=Scoring(System.WINNER_ONLY)).play("ABC")
    assert first.points() == {"A": 90, "B": 30, "C": 0}


def test_settings_based_on_old_ones_are_refused(club):
    night = club.night("ABC")
    settings = Settings.of(night.event)
    night.do(lifecycle.change_settings, replace(settings, name="Theirs"), 1)
    night.do(lifecycle.change_settings, replace(settings, name="Theirs"), 1)  # twice is once
    with pytest.raises(Stale):
        night.do(lifecycle.change_settings, replace(settings, name="Mine"), 1)
    assert night.event.name == "Theirs"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": Format(rounds=1)}, "Round 2 is already seated"),
        ({"format": Format(table_size=7)}, "3 to 6"),
        ({"scoring": Scoring(System.LIST, {4: (3, 2, 1)})}, "table of 3 are missing"),
    ],
)
def test_settings_that_contradict_the_night_are_refused(club, change, cause):
    night = club.night("ABC")
    night.play()
    night.seat()
    with pytest.raises(Refused, match=cause):
        night.do(lifecycle.change_settings, replace(Settings.of(night.event), **change), 1)


def test_finishing_names_the_missing_results_and_can_be_undone(club):
    night = club.night("ABC")
    night.seat()
    with pytest.raises(ResultsMissing, match="Round 1, table 1"):
        night.do(lifecycle.finish_event)
    night.do(lifecycle.finish_event, despite_missing=True)
    with pytest.raises(Refused, match="finished"):
        night.add("D")
    night.do(lifecycle.reopen_event)
    assert night.add("D").new == ["D"]


def test_an_event_that_was_played_cannot_be_deleted(club):
    night = club.night("ABC")
    night.play()
    with pytest.raises(Refused, match="cannot be deleted"):
        night.do(lifecycle.delete_event)


def test_a_wrong_box_can_be_changed_unless_that_changes_a_result(club):
    def change(**options):
        settings = replace(Settings.of(night.event), options=options | {"schedule": [1]})
        night.do(lifecycle.change_settings, settings, night.event.settings_version)

    night = club.night("ABC", game="skull_king", options={"edition": "original", "schedule": [1]})
    night.seat("ABC")
    night.hand_in([{"cards": 1, "bids": [1, 0, 0], "tricks": [1, 0, 0]}])
    change(edition="2021")
    with pytest.raises(Refused, match="would change the result of Round 1, table 1"):
        change(edition="2021", scoring="rascal")
    assert night.event.options["edition"] == "2021"
