"""No address, however odd, gets a 500."""

import re

import pytest

PARAMETERS = "page", "per_page", "event", "q", "other", "table", "next", "ticked", "all", "game"
JUNK = "9" * 30, "999999999", "%00", "%ED%A0%80%C2%B2"


@pytest.mark.exhaustive
def test_junk_in_any_part_of_any_address(app, club, organiser):
    club.season()
    club.played("ABC")
    for rule in app.url_map.iter_rules():
        if "GET" not in rule.methods or rule.endpoint == "publishing.download":
            continue
        shape = re.sub(r"<any\((\w+).*?>", r"\1", rule.rule).replace("<game:game>", "skull")
        for junk in JUNK:
            query = "&".join(f"{name}={junk}" for name in PARAMETERS)
            for path in re.sub("<[^>]+>", junk, shape), f"{re.sub('<[^>]+>', '1', shape)}?{query}":
                assert organiser.get(path).status_code < 500, path
