"""Who sees a game's lines while it is being played."""

import pytest

from league.competition.format import Finals
from league.services.room.watching import feature_table
from tests.club import lost, won
from tests.web.crawling import pages

LAST_CHALLENGE = "2. B lost a challenge."


@pytest.fixture
def night(club):
    night = club.night("ABCDEF", rounds=1, finals=Finals.FINAL, final_size=3)
    night.seat("ABC", "DEF")
    return night


def test_a_line_is_on_its_tables_pages_and_the_desk(night, phone_of, scorekeeper):
    typist, mate, elsewhere = (phone_of(night, name) for name in "ABD")
    night.type([won(1), lost(2)], player=night.id_of("A"))
    assert f"{LAST_CHALLENGE} Keep the score" in typist.read("/events/1/me")
    assert f"{LAST_CHALLENGE} Take over the typing" in mate.read("/events/1/me")
    assert LAST_CHALLENGE not in elsewhere.read("/events/1/me")
    assert "2 challenges · A" in scorekeeper.read("/events/1/desk")


def test_a_featured_table_is_on_staffs_projector_and_nowhere_public(
    club, night, scorekeeper, visitor
):
    night.type([won(1), lost(2)])
    assert LAST_CHALLENGE not in scorekeeper.read("/events/1/projector")
    for table in 2, 1:
        club.do(feature_table, table, featured=True)
    assert LAST_CHALLENGE in scorekeeper.read("/events/1/projector")
    public = [html for path, html in pages(visitor) if not path.startswith("/rules")]
    public += [visitor.get(path).text for path in ("/events/1/projector", "/api/v1/tables/1")]
    assert not [text for text in public if "lost a challenge" in text or '"lost"' in text]
    scorekeeper.post("/tables/1/feature", undo="yes")
    assert "Who sits where" in scorekeeper.read("/events/1/projector")


def test_the_final_is_on_the_projector_unasked(night, scorekeeper):
    night.finish("ABC")
    night.finish("DEF")
    night.seat()
    night.type([won(1)])
    assert "won a challenge." in scorekeeper.read("/events/1/projector")


def test_a_phones_script_is_sent_the_live_part_alone(night, phone_of):
    phone = phone_of(night, "B")
    whole, part = (phone.get("/events/1/me", headers=asked) for asked in ({}, {"X-Live": "1"}))
    assert ("<header" in whole.text, "<header" in part.text) == (True, False)
    assert 'id="live"' in part.text
    assert "Table 1" in part.text
