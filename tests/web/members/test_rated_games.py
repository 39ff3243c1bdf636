from datetime import UTC, datetime, timedelta

import pytest

from league.competition.seasons import SeasonRules
from league.services.club import backups
from league.services.lists.roster import player_names
from league.services.members import casual
from league.services.players.erasing import erase_player
from league.services.standings.seasons import table_of
from tests.club import Night, won
from tests.web.conftest import Browser, press
from tests.web.sheets.screens import Screen

PAD = "/tables/2/phone"


def begin(club, phone, *seats, key="one"):
    seats = [seat if seat[0] == "+" else club.id_of(seat) for seat in seats]
    return phone.post("/play", seat=seats, game="skull", rated="y", request_key=key)


def hand_in(phone):
    screen = Screen(phone, PAD)
    screen.type(won(1), won(1))
    assert "go" in screen.hand_in()


def test_a_game_is_rated_once_a_second_player_confirms_it(club, past, member, visitor, organiser):
    host, friend, before = member("B"), member("F"), club.ratings()
    assert [begin(club, host, "F", "+Gus", "B").location for _twice in range(2)] == [PAD] * 2
    hand_in(host)
    host.post(f"{PAD}/confirm/1")
    assert (club.ratings(), "Friendly" in visitor.read("/events")) == (before, False)
    assert "Skull with Gus and B Confirm the result" in friend.read("/me")
    friend.post(f"{PAD}/confirm/1")
    assert (club.ratings()["F"] > before["F"], "Friendly" in visitor.read("/events")) == (
        True,
        True,
    )
    assert {each.post("/play/2/again").location for each in (host, friend)} == {"/tables/3/phone"}
    assert club.ask(lambda s: casual.table_of(casual.open_games(s)[0]).names) == ["Gus", "B", "F"]
    organiser.post("/tables/2/void", reason="Played for a laugh")
    assert club.ratings() == before


@pytest.mark.parametrize("counts", [False, True])
def test_it_counts_for_the_season_if_the_season_says_so(club, past, member, counts):
    today, week = datetime.now(UTC).date(), timedelta(days=7)
    rules = SeasonRules(casual_games=counts)
    season = club.season(first_day=today - week, last_day=today + week, rules=rules)
    host = member("A")
    begin(club, host, "A", "B", "C")
    hand_in(host)
    member("B").post(f"{PAD}/confirm/1")
    assert len(club.ask(table_of, season)) == (3 if counts else 0)


@pytest.mark.parametrize(
    ("seats", "cause"),
    [
        (["B", "C", "D"], "Tap your own name too"),
        (["A", "B"], "takes 3 to 6 players"),
        (["A", "B", "+c"], "The club already has a c"),
        (["A", "+Gus", "+gus"], "Gus is listed twice"),
    ],
)
def test_a_table_that_cannot_be_says_why_and_stores_nothing(club, past, member, seats, cause):
    host = member("A")
    assert cause in host.read(begin(club, host, *seats))
    assert len(club.ask(player_names)) == 6


def test_a_guests_name_needs_staffs_tick(app, club, past, member, asker, link):
    begin(club, member("A"), "A", "B", "+Gus")
    assert "Gus" not in Browser(app).read(link)
    assert asker("Gus").get(PAD).status_code == 302


def test_an_abandoned_game_takes_its_guests_with_it(club, past, member):
    host, stranger = member("A"), member("F")
    begin(club, host, "A", "B", "+Gus")
    Screen(host, PAD).type(won(1))
    assert "not playing at this table" in stranger.read(stranger.post("/play/2/abandon"))
    host.post("/play/2/abandon")
    assert (club.ask(casual.open_games), len(club.ask(player_names))) == ([], 6)


def test_staff_can_turn_it_off_and_it_has_limits(club, past, member, organiser, monkeypatch):
    monkeypatch.setattr(casual, "MOST_A_DAY", 1)
    host = member("A")
    begin(club, host, "A", "B", "C")
    assert "1 games a day" in host.read(begin(club, host, "A", "B", "C", key="two"))
    organiser.post("/members/settings/play-now", allowed=0)
    assert "does not rate friendly games" in host.read(
        begin(club, host, "A", "B", "C", key="three")
    )
    assert host.get(PAD).status_code == 200


def test_a_game_under_way_outlasts_a_step_back_and_a_restore(
    club, past, member, organiser, tmp_path
):
    host, friend, before = member("A"), member("B"), club.ratings()
    begin(club, host, "A", "B", "C")
    assert "no round to take back" in organiser.read(
        organiser.post("/events/2/seating/2/take-back")
    )
    assert "Continue" in friend.read("/me")
    hand_in(host)
    file = tmp_path / "club.backup"
    club.ask(lambda session: backups.write_backup(session.connection(), file, datetime.now(UTC)))
    with file.open("rb") as opened, backups.opened_backup(opened) as (source, _summary):
        club.do(backups.restore, source, backups.BackupFolder(tmp_path / "shelf"))
    friend.post(f"{PAD}/confirm/1")
    assert club.ratings()["A"] > before["A"]


def test_playing_again_seats_nobody_who_was_erased(club, past, member):
    host = member("A")
    begin(club, host, "A", "B", "C")
    club.do(erase_player, club.id_of("C"))
    assert "no longer in the club" in host.read(host.post("/play/2/again"))


def test_limits_count_against_whoever_began_the_game(club, past, member, monkeypatch):
    monkeypatch.setattr(casual, "MOST_UNCONFIRMED", 2)
    monkeypatch.setattr(casual, "MOST_GUESTS", 3)
    pest, victim = member("A"), member("B")
    begin(club, pest, "A", "B", "+G1", "+G2")
    assert "bring 3 guests" in pest.read(begin(club, pest, "A", "B", "+G3", "+G4", key="two"))
    begin(club, pest, "A", "B", "C", key="three")
    assert "begun 2 games" in pest.read(begin(club, pest, "A", "B", "C", key="four"))
    assert begin(club, victim, "B", "C", "+G3", "+G4", key="five").location.endswith("/phone")


def test_a_disputed_game_is_not_rated_until_it_is_settled(club, past, member, organiser):
    host, friend, absent, before = member("F"), member("E"), member("A"), club.ratings()
    begin(club, host, "F", "E", "A")
    hand_in(host)
    friend.post(f"{PAD}/confirm/1")
    rated, dispute = club.ratings(), "/me/games/2/dispute"
    assert "Games in my name 2nd of 3 Friendly game" in absent.read("/me")
    member("B").post(dispute, version=1, reason="Not my table")
    assert club.ratings() == rated != before
    for _twice in range(2):
        absent.post(dispute, version=1, reason="I was not there")
    assert club.ratings() == before
    assert organiser.read("/").count("A disputes a result of “Friendly game”: I was not") == 1
    assert "I was not" not in host.read("/tables/2")
    press(absent, "/me", "Withdraw my dispute")
    assert club.ratings() == rated
    absent.post(dispute, version=1, reason="No, really")
    press(organiser, "/tables/2", "Let the result stand")
    assert "it stands" in absent.read(absent.post(dispute, version=1, reason="Again"))
    assert club.ratings() == rated
    press(organiser, "/tables/2", "Undo")
    assert club.ratings() == before
    organiser.post("/tables/2/void", reason="A was away")
    assert "disputes" not in organiser.read("/")


def test_a_nights_game_can_be_disputed_and_a_correction_settles_it(club, past, member, organiser):
    before = club.ratings()
    member("F").post("/me/games/1/dispute", version=1, reason="I won")
    assert (club.ratings(), "F disputes" in organiser.read("/events/1/desk")) == (before, True)
    past.finish("FABCDE")
    assert "F disputes" not in organiser.read("/")


def test_a_table_can_change_a_wrong_box_and_its_page_has_no_table_points(
    club, past, member, visitor
):
    host, friend = member("A"), member("B")
    box = {"skull_king-edition": "original", "skull_king-schedule": "1"}
    host.post("/play", seat=[1, 2], game="skull_king", rated="y", request_key="one", **box)
    friend.post("/play/2/options", **box | {"skull_king-edition": "2018"})
    assert "Skull King, 2018 box" in host.read(PAD)
    lines = [{"cards": 1, "bids": [1, 0], "tricks": [1, 0], "bonus": [10, 0]}]
    Night(club, 2).hand_in(lines)
    words = visitor.read("/events/2")
    assert ("A 30" in words, "80 points" in words) == (True, False)
    assert "handed in" in friend.read(friend.post("/play/2/options", **box))
