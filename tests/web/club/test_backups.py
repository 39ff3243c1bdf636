from league.services.club.backups import Shelf


def test_finishing_an_event_makes_a_backup(club, organiser, tmp_path):
    club.night("ABC").play()
    organiser.post("/events/1/finish")
    assert [each.occasion for each in Shelf(tmp_path / "backups").saved()] == ["after-event"]
