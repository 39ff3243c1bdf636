"""A season's night is played and published, and read from the folder with the server stopped."""

import pytest
from playwright.sync_api import expect

from e2e.locating import starting
from e2e.server import league

PLAYERS = ["Ana", "Ben", "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh-Smythe"]


@pytest.mark.exhaustive
def test_a_published_site_works_with_the_server_stopped(organiser, open_page, server, tmp_path):
    organiser.follow("Seasons", organiser.page)
    organiser.follow("New season")
    organiser.page.get_by_label("Name", exact=True).fill("Winter league")
    organiser.page.get_by_label("Points for the final rank", exact=True).check()
    organiser.page.get_by_label("Points by rank", exact=True).fill("10, 6, 3")
    for fold in "How its events are played", "More settings":
        organiser.page.get_by_text(starting(fold)).click()
    organiser.page.get_by_label("Runs itself", exact=True).uncheck()
    organiser.page.get_by_label("No final", exact=True).check()
    organiser.press("Create the season")
    organiser.press("Start tonight’s event")
    organiser.add_players(PLAYERS)
    organiser.follow("Desk")
    first, second, third = organiser.seat("Seat round 1")[0]
    organiser.follow("Type the sheets")
    organiser.hand_in("2w 1w 1w", first, table=1)
    for planned in 2, 1:
        organiser.press("Drop the last round")
        organiser.sees(f"1 of {planned}")
    organiser.press("Finish the event")
    organiser.sees("Biggest rating gain")
    server.process.terminate()
    server.process.wait()

    league(tmp_path, "publish", tmp_path / "site")
    page, requested = open_page(phone=True), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto((tmp_path / "site" / "index.html").as_uri())

    def follow(link, text):
        page.get_by_role("link", name=link, exact=True).first.click()
        expect(page.locator("main")).to_contain_text(text)
        assert page.evaluate("() => document.documentElement.scrollWidth") == 360

    follow("Full table", "Points by final rank: 10 · 6 · 3")
    assert page.locator("#season .name.who").all_inner_texts() == [first, second, third]
    assert page.locator("#season .strong").all_inner_texts() == ["10", "6", "3"]
    follow(first, "1520")
    page.locator(".openers summary").click()
    expect(page.locator(".duels tbody tr").first).to_contain_text(f"{second} 1500 50% Ahead +10")
    follow(starting("The sheet of"), "The story of the game")
    follow("Points", "Four friends play three games")
    page.locator(".masthead summary").click()
    follow("Players", PLAYERS[2])
    follow(starting(PLAYERS[2]), "Head to head")
    follow("Winter league, night 1", "Green fingers")
    follow("The Thursday Skulls", "Skull ratings")
    expect(page.locator(".masthead")).to_have_css("background-color", "rgb(43, 26, 48)")
    assert all(url.startswith((tmp_path / "site").as_uri()) for url in requested)
