import re
from datetime import date


def test_a_download_follows_the_pages_language_and_has_a_plain_name(club, visitor):
    club.played(["=A", "B", "C"], name='Soirée "d’été";\\')
    reply = visitor.get("/export/events/1/standings.csv", headers={"Accept-Language": "fr"})
    assert reply.headers["Content-Disposition"] == "attachment; filename=soiree-d-ete.csv"
    assert reply.text.splitlines()[1] == "1;'=A;90;1;1;15"


def test_the_ladders_download_has_the_ranks_of_its_page(club, visitor):
    club.played("ABC", day=date(2024, 1, 1))
    club.played("DBC")
    for page, names in ("", "DBC"), ("?all=1", "DABC"):
        link = re.search(
            r'href="([^"]+ratings.json[^"]*)', visitor.get(f"/ratings/skull{page}").text
        )[1]
        assert sorted(row["player"] for row in visitor.get(link).json) == sorted(names)
    assert [
        row["rank"] for row in visitor.get("/export/ratings/skull/ratings.json?active=1").json
    ] == [1, 2, 3]


def test_every_result_says_that_a_grids_nights_are_not_in_it(club, organiser):
    club.imports("Name,2026-03-14,2026-03-21\nAna,10,5")
    assert "2 nights from a grid have no games" in organiser.read("/export")
