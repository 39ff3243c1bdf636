def test_a_download_follows_the_pages_language_and_has_a_plain_name(club, visitor):
    club.played(["=A", "B", "C"], name='Soirée "d’été";\\')
    reply = visitor.get("/export/events/1/standings.csv", headers={"Accept-Language": "fr"})
    assert reply.headers["Content-Disposition"] == "attachment; filename=soiree-d-ete.csv"
    assert reply.text.splitlines()[1] == "1;'=A;90;1;1;15"
