"""Seasons that overlap, and that renew themselves."""

from datetime import date

import pytest

from league.competition.recurrence import Period
from league.db.models import Season, Series
from league.services.events.lifecycle import finish_event, reopen_event
from league.services.seasons import lifecycle
from league.services.seasons.renewing import ensure_season
from league.services.series.lifecycle import set_skipped
from league.services.standings.seasons import season_events
from league.services.work import Refused

YEAR = {"name": "The year", "first_day": date(2026, 1, 1), "last_day": date(2026, 12, 31)}
CUP = {"name": "March cup", "first_day": date(2026, 3, 1), "last_day": date(2026, 3, 31)}


def taken(club, season):
    def read(session):
        return [each.name for each in season_events(session, session.get(Season, season.id))]

    return club.ask(read)


def states(club):
    return [(s.name, bool(s.closed_at)) for s in reversed(club.ask(lifecycle.all_seasons))]


def test_one_night_counts_for_several_and_any_can_be_put_in_or_left_out(club):
    here = club.played("ABC", name="Here", counts={"venue": "The Café"})
    there = club.played("ABC", name="There", day=date(2026, 5, 1))
    year, cup = club.season(**YEAR), club.season(**CUP)
    cafe = club.season(**YEAR, venue_ids=[here.event.venue_id])
    assert [taken(club, s) for s in (year, cup, cafe)] == [["Here", "There"], ["Here"], ["Here"]]
    club.do(lifecycle.count_event, cup.id, there.id, wanted=True)
    club.do(lifecycle.count_event, year.id, here.id, wanted=False)
    assert [taken(club, s) for s in (year, cup, cafe)] == [["There"], ["Here", "There"], ["Here"]]

    club.do(lifecycle.close_season, cup.id)
    for night in here, there:
        with pytest.raises(Refused, match="“March cup”, which is closed"):
            night.do(reopen_event)
    with pytest.raises(Refused, match="“March cup” is closed"):
        club.do(lifecycle.count_event, cup.id, there.id, wanted=False)


def test_a_closed_cup_does_not_stop_a_night_that_counts_for_the_year(club):
    year, cup = club.season(**YEAR), club.season(**CUP)
    club.do(lifecycle.close_season, cup.id)
    club.played("ABC", day=30)
    assert (taken(club, year), taken(club, cup)) == (["Club night"], [])
    club.do(lifecycle.reopen_season, cup.id)
    assert taken(club, cup) == ["Club night"]


def test_a_cup_closes_after_its_last_night_and_the_next_opens(league, thursdays):
    club = league.club
    club.season(**CUP, renews=Period.MONTH)
    league.do(set_skipped, thursdays, date(2026, 3, 26), skipped=True)
    league.wait(days=17, hours=9)
    night = league.night(thursdays)
    night.add("ABC")
    night.play()
    league.do(finish_event, night.id)
    league.wait(minutes=29)
    assert states(club) == [("March cup", False)]
    league.wait(minutes=2)
    assert states(club) == [("March cup", True), ("April 2026 cup", False)]
    league.do(lifecycle.reopen_season, 1)
    league.wait(days=1)
    assert states(club) == [("March cup", False), ("April 2026 cup", False)]
    league.wait(days=1, minutes=1)
    assert states(club) == [("March cup", True), ("April 2026 cup", False)]


def play_the_next(league, series):
    night = league.night(series)
    night.add("ABC")
    night.play()
    league.do(finish_event, night.id)


def test_a_last_night_that_is_skipped_afterwards_can_be_brought_back(league, thursdays):
    cup = league.club.season(**CUP, renews=Period.MONTH)
    league.wait(days=17, hours=9)
    play_the_next(league, thursdays)
    for skipped in True, False:
        league.do(set_skipped, thursdays, date(2026, 3, 26), skipped=skipped)
        league.wait(hours=2)
        assert states(league.club) == [("March cup", False)]
    assert "Thursdays, 26 March" in taken(league.club, cup)


def test_a_season_far_from_its_end_is_not_closed_by_a_long_break(league, thursdays):
    league.club.season(**YEAR, renews=Period.YEAR)
    with pytest.raises(Refused, match="Check the year"):
        league.change(thursdays, date(2026, 3, 12), first_day=date(2027, 3, 11))
    league.change(thursdays, date(2026, 3, 12), first_day=date(2027, 1, 5))
    play_the_next(league, thursdays)
    league.wait(days=1)
    assert states(league.club) == [("The year", False)]


def test_a_cup_set_up_after_the_next_months_leads_into_it(league):
    def add_its_cup(work, series_id):
        series = work.session.get(Series, series_id)
        ensure_season(work, Period.MONTH, series, series.first_day)

    for first in date(2026, 4, 2), date(2026, 3, 5):
        league.do(add_its_cup, league.series(first_day=first))
    league.wait(days=31)
    league.wait(minutes=1)
    assert states(league.club) == [("Cup of March 2026", True), ("Cup of April 2026", False)]


def test_an_unfinished_night_holds_its_season_but_not_the_next(league):
    league.club.season(**CUP, renews=Period.MONTH)
    league.club.night("ABC").seat()
    league.wait(days=100)
    assert states(league.club) == [("March cup", False), ("June 2026 cup", False)]
