import io
import re
import zipfile
from datetime import date

import pytest
from sqlalchemy import event as hooks

from league.services.events.lifecycle import finish_event
from league.services.seasons.lifecycle import close_season, reopen_season
from league.web.plumbing.club import today
from tests.club import lost, won
from tests.web.crawling import pages


def test_an_empty_club_says_how_to_fill_each_page(visitor):
    seen = dict(pages(visitor))
    for path in "/", "/events", "/seasons", "/players", "/ratings/skull":
        assert 'class="empty"' in seen[path], path


def test_the_front_page_has_the_next_event_when_none_is_on(app, club, visitor):
    with app.test_request_context():
        year = today().year
    for name, day in ("Later", date(year + 2, 1, 1)), ("Sooner", date(year + 1, 1, 1)):
        club.night("", name=name, day=day)
    front = visitor.read("/")
    assert ("Coming up · Skull Sooner" in front, "Later" in front) == (True, False)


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


def test_the_recap_is_plain_text_with_the_podium_and_honours(club, visitor):
    night = club.night("ABC")
    night.seat("ABC")
    trapped = lost(2) | {"bid": 2, "skull": 3}
    night.hand_in([trapped, won(3) | {"bid": 4}, won(1), won(1) | {"bid": 1}])
    night.do(finish_event)
    assert re.search(r"readonly>(.*)</textarea>", visitor.get("/events/1").text, re.DOTALL)[1] == (
        "Club night\nSkull · 14 March 2026 · 3 players · 1 game\n\n"
        "1st: A\n2nd: C\n3rd: B\n\n"
        "Biggest rating gain: A (+20 Elo)\n"
        "Boldest bid: C (turned over 4 flowers)\n"
        "Green fingers: A (2 won challenges)\n"
        "Trapper: C (1 opponent trapped)"
    )


def test_a_players_page_leaves_places_only_out_of_the_rates(club, visitor):
    night = club.night("ABC")
    night.seat("ABC")
    night.hand_in([lost(1), won(1), won(1)])
    night.play("BAC")
    page = visitor.read(f"/players/{club.id_of('A')}")
    assert "Games won 1 of 2 Luck alone would give 0.7" in page
    assert "Challenges won 67% 2 of 3" in page
    assert "Games typed line by line: 1 of 2" in page
    assert "B 1500 50% Ahead +10" in page


def test_the_worked_example_adds_up(visitor):
    page = visitor.read("/scoring")
    assert "1st (100) + 4th (0) + 4th (0) Ahead on games won, 1 to 0 100" in page
    assert "Against Chloé, that is (100% − 30%) × 20 ÷ 3 = +4.7." in page


def test_a_lone_game_needs_only_names_in_order(club, scorekeeper):
    form = {"day": "2026-03-14", "starts": "15:00", "rated": "y", "name-1": "B", "name-2": "A"}
    refused = scorekeeper.post("/lone-game/skull", **form, **{"place-3": "1"})
    assert "Row 3 has a result but no name" in scorekeeper.read(refused)
    assert 'value="B"' in refused.text
    scorekeeper.post("/lone-game/skull", **form, **{"name-4": "C"})
    assert club.ratings() == {"B": 1520, "A": 1500, "C": 1480}


def test_the_downloaded_site_has_nothing_of_the_organisers(club, organiser):
    night = club.night("ABC")
    night.play()
    night.draw()
    site = zipfile.ZipFile(io.BytesIO(organiser.get("/export/site.zip").data))
    html = "".join(site.read(name).decode() for name in site.namelist() if name.endswith(".html"))
    assert set(re.findall(r' href="([^"#]+)', html)) == set(site.namelist())
    for private in "csrf", "<form", "<script", "Olive", "Round 2", night.event.room_token:
        assert private not in html


@pytest.mark.parametrize("who", ["visitor", "organiser"])
def test_no_pages_queries_grow_with_its_rows(club, request, who):
    browser, queries = request.getfixturevalue(who), []
    hooks.listen(club.database.engine, "before_cursor_execute", lambda *_: queries.append(1))
    season = club.season()

    def costs(players, nights):
        """The most for each kind of page, with the history already in memory."""
        club.do(reopen_season, season.id)
        for _ in range(nights):
            night = club.night([chr(0x4E00 + n) for n in range(players)], rounds=nights)
            for _ in range(nights):
                night.play()
            night.do(finish_event)
        club.do(close_season, season.id)
        browser.get("/")
        queries.clear()
        most = {}
        for path, _html in pages(browser, each=2):
            kind = re.sub(r"\d+", "", path)
            most[kind] = max(most.get(kind, 0), len(queries))
            queries.clear()
        return most

    few, many = costs(4, 1), costs(14, 2)
    assert len(few) > 15
    assert {kind: many[kind] for kind in few} == few
