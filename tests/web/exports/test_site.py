import io
import re
import zipfile


def test_the_downloaded_site_has_nothing_of_the_organisers(club, organiser):
    night = club.night("ABC")
    night.play()
    night.draw()
    site = zipfile.ZipFile(io.BytesIO(organiser.get("/export/site.zip").data))
    html = "".join(site.read(name).decode() for name in site.namelist() if name.endswith(".html"))
    assert set(re.findall(r' href="([^"#]+)', html)) == set(site.namelist())
    for private in "csrf", "<form", "<script", "Olive", "Round 2", night.event.room_token:
        assert private not in html
