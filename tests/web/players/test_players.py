import re

from league.services.events.lifecycle import finish_event
from league.services.seasons.lifecycle import close_season
from tests.club import lost, won


def test_a_search_ignores_accents_and_order_and_goes_straight_to_a_sole_match(club, visitor):
    club.night(["Chloé Lefèvre", "Chloé Martin", "Ben"])
    assert (
        visitor.get("/players?q=lefevre+CHLOE").location
        == f"/players/{club.id_of('Chloé Lefèvre')}"
    )
    both = visitor.read("/players?q=chloe")
    assert ("Chloé Martin" in both, "Ben" in both) == (True, False)
    assert "No name contains “%”" in visitor.read("/players?q=%25")


def test_a_long_list_is_paged_and_keeps_its_filter(club, visitor):
    club.night([f"Ana {number:02}" for number in range(61)] + ["Zed"])
    assert 'href="/players?q=ana&amp;page=2"' in visitor.get("/players?q=ana").text
    assert re.findall(r"Ana \d+|Zed", visitor.read("/players?q=ana&page=2")) == ["Ana 60"]
    assert [visitor.get(f"/players?page={n}").status_code for n in (0, 3, "x")] == [404] * 3


def test_a_players_page_leaves_places_only_out_of_the_rates(club, visitor):
    night = club.night("ABC")
    night.seat("ABC")
    night.hand_in([lost(1), won(1), won(1)])
    night.play("BAC")
    page = visitor.read(f"/players/{club.id_of('A')}")
    assert "Games won 1 of 2 Luck alone would give 0.7" in page
    assert "Challenges won 67% 2 of 3" in page
    assert "Games with every challenge recorded: 1 of 2" in page
    assert "B 1500 50% Ahead +10" in page


def test_a_profile_has_titles_honours_streaks_and_badges(club, visitor):
    season = club.season()
    for day, winner in (11, 1), (12, 1), (13, 2), (14, 1):
        night = club.night("ABC", day=day)
        night.seat("ABC")
        night.hand_in([won(2 if winner == 1 else 1), won(winner) | {"bid": 6}, won(winner)])
        night.do(finish_event)
    club.do(close_season, season.id)
    words = visitor.read("/players/1")
    for expected in (
        "Wins in a row 1 At best 2 Nights in a row 4 At best 4",
        "March Season champion 3 events won",
        "Boldest bid Honour of 3 nights",
        "Daredevil turned over 6 flowers",
        "Seasons 1 March 3 players",
    ):
        assert expected in words
    assert "Daredevil" not in visitor.read("/players/3")


def test_erasing_can_be_run_again_for_what_was_missed(club, organiser):
    night = club.night(["Rosa Vane"], name="Rosie’s cup")
    organiser.post("/players/1/erase")
    assert "Erase what was missed" in organiser.read("/players/1")
    page = organiser.post("/players/1/erase", nickname="Rosie", look="yes").text
    key = re.search(r'name="shown" value="(\w+)', page)[1]
    form = {"nickname": "Rosie", "listed": "yes", "shown": key, "ticked": key}
    for _twice in range(2):
        organiser.post("/players/1/erase", **form, **{f"text-{key}": "The cup"})
    assert night.event.name == "The cup"
    assert "Former player 1" in organiser.read("/players/1")
