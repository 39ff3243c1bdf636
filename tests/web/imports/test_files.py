import re
from html import unescape
from io import BytesIO

from league.services.club.backups import Shelf
from league.services.players.roster import player_names
from tests.club import won


def upload(text):
    return BytesIO(text.encode()), "games.csv"


def carried(response):
    fields = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)', response.text)
    return {name: unescape(value) for name, value in fields}


def test_an_ambiguous_date_is_asked_about_then_previewed_then_imported(club, organiser):
    asked = organiser.post("/import", kind="results", file=upload("date,1st,2nd,3rd\n3/4/26,A,B,C"))
    assert "3 April 4 March" in organiser.read(asked)
    preview = organiser.post("/import", **carried(asked), dates="month-first")
    assert "4 March 2026 · Skull 1 game · 1st A, 2nd B, 3rd C" in organiser.read(preview)
    assert club.ask(player_names) == {}
    for added in "Added: 3 players, 1 event and 1 game.", "Nothing was changed.":
        done = organiser.post("/import", **carried(preview), confirmed="yes")
        assert added in organiser.read(done)
    assert club.ratings() == {"A": 1520, "B": 1500, "C": 1480}


def test_a_refused_paste_is_kept_with_its_problems(organiser):
    reply = organiser.post("/import", kind="results", pasted="date,1st,2nd,3rd\nsoon,A,B,C")
    assert (reply.status_code, "soon,A,B,C</textarea>" in reply.text) == (422, True)
    assert "Row 2: “soon” is not a date" in organiser.read(reply)


def test_only_an_upload_may_be_large(organiser):
    large = "Name,Notes\n" + f"Ana,{'x' * 999}\n" * 1500
    assert organiser.post("/import", kind="players", file=upload(large)).status_code == 200
    assert organiser.post("/club", name=large).status_code == 413


def test_a_download_follows_the_pages_language_and_has_a_plain_name(club, visitor):
    club.played(["=A", "B", "C"], name='Soirée "d’été";\\')
    reply = visitor.get("/export/events/1/standings.csv", headers={"Accept-Language": "fr"})
    assert reply.headers["Content-Disposition"] == "attachment; filename=soiree-d-ete.csv"
    assert reply.text.splitlines()[1] == "1;'=A;90;1;1;15"


def test_a_tables_template_comes_back_as_a_draft(club, scorekeeper):
    night = club.night("ABC")
    night.seat("CAB")
    filled = scorekeeper.get("/tables/1/sheet.csv").text + "A,,won\nnobody,x,won\n"
    assert "Check the lines" in scorekeeper.read(
        scorekeeper.post("/tables/1/file", file=upload(filled))
    )
    assert (night.table().drafts[0].content["lines"][0], night.table().accepted) == (won(2), None)


def test_finishing_an_event_makes_a_backup(club, organiser, tmp_path):
    club.night("ABC").play()
    organiser.post("/events/1/finish")
    assert [each.occasion for each in Shelf(tmp_path / "backups").saved()] == ["after-event"]
