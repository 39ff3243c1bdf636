import re

from league.services.events.lifecycle import finish_event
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
