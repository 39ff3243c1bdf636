import re
from datetime import date

from league.web.plumbing.club import today
from tests.web.crawling import pages


def test_an_empty_club_says_how_to_fill_each_page(visitor):
    seen = dict(pages(visitor))
    for path in "/", "/events", "/seasons", "/players", "/ratings/skull":
        assert 'class="empty"' in seen[path], path


def test_the_front_page_has_the_next_two_events(app, club, visitor):
    with app.test_request_context():
        year = today().year
    for name, years in ("Last", 3), ("Later", 2), ("Sooner", 1):
        club.night("", name=name, day=date(year + years, 1, 1))
    front = visitor.read("/")
    assert re.findall(r"Coming up · Skull (\w+)", front) == ["Sooner", "Later"]
