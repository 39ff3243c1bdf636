import re

import pytest
from flask import request_started
from sqlalchemy import event as hooks

from league.services.events.lifecycle import finish_event
from league.services.seasons.lifecycle import close_season, reopen_season
from tests.web.crawling import pages


@pytest.mark.parametrize(
    "who", ["visitor", pytest.param("organiser", marks=pytest.mark.exhaustive)]
)
def test_no_pages_queries_grow_with_its_rows(app, club, request, who):
    browser, queries = request.getfixturevalue(who), []
    hooks.listen(club.database.engine, "before_cursor_execute", lambda *_: queries.append(1))
    request_started.connect(lambda _app: queries.clear(), app, weak=False)
    season = club.season()

    def costs(players, rounds):
        """The most for each kind of page, with the history already in memory."""
        club.do(reopen_season, season.id)
        for _ in range(rounds):
            night = club.night([chr(0x4E00 + n) for n in range(players)], rounds=rounds)
            for _ in range(rounds):
                night.play()
            night.do(finish_event)
        club.do(close_season, season.id)
        browser.get("/")
        most = {}
        for path, _html in pages(browser, each=2):
            kind = re.sub(r"\d+", "", path)
            most[kind] = max(most.get(kind, 0), len(queries))
        return most

    few, many = costs(4, 1), costs(8, 3)
    assert len(few) > 15
    # One to spare, for what an earlier page may have left in memory or in the browser's cookie.
    assert [kind for kind in few if many[kind] > few[kind] + 1] == []


def test_publishing_a_round_asks_no_more_for_each_earlier_table(club, organiser):
    queries, counts = [], []
    night = club.night([chr(0x4E00 + n) for n in range(20)], rounds=4, runs_itself=True)
    hooks.listen(club.database.engine, "before_cursor_execute", lambda *_: queries.append(1))
    for _round in range(4):
        draft = night.draw()
        queries.clear()
        organiser.post(f"/events/1/seating/{draft.id}/publish", based_on=1)
        counts.append(len(queries))
        for order in night.seating:
            night.finish(order)
    assert (len(night.event.rounds), counts[3]) == (4, counts[1])
