"""What a new club, a new box and a first-time player are shown."""

from types import SimpleNamespace

import pytest

from league.db.models import Event
from league.games.skull.lesson import worked_challenge
from league.services.events.lifecycle import finish_event
from league.services.events.lone_games import LoneGame, record_lone_game
from league.services.players.statistics import player_statistics
from league.services.seasons.lifecycle import start_night
from league.services.work import Refused
from league.web.plumbing.served import only_club
from league.web.plumbing.transactions import read_row
from league.web.sharing.cards import event_card
from tests.club import NOW

LED_BY_A_CHARACTER = "has no suit: play anything"


def test_first_steps_go_once_a_night_is_finished(club, organiser, scorekeeper):
    def next_step():
        steps = organiser.get("/").text.partition('id="first-steps"')[2].partition("</section>")[0]
        return steps.partition('class="button primary"')[2].partition(">")[2].partition("<")[0]

    assert (next_step(), "First steps" in scorekeeper.read("/")) == ("New event", False)
    night = club.night([], rounds=1)
    assert next_step() == "Add players"
    organiser.post("/events/1/players", names="A, B, C")
    assert next_step() == "Open the desk"
    night.play()
    night.do(finish_event)
    assert "First steps" not in organiser.read("/")


def test_the_rules_name_no_box_until_someone_has(club, visitor):
    unknown = visitor.read("/rules/skull_king")
    assert "differ from box to box" in unknown
    old = visitor.read('/rules/skull_king?options={"edition":"2018"}')
    assert ("takes the Skull King +50" in old, LED_BY_A_CHARACTER in old) == (True, False)
    club.night("ABC", game="skull_king", options={"edition": "2021", "expansion": True})
    ours = visitor.read("/rules/skull_king")
    for words in "2 to 9 players", "takes the Skull King +40", LED_BY_A_CHARACTER, "expansion −5":
        assert words in ours
    assert "Skull King, 2021 box, expansion" in visitor.read("/rules/skull_king/card?event=1")


def test_a_season_that_a_file_made_assumes_no_box(club):
    season = club.season(game="skull_king", options={})
    with pytest.raises(Refused, match="which box"):
        club.do(start_night, season.id, NOW.date())


def test_statistics_count_a_deciding_deal_beside_graybeard(club):
    night = club.night("AB", game="skull_king", options={"edition": "2018", "schedule": [1]})
    night.seat("AB")
    night.hand_in([{"cards": 1, "bids": [0, 0], "tricks": [took, 0]} for took in (0, 1)])
    figures = club.ask(player_statistics, "skull_king", club.id_of("A"))
    assert (figures.exact.times, figures.underbid.times, figures.best_game) == (1, 1, 0)


def test_the_worked_challenge_ends_both_ways():
    mine = [
        (end.name, end.seats[0].wins, len(end.seats[0].discs)) for end in worked_challenge().endings
    ]
    assert mine == [("lost", 0, 3), ("won", 1, 4)]


@pytest.mark.parametrize(("rated", "names"), [(True, "ADEFG"), (True, "DEFGA"), (False, "DEAFG")])
def test_nobody_starts_their_first_game(club, rated, names):
    club.played("ABC", counts={"rated": rated})
    night = club.night(names)
    assert [table.names[0] for table in night.draw().tables] == ["A"]


@pytest.mark.parametrize(
    ("game", "scores", "shown"),
    [("skull", None, ["", "", ""]), ("skull_king", [310, 40, -20], ["310", "40", "−20"])],
)
def test_a_lone_games_picture_has_its_scores_and_no_table_points(app, club, game, scores, shown):
    played = LoneGame(
        game,
        day=NOW.date(),
        starts=NOW.time(),
        names="ABC",
        places=[1, 2, 3],
        scores=scores,
        rated=True,
    )
    club.do(record_lone_game, played, "key")
    with app.test_request_context():
        app.preprocess_request()
        assert [row.figure for row in event_card(read_row(Event, 1)).rows] == shown


def test_sharing_my_night_opens_that_night(club, member):
    club.played("ABC")
    assert 'data-shares="http://club.test/events/1"' in member("A").get("/me").text


def test_a_club_on_the_wifi_alone_offers_no_link_for_a_chat(app, club, organiser):
    served = only_club(app)
    served.phone_address, served.phone_switch = lambda: "http://192.168.1.5:8000", SimpleNamespace()
    club.played("ABC")
    club.night("AB", day=NOW.date().replace(year=2100))
    for path in "/events/1", "/events/2", "/members":
        body = organiser.get(path).text.partition("<body")[2]
        assert "192.168.1.5:8000/" not in body, path
        assert ("Put the club online" in body) == (path != "/events/1")
