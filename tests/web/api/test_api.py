import json
import re
from pathlib import Path

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from league.services.events import lifecycle
from tests.club import won


@pytest.fixture
def api(club, visitor):
    club.season()
    night = club.night("ABC")
    night.seat("ABC")
    night.hand_in([won(2), won(1), won(1)])
    night.do(lifecycle.finish_event)
    club.night("ABCD", day=15).draw()
    return lambda path: visitor.get(f"/api/v1{path}")


def test_every_documented_path_answers_other_sites_and_none_writes(api):
    paths = api("/openapi.json").json["paths"]
    assert len(paths) == 12
    for path, methods in paths.items():
        reply = api(re.sub(r"{\w+}", "1", path.replace("{game}", "skull")).removeprefix("/api/v1"))
        assert (list(methods), reply.status_code) == (["get"], 200), path
        assert reply.headers["Access-Control-Allow-Origin"] == "*"


def test_it_gives_the_figures_of_the_pages(api):
    def column(path, name):
        return [item[name] for item in api(path).json["items"]]

    assert (
        column("/events/1/standings", "points")
        == column("/seasons/1/table", "points")
        == [90, 30, 0]
    )
    assert column("/ratings/skull", "rating") == [1520, 1500, 1480]
    assert api("/tables/1").json["sheet"]["lines"][0] == won(2)
    assert api("/players/1").json["games"]["skull"]["statistics"]["challenges_won"] == [2, 2]


def test_lists_are_paged(api):
    assert api("/players?per_page=3&page=2").json == {
        "items": [{"id": 4, "name": "D"}], "page": 2, "pages": 2, "total": 4,
    }  # fmt: skip


def test_a_draft_seating_is_not_in_it(api):
    assert (api("/events/2/tables").json["items"], api("/tables/2").status_code) == ([], 404)


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [("/events/9", 404, "Nothing here"), ("/nowhere", 404, "Nothing here"),
     ("/players?per_page=999", 422, "per_page"), ("/events?game=chess", 422, "game")],
)  # fmt: skip
def test_errors_are_json_too(api, path, status, cause):
    assert (api(path).status_code, cause in api(path).json["error"]) == (status, True)


def test_the_document_is_the_one_promised(api):
    """After adding to the API, run `scripts/write_openapi.py`, and read the difference."""
    promised = Path(__file__).with_name("openapi.json")
    assert api("/openapi.json").json == json.loads(promised.read_text("utf-8"))


def test_a_players_statistics_keep_their_names(api):
    games = api("/players/1").json["games"]
    assert games["skull"]["statistics"] == {
        "sheets": 1, "challenges_won": [2, 2], "by_bid": {}, "own_skull": [0, 0],
        "trapped": [0, 0], "won_by_challenges": [1, 1], "won_by_survival": [0, 1],
    }  # fmt: skip
    assert games["skull_king"]["statistics"] == {
        "sheets": 0, "exact": [0, 0], "overbid": [0, 0], "underbid": [0, 0],
        "zeros_made": [0, 0], "best_game": None,
    }  # fmt: skip


def test_the_document_is_valid_openapi(api):
    document = api("/openapi.json").json
    assert list(OpenAPIV31SpecValidator(document).iter_errors()) == []
    named = re.findall(r"#/components/schemas/([^\"]+)", json.dumps(document))
    assert set(named) <= set(document["components"]["schemas"])


def test_other_sites_can_read_that_a_path_is_unknown(api):
    reply = api("/nothing")
    assert (reply.status_code, reply.headers["Access-Control-Allow-Origin"]) == (404, "*")
