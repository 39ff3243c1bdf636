from dataclasses import replace
from datetime import date, time
from fractions import Fraction

import pytest

from league.db.models import Season, Table
from league.services.events import rulings
from league.services.events.lifecycle import Settings, change_settings, last_night, reopen_event
from league.services.events.lone_games import LoneGame, record_lone_game
from league.services.lists.roster import player_names
from league.services.seasons.lifecycle import (
    change_season,
    close_season,
    dates_after,
    delete_season,
    reopen_season,
    start_night,
)
from league.services.sheets import results
from league.services.sheets.results import withdraw_result
from league.services.standings.seasons import table_of
from league.services.work import Refused, Stale
from tests.club import MARCH, SCOREKEEPER


def points(club, season_id=1):
    def read(session):
        names, rows = (
            player_names(session),
            table_of(session, session.get(Season, season_id)),
        )
        return {names[row.player]: row.points for row in rows}

    return club.ask(read)


def test_a_season_counts_its_own_finished_events_past_ones_too(club):
    club.played("ABC", day=10)
    club.season()
    club.played("BAC", day=20, counts={"rated": False})
    club.played("CBA", day=9)
    club.played("CBA", day=21)
    club.played("CBA", counts={"in_season": False})
    club.played("CBA", game="skull_king")
    club.night("ABC").play("CBA")
    assert points(club) == {"A": 120, "B": 120, "C": 0}


def test_a_closed_season_refuses_whatever_would_change_it(club):
    night, season = club.played("ABC"), club.season()
    outside = club.night("ABC", day=25)
    club.do(close_season, season.id)
    moved_in = replace(Settings.of(outside.event), day=date(2026, 3, 15))
    for change in (
        lambda: night.finish("CBA"),
        lambda: night.do(reopen_event),
        lambda: club.do(rulings.void_table, night.table().id, "Misdealt"),
        lambda: club.do(results.withdraw_result, night.table().id, 1, "Miscopied"),
        lambda: club.night("ABC"),
        lambda: outside.do(change_settings, moved_in, 1),
        lambda: club.do(change_season, season.id, replace(MARCH, name="April"), 1),
        lambda: club.do(delete_season, season.id),
    ):
        with pytest.raises(Refused, match="closed"):
            change()
    club.played("CBA", counts={"in_season": False})
    assert points(club) == {"A": 90, "B": 30, "C": 0}
    club.do(reopen_season, season.id)
    night.finish("CBA")
    assert points(club) == {"C": 90, "B": 30, "A": 0}


def test_a_season_cannot_close_on_an_unfinished_event(club):
    club.night("ABC")
    with pytest.raises(Refused, match="Finish or delete these first: Club night"):
        club.do(close_season, club.season().id)


def test_a_stale_change_of_settings_is_refused(club):
    club.do(change_season, club.season().id, replace(MARCH, name="Theirs"), 1)
    with pytest.raises(Stale):
        club.do(change_season, 1, replace(MARCH, name="Mine"), 1)


def test_one_click_starts_a_night_like_the_last_and_a_second_finds_it(club):
    club.played("ABC", day=10)
    scoring = replace(MARCH.scoring, missed_round=Fraction(20))
    season = club.season(scoring=scoring, options={"last_chance": True})
    first, second = (club.do(start_night, season.id, date(2026, 3, 17)) for _ in range(2))
    assert first.id == second.id
    assert (first.name, first.scoring, first.options) == ("March, night 2", scoring, season.options)


def lone(club, names, places, key="key", game="skull", **more):
    played = LoneGame(game, date(2026, 3, 14), time(15), names, places, **more)
    return club.do(record_lone_game, played, key)


def test_a_lone_game_is_rated_once_and_stays_out_of_the_season(club):
    club.season()
    assert lone(club, "ABC", [None, 1, None]).id == lone(club, "ABC", [None, 1, None]).id
    assert (club.ratings(), points(club)) == ({"B": 1520, "A": 1490, "C": 1490}, {})
    assert club.ask(last_night) is None


def test_eight_can_play_a_lone_game_of_skull_king_by_scores(club):
    table = lone(club, "ABCDEFGH", [], game="skull_king", scores=[0, 70, 60, 50, 40, 30, 20, 70])
    placings = club.ask(lambda session: session.get(Table, table.id).accepted.placings)
    assert [placing.place for placing in placings] == [8, 1, 3, 4, 5, 6, 7, 1]


@pytest.mark.parametrize(
    ("names", "message"), [(["Chloé", "Ben", "chloe"], "Chloé is listed twice"), ("AB", "3 to 6")]
)
def test_a_refused_lone_game_leaves_nothing(club, names, message):
    with pytest.raises(Refused, match=message):
        lone(club, names, [1, 2, 3][: len(names)])
    assert club.ask(player_names) == {}


def test_a_first_night_is_the_first_whatever_else_is_planned(club):
    club.night("ABC", day=19)
    club.night("", day=11, name="Never played")
    assert club.do(start_night, club.season().id, date(2026, 3, 12)).name == "March, night 1"


@pytest.mark.parametrize(
    ("this", "next_"),
    [
        ("2027-01-01 2027-12-31", "2028-01-01 2028-12-31"),
        ("2027-09-15 2028-09-14", "2028-09-15 2029-09-14"),
        ("2028-01-01 2028-01-31", "2028-02-01 2028-02-29"),
        ("2028-10-01 2028-12-31", "2029-01-01 2029-03-31"),
        ("2026-03-02 2026-03-29", "2026-03-30 2026-04-26"),
    ],
)
def test_the_next_season_is_as_many_months_long_or_else_as_many_days(this, next_):
    assert " ".join(map(str, dates_after(*map(date.fromisoformat, this.split())))) == next_


def test_a_scorekeeper_can_take_back_a_lone_game_that_they_mistyped(club):
    lone(club, "ABC", [1, 2, 3])
    club.do(withdraw_result, 1, 1, "Mistyped", by=SCOREKEEPER)
    assert club.ratings() == {}
