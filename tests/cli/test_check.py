import json

import pytest
from click.testing import CliRunner

from league.cli import main
from skull_engine.skull import write_sheet
from tests.skull_games import sheet

WON = write_sheet(sheet("C2+ B3-C C2+", players=3))
IMPOSSIBLE = write_sheet(sheet("A- A- A- A+ B-A C+ C+", players=3))


@pytest.fixture
def check(tmp_path):
    def run(content, *flags):
        path = tmp_path / "sheets.jsonl"
        path.write_bytes(
            content if isinstance(content, bytes) else "\n".join(map(json.dumps, content)).encode()
        )
        environment = {"LANGUAGE": "en", "LEAGUE_DATA": str(tmp_path / "data")}
        result = CliRunner().invoke(
            main, ["check", str(path), *flags], env=environment, catch_exceptions=False
        )
        assert not (tmp_path / "data").exists()
        return result

    return run


def verdicts(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_one_verdict_a_line_and_status_1_if_any_is_invalid(check):
    result = check([WON, IMPOSSIBLE], "--json")
    assert verdicts(result) == [
        {
            "valid": True,
            "finished": True,
            "ending": "two_wins",
            "players": [
                {"name": "Ana", "place": 2, "wins": 0, "discs": 4},
                {"name": "Ben", "place": 2, "wins": 0, "discs": 3},
                {"name": "Chloé", "place": 1, "wins": 2, "discs": 4},
            ],
        },
        {
            "valid": False,
            "line": 5,
            "code": "no_skull",
            "message": "Ana won in challenge 4 with a single disc, so it is a flower. "
            "Ben cannot have hit Ana’s skull in challenge 5.",
        },
    ]
    assert (result.exit_code, "1 of 2" in result.stderr) == (1, True)


def test_each_fix_is_a_whole_valid_sheet(check):
    (verdict,) = verdicts(check([IMPOSSIBLE], "--json", "--fixes"))
    assert len(verdict["fixes"]) == 5
    assert check([IMPOSSIBLE | {"lines": fix["lines"]} for fix in verdict["fixes"]]).exit_code == 0


def test_people_get_the_verdict_in_words(check):
    assert check([WON]).stdout.splitlines()[:2] == [
        "Sheet 1: It fits the rules. Chloé wins with a second won challenge.",
        "   1st  Chloé (2 won challenges, 4 discs)",
    ]
    words = check([write_sheet(sheet("A2+ B17-B A2+"))], "--fixes").stdout
    assert "Fix 1: In challenge 2, the bid was 16, not 17." in words
    assert "All of these fixes give the same places." in words


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("content", [WON, [WON]], ids=["one sheet", "a list"])
def test_files_are_read_as_people_save_them(check, content, encoding):
    text = json.dumps(content, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert verdicts(check(text.encode(encoding), "--json")) == verdicts(check([WON], "--json"))


def test_names_and_numbers_are_read_as_people_type_them(check):
    typed = [line | {"challenger": " CHLOE", "bid": "2"} for line in WON["lines"][::2]]
    (verdict,) = verdicts(check([WON | {"lines": typed}], "--json"))
    assert verdict["players"][2] == {"name": "Chloé", "place": 1, "wins": 2, "discs": 4}


def test_a_broken_line_does_not_hide_the_sheets_after_it(check):
    found = verdicts(
        check(b'{"game": "chess"}\n{"game": \n\n' + json.dumps(WON).encode(), "--json")
    )
    assert [verdict.get("code") for verdict in found] == ["unknown_game", "not_json", None]
    assert "line 2, column 10" in found[1]["message"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "holds no scoresheet"), (b"3", "not a scoresheet"), (b"[" * 10**5, "not valid JSON")],
    ids=["empty", "a number", "endless brackets"],
)
def test_what_is_no_sheet_is_refused_in_plain_words(check, content, cause):
    result = check(content)
    assert (result.exit_code, cause in result.stderr) == (1, True)
