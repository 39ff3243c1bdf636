from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, date, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from league.competition.format import Finals
from league.competition.kinds import USUAL_FORMAT
from league.competition.recurrence import Rhythm
from league.services.club import venues
from league.services.desk.timer import needs_timer_at
from league.services.room.sharing import could_share, share_room
from league.services.series.lifecycle import change_series, set_skipped, set_stopped
from league.services.work import Refused, Stale
from tests.leagues import THURSDAYS

MARCH = ["03-05", "03-12", "03-19", "03-26", "04-02"]


@pytest.mark.parametrize(
    ("rhythm", "first", "days"),
    [
        (Rhythm.WEEKLY, 5, [*MARCH, "04-09", "04-16", "04-23", "04-30"]),
        (Rhythm.THREE_WEEKLY, 5, ["03-05", "03-26", "04-16"]),
        (Rhythm.MONTHLY, 12, ["03-12", "04-09"]),
        (Rhythm.MONTHS_LAST, 26, ["03-26", "04-30"]),
    ],
)
def test_nights_are_made_five_weeks_ahead(league, rhythm, first, days):
    series = league.series(rhythm=rhythm, first_day=date(2026, 3, first))
    made = set(league.days(series))
    for _week in range(4):
        league.wait(weeks=1)
        made |= set(league.days(series))
    assert sorted(made) == days


def test_the_hour_holds_across_the_change_of_the_clocks(league, thursdays):
    starts = [each.start_in(ZoneInfo("Europe/Paris")) for each in league.nights(thursdays)]
    assert [f"{each.astimezone(UTC):%H:%M}" for each in starts[-2:]] == ["18:30", "17:30"]


def test_no_night_is_made_twice_or_for_the_weeks_when_the_laptop_was_shut(league, thursdays):
    league.now += timedelta(weeks=10)
    timers = [league.new_timer() for _each in range(3)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda timer: timer.tick(league.now), timers))
    assert league.days(thursdays) == ["05-14", "05-21", "05-28", "06-04", "06-11"]
    assert league.club.ask(needs_timer_at, league.now) > league.now


def test_a_date_can_be_skipped_before_or_after_its_night_is_made(league, thursdays):
    for day in date(2026, 3, 19), date(2026, 4, 9), date(2026, 3, 26):
        league.do(set_skipped, thursdays, day, skipped=True)
    league.do(set_skipped, thursdays, date(2026, 3, 26), skipped=False)
    league.wait(days=10)
    assert league.days(thursdays) == ["03-12", "03-26", "04-02", "04-16"]


def test_a_moved_night_is_renamed_and_not_made_again(league, thursdays):
    league.edit(league.nights(thursdays)[1], day=date(2026, 3, 13))
    league.wait(minutes=1)
    assert league.days(thursdays) == ["03-05", "03-13", *MARCH[2:]]
    assert league.nights(thursdays)[1].name == "Thursdays, 13 March"


def test_later_nights_follow_a_change_but_keep_what_was_edited_by_hand(league, thursdays):
    league.edit(league.nights(thursdays)[2], starts=time(18))
    league.night(thursdays, 3).scan("Early bird")
    league.club.let_in("Early bird")
    league.change(thursdays, date(2026, 3, 12), starts=time(20), capacity=12)
    assert [(f"{e.starts:%H:%M}", e.capacity) for e in league.nights(thursdays)] == [
        ("19:30", None), ("20:00", 12), ("18:00", 12), ("19:30", None), ("20:00", 12),
    ]  # fmt: skip


def test_a_change_from_a_later_night_never_spreads_to_earlier_ones(league, thursdays):
    def shown():
        return [(e.starts.hour, e.capacity) for e in league.nights(thursdays)]

    league.change(thursdays, date(2026, 3, 26), starts=time(21))
    league.change(thursdays, date(2026, 3, 5), capacity=12)
    assert shown() == [(19, 12)] * 3 + [(21, 12)] * 2
    league.change(thursdays, date(2026, 3, 12), starts=time(21))
    assert shown() == [(19, 12)] + [(21, 12)] * 4


def test_an_edit_keeps_only_what_it_changed_and_can_be_taken_back(league, thursdays):
    league.edit(league.nights(thursdays)[1], format=replace(USUAL_FORMAT, round_minutes=25))
    for starts in time(18), time(19, 30):
        league.edit(league.nights(thursdays)[1], starts=starts)
    longer = replace(USUAL_FORMAT, rounds=5, round_minutes=50)
    league.change(thursdays, date(2026, 3, 5), starts=time(20), format=longer)
    night = league.nights(thursdays)[1]
    assert (night.starts, night.format.rounds, night.format.round_minutes) == (time(20), 5, 25)


def test_nights_before_a_change_of_weekday_can_still_come_back(league, thursdays):
    league.change(thursdays, date(2026, 3, 26), first_day=date(2026, 3, 27))
    for away in True, False:
        league.do(set_skipped, thursdays, date(2026, 3, 12), skipped=away)
    for away in True, False:
        league.do(set_stopped, thursdays, stopped=away)
    assert league.days(thursdays) == [*MARCH[:3], "03-27", "04-03"]


def test_tonight_comes_back_after_its_hour_as_the_same_entry(league, thursdays):
    league.wait(days=3, hours=9)
    before = league.nights(thursdays)[0].request_key
    league.change(thursdays, date(2026, 3, 5), capacity=12)
    for away in True, False:
        league.do(set_skipped, thursdays, date(2026, 3, 5), skipped=away)
    assert league.nights(thursdays)[0].request_key == before


def test_a_night_moved_to_a_past_day_is_not_removed_at_once(league, thursdays):
    league.edit(league.nights(thursdays)[1], day=date(2026, 2, 13))
    league.wait(hours=3)
    assert "02-13" in league.days(thursdays)


def test_a_form_from_before_a_venue_was_renamed_is_out_of_date(league, thursdays):
    league.do(venues.save_venue, 1, venues.VenueSettings("The Hope"))
    with pytest.raises(Stale):
        league.do(change_series, thursdays, replace(THURSDAYS, capacity=9), THURSDAYS.first_day, 1)


def test_another_weekday_moves_the_same_nights_and_what_was_skipped(league, thursdays):
    league.do(set_skipped, thursdays, date(2026, 3, 26), skipped=True)
    before = [each.request_key for each in league.nights(thursdays)]
    league.change(thursdays, date(2026, 3, 12), first_day=date(2026, 3, 10))
    assert league.days(thursdays) == ["03-05", "03-10", "03-17", "03-31"]
    assert [each.request_key for each in league.nights(thursdays)] == before
    with pytest.raises(Refused, match="whose night stays"):
        league.change(thursdays, date(2026, 3, 17), first_day=date(2026, 3, 9))


def test_a_slower_rhythm_calls_off_the_nights_between(league, thursdays):
    league.change(thursdays, date(2026, 3, 5), rhythm=Rhythm.FORTNIGHTLY)
    assert league.days(thursdays) == MARCH[::2]
    league.change(thursdays, date(2026, 3, 5), rhythm=Rhythm.WEEKLY)
    assert league.days(thursdays) == MARCH


def test_a_series_stops_and_starts_again(league, thursdays):
    league.do(set_stopped, thursdays, stopped=True)
    league.wait(days=1)
    assert league.days(thursdays) == []
    league.do(set_stopped, thursdays, stopped=False)
    assert league.days(thursdays) == MARCH


@pytest.mark.parametrize(("listed", "is_kept"), [("", False), ("AB", False), ("ABC", True)])
def test_only_a_night_that_nobody_could_have_played_is_closed(league, thursdays, listed, is_kept):
    if listed:
        league.night(thursdays).add(listed)
    league.wait(days=3, hours=12)
    assert "03-05" in league.days(thursdays)
    league.wait(hours=12)
    assert ("03-05" in league.days(thursdays)) == is_kept


@pytest.mark.parametrize(
    ("people", "tables", "ending"),
    [(5, [5], Finals.NONE), (12, [4] * 3, Finals.FINAL), (40, [6] * 5 + [5] * 2, Finals.SEMIS)],
)
def test_the_format_fits_whoever_came(league, people, tables, ending):
    league.do(venues.save_venue, None, venues.VenueSettings("The Anchor", tables=7))
    night = league.night(league.series(format=replace(USUAL_FORMAT, finals=Finals.SEMIS)))
    night.add([f"Player {number}" for number in range(people)])
    night.seat()
    assert sorted((len(t.seats) for t in night.round.tables), reverse=True) == tables
    assert night.event.format.finals is ending


def test_latecomers_bring_the_final_back(league, thursdays):
    night = league.night(thursdays)
    night.add("ABCDE")
    night.play()
    night.add("FGH")
    night.seat()
    assert night.event.format.finals is Finals.FINAL


def test_two_venues_on_one_evening_are_not_offered_one_room(league, thursdays):
    here, there = league.night(thursdays), league.night(league.series(venue="The Café"))
    assert league.club.ask(lambda session: could_share(session, session.merge(here.event))) == []
    with pytest.raises(Refused, match="same venue"):
        here.do(share_room, there.id)
