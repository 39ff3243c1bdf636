from tests.club import won
from tests.web.uploading import upload


def test_a_tables_template_comes_back_onto_its_sheet(club, scorekeeper):
    night = club.night("ABC")
    night.seat("CAB")
    filled = scorekeeper.get("/tables/1/sheet.csv").text + "A,,won\nnobody,x,won\n"
    assert "Check the score" in scorekeeper.read(
        scorekeeper.post("/tables/1/file", file=upload(filled))
    )
    assert (night.table().typed["lines"][0], night.table().accepted) == (won(2), None)
