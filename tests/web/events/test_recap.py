import re

from league.competition.format import Finals
from league.services.events.lifecycle import finish_event
from league.services.sheets.submissions import turn_down
from tests.club import lost, won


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
        "Trapper: C (1 opponent trapped)\n\n"
        "http://club.test/events/1"
    )


def test_a_final_is_said_to_decide_the_podium_and_those_left_out_keep_their_last_game(
    club, visitor, phone_of
):
    night = club.night("ABCD", rounds=1, finals=Finals.FINAL, final_size=3)
    night.play("ABCD")
    phone = phone_of(night, "D")
    night.seat()
    assert "Your last game Something is wrong" in phone.read("/events/1/me")
    night.report("D", by="D", round=1)
    assert "You reported this result Round 1, table 1" in phone.read("/events/1/me")
    club.do(turn_down, (table := night.table(round=1)).id, table.submissions[0].id)
    assert "Staff turned down what D sent. The result stands." in phone.read("/events/1/me")
    night.finish("CBA")
    night.do(finish_event)
    page = visitor.read("/events/1")
    assert "Champion C 1st in the final" in page
    assert "The finals decide the top places." in page
