"""Setting a league up, its links, its regulars and its hosts."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from league.db.models import Role, Series
from league.services.championships import finales
from league.services.club import venues
from league.services.club.accounts import add_staff
from league.services.events.lifecycle import Settings, change_settings
from league.services.seasons.lifecycle import all_seasons, close_season
from league.services.series.cards import rooms_open_at
from league.services.series.lifecycle import set_stopped
from league.services.series.regulars import set_regular
from league.services.work import Refused
from tests.club import PASSWORD
from tests.leagues import League
from tests.post_office import PostOffice
from tests.web.conftest import Browser, press


@pytest.fixture
def league(club, tmp_path):
    return League(club, tmp_path, datetime.now(UTC))


@pytest.fixture
def weekly(league):
    return league.series(first_day=league.now.date() + timedelta(days=3), capacity=2)


@pytest.fixture
def host(app, club, league, weekly):
    club.do(add_staff, "Hal", PASSWORD, Role.HOST, league.nights(weekly)[0].venue_id)
    return Browser(app, "Hal")


def test_the_api_and_the_calendar_have_the_coming_nights(league, weekly, visitor):
    items = visitor.get("/api/v1/events").json["items"]
    assert [each["series"] for each in items] == [{"id": weekly, "name": "Thursdays"}] * 5
    before = re.findall(r"UID:(\S+)", visitor.get("/calendar.ics").text)
    league.change(weekly, league.nights(weekly)[0].day, starts=time(21))
    after = visitor.get("/calendar.ics").text
    assert (re.findall(r"UID:(\S+)", after), after.count("SEQUENCE:2")) == (before, 5)


def test_one_link_leads_to_the_next_night_until_it_is_replaced(league, weekly, visitor, organiser):
    link = f"/next/{league.club.ask(lambda session: session.get(Series, weekly)).token}"
    first, second = league.nights(weekly)[:2]
    assert visitor.get(link).location == f"/join/{first.invitation_token}"
    organiser.post(f"/series/{weekly}/skip", day=first.day)
    assert visitor.get(link).location == f"/join/{second.invitation_token}"
    assert link in organiser.get(f"/series/{weekly}/poster").text
    press(organiser, f"/series/{weekly}", "Replace the link")
    assert visitor.get(link).status_code == 404


def test_sign_up_opens_a_week_before_except_to_regulars(league, past, weekly, member):
    regular, other, later = member("A"), member("B"), league.nights(weekly)[2]
    assert "Sign-up opens on" in other.read(other.post(f"/events/{later.id}/sign-up"))
    press(regular, f"/series/{weekly}", "I come every time")
    regular.post(f"/events/{later.id}/sign-up", undo="yes")
    league.wait(weeks=1)
    signed_up = [
        league.club.ask(lambda s, e=e: len(s.merge(e).sign_ups)) for e in league.nights(weekly)
    ]
    assert signed_up == [1, 0, 1, 1, 1]
    press(regular, f"/series/{weekly}", "No longer every time")
    assert regular.read("/me").count("You have a place") == 0


def test_a_private_venue_is_not_on_the_series_page(weekly, visitor, club):
    assert "The Anchor" not in visitor.read(f"/series/{weekly}")
    club.set_public("The Anchor")
    assert "The Anchor" in visitor.read(f"/series/{weekly}")


@pytest.mark.parametrize(("hours", "is_open"), [(-3, False), (-1, True), (5, True), (7, False)])
def test_table_cards_work_only_around_a_nights_hours(league, weekly, hours, is_open):
    night = league.nights(weekly)[0]
    at = night.start_in(ZoneInfo("Europe/Paris")) + timedelta(hours=hours)
    assert bool(league.club.ask(rooms_open_at, night.venue, at)) == is_open


def test_table_cards_check_people_in_and_can_be_replaced(league, weekly, visitor, organiser):
    night, now = league.nights(weekly)[0], datetime.now(ZoneInfo("Europe/Paris"))
    card = f"/at/{night.venue.cards_token}"
    assert "No night is on here now" in visitor.read(card)
    league.edit(night, day=now.date(), starts=now.time())
    assert visitor.get(card).location == f"/room/{night.room_token}"
    press(organiser, f"/venues/{night.venue_id}", "Replace their code")
    assert visitor.get(card).status_code == 404


def test_a_host_reaches_no_other_night_through_their_own(club, league, weekly, host, asker):
    own, other = league.night(weekly), club.night("ABC", counts={"venue": "The Café"})
    other.seat()
    clock = f"/events/{own.id}/clock/{other.round.id}"
    assert host.post(clock, action="start", minutes=5).status_code == 403
    assert "same venue" in host.read(host.post(f"/events/{own.id}/share", other=other.id))
    assert "their own venue" in host.read(host.post("/members/names/1/release?next=/"))
    asker("From home")
    own.scan("In the room")
    assert "From home" not in host.read("/")
    host.post(
        "/members/waiting/answer",
        request=[club.request_of(n) for n in ("From home", "In the room")],
    )
    assert club.device_names() == ["From home?", "In the room"]
    assert "Desk" not in host.read(f"/events/{other.id}")


def test_a_host_neither_signs_a_member_out_nor_moves_a_played_night(
    club, league, weekly, host, past, member
):
    member("A")
    night = league.night(weekly)
    night.add("ABC")
    assert "ask an organiser" in host.read(host.post("/members/names/1/release?next=/"))
    assert club.device_names() == ["A"]
    night.play()
    moved = replace(Settings.of(event := league.nights(weekly)[0]), day=date(2100, 1, 1))

    def move(work):
        change_settings(
            replace(work, confined_to=event.venue_id), event.id, moved, event.settings_version
        )

    with pytest.raises(Refused, match="what it counts for"):
        club.do(move)


def test_a_regular_hears_once_of_each_change_to_the_series(app, club, tmp_path, stand_in):
    league = League(club, tmp_path, datetime(2026, 3, 2, 11, tzinfo=UTC))
    office, series = PostOffice(app, club, stand_in, league.now), league.series()
    office.member("A")
    office.by("A", lambda work: set_regular(work, series, wanted=True))
    league.change(series, date(2026, 3, 5), starts=time(20))
    for stopped in True, False:
        office.wait(minutes=5)
        office.do(set_stopped, series, stopped=stopped)
    office.wait(minutes=5)
    news = ["Moved", "Called off", "You have a place"]
    assert office.titles("A") == [f"{each}: Thursdays, 5 March" for each in news]
    assert all("The same goes for 4 later nights." in each["body"] for each in office.letters("A"))


def test_a_night_left_unfinished_is_put_to_its_own_staff(app, club, league, weekly, host, stand_in):
    office = PostOffice(app, club, stand_in, league.now)
    elsewhere = club.do(venues.save_venue, None, venues.VenueSettings("The Café"))
    office.staff("Hal", 3)
    office.staff("Ida", club.do(add_staff, "Ida", PASSWORD, Role.HOST, elsewhere.id).id)
    night = league.night(weekly)
    night.add("ABC")
    night.seat()
    office.now = night.event.start_in(ZoneInfo("Europe/Paris"))
    for _each in range(3):
        office.wait(hours=9)
    office.wait(hours=12)
    assert (office.titles("Hal"), office.titles("Ida")) == (["This night was left unfinished."], [])


def test_pages_say_what_a_night_counts_for_and_what_a_player_needs(club, visitor):
    night, march = club.played("ABCD"), club.season()
    club.season(name="Spring")
    finale = club.night("", day=date(2100, 1, 1))
    finale.do(lambda work, event: finales.set_feed(work, event, work.session.merge(march), 2))
    assert not finale.event.in_season
    assert "Counts for: March Spring" in visitor.read(f"/events/{night.id}")
    assert "In the best 2, by 20" in visitor.read(f"/players/{club.id_of('B')}")
    assert "Needs 40 more to reach the best 2" in visitor.read(f"/players/{club.id_of('D')}")


def test_qualifiers_are_invited_and_a_declined_place_passes_down(app, club, stand_in):
    club.played("ABCD")
    office = PostOffice(app, club, stand_in, datetime(2026, 3, 21, 11, tzinfo=UTC))
    for name in "ABC":
        office.member(name)
    march, finale = club.season(), club.night("", name="Finale", day=28)
    finale.do(lambda work, event: finales.set_feed(work, event, work.session.merge(march), 2))
    office.do(close_season, club.ask(all_seasons)[0].id)
    office.wait(minutes=6)
    assert office.titles("A") == ["March is over", "You have qualified: Finale"]
    assert office.letters("C")[0]["body"] == "A is the champion."
    office.do(finales.withdraw, finale.id, club.id_of("B"))
    office.wait(minutes=6)
    assert [office.titles(n).count("You have qualified: Finale") for n in "ABC"] == [1, 1, 1]
