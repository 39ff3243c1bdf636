import io
import re
import zipfile

from league.competition.points import Scoring, System
from league.web.exports.site import site_files


def test_the_downloaded_site_has_nothing_of_the_organisers(club, organiser):
    night = club.night("ABC")
    night.play()
    night.draw()
    site = zipfile.ZipFile(io.BytesIO(organiser.get("/export/site.zip").data))
    html = "".join(site.read(name).decode() for name in site.namelist() if name.endswith(".html"))
    assert set(re.findall(r' href="([^"#]+)', html)) == set(site.namelist())
    for private in "csrf", "<form", "<script", "Olive", "Round 2", night.event.room_token:
        assert private not in html


def test_events_that_play_alike_share_their_rules_and_a_player_keeps_both_addresses(app, club):
    club.played("ABC")
    club.played("ABC", scoring=Scoring(System.WINNER_ONLY))
    club.played("ABC", name="Third")
    club.played("ABC", game="skull_king")
    files = list(site_files(app, "en"))
    site = dict(files)
    linked = [re.search(rb"scoring-event-(\d)", site[f"events-{n}.html"])[1] for n in (1, 2, 3, 4)]
    assert (linked, "scoring-event-3.html" in site) == ([b"1", b"2", b"1", b"4"], False)
    assert (
        site["players-1.html"] == site["players-1-skull.html"] != site["players-1-skull_king.html"]
    )
    assert len(files) == len(site)
