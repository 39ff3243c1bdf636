"""An odd address is refused, and changes nothing."""

import re

import pytest

from league.services.lookup import the_club

PARAMETERS = "page", "per_page", "event", "q", "other", "table", "next", "ticked", "all", "game"
ANSWERED_OTHERWISE = {
    ("setup.first_page", 302),  # to signing in, as for a link that is used up
    ("accounts.new_password", 302),
    ("app.move_in", 302),  # an installed app starts there long after its link has expired
    ("room.me", 302),
    ("news.me", 302),
}
JUNK = "9" * 30, "999999999", "%00", "%ED%A0%80%C2%B2"


@pytest.mark.exhaustive
def test_junk_in_any_part_of_any_address(app, club, organiser):
    club.season()
    club.played("ABC")
    before, not_refused = club.ask(the_club).revision, set()
    for rule in app.url_map.iter_rules():
        if "GET" not in rule.methods or rule.endpoint == "publishing.download":
            continue
        shape = re.sub(r"<any\((\w+).*?>", r"\1", rule.rule).replace("<game:game>", "skull")
        for junk in JUNK:
            query = "&".join(f"{name}={junk}" for name in PARAMETERS)
            assert organiser.get(f"{re.sub('<[^>]+>', '1', shape)}?{query}").status_code < 500
            reply = organiser.get(re.sub("<[^>]+>", junk, shape)) if "<" in shape else None
            if reply and reply.status_code not in (400, 404):
                not_refused.add((rule.endpoint, reply.status_code))
    assert (not_refused, club.ask(the_club).revision) == (ANSWERED_OTHERWISE, before)
