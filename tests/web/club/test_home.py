from datetime import date

from league.web.plumbing.club import today
from tests.web.crawling import pages


def test_an_empty_club_says_how_to_fill_each_page(visitor):
    seen = dict(pages(visitor))
    for path in "/", "/events", "/seasons", "/players", "/ratings/skull":
        assert 'class="empty"' in seen[path], path


def test_the_front_page_has_the_next_event_when_none_is_on(app, club, visitor):
    with app.test_request_context():
        year = today().year
    for name, day in ("Later", date(year + 2, 1, 1)), ("Sooner", date(year + 1, 1, 1)):
        club.night("", name=name, day=day)
    front = visitor.read("/")
    assert ("Coming up · Skull Sooner" in front, "Later" in front) == (True, False)
