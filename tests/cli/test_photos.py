import json

from click.testing import CliRunner

from league.cli import main
from league.photos.label import Label
from tests.club import won
from tests.photos.making import Paper, jpeg


def test_read_answers_for_each_photo_in_order(tmp_path):
    paper = Paper(Label("skull", 3, flags=1)).fill([won(2)]).strike(1).fill([won(1), won(1)], 2)
    (photo := tmp_path / "a.jpg").write_bytes(
        jpeg(paper.mark(3, "bid", 1).mark(3, "bid", 5).photo())
    )
    run = CliRunner().invoke(main, ["read", str(tmp_path / "none.jpg"), str(photo), "--json"])
    missing, found = map(json.loads, run.stdout.splitlines())
    assert (run.exit_code, "cannot be read" in missing["error"]) == (1, True)
    assert (found["sheet"]["players"], found["sheet"]["options"]) == (
        ["1", "2", "3"],
        {"last_chance": True},
    )
    assert found["sheet"]["lines"][0] == {"challenger": "1", "result": "won"}
    assert found["doubts"] == [{"line": 2, "field": "bid"}]
    assert "Unclear: Row 3: Bid" in CliRunner().invoke(main, ["read", str(photo)]).stdout


def test_paper_is_one_file_that_needs_nothing_else(tmp_path):
    path = tmp_path / "sheet.html"
    CliRunner().invoke(main, ["paper", "--players", "6", "--last-chance", "--output", str(path)])
    html = path.read_text("utf-8")
    assert (html.count("data-box="), "Last Chance" in html) == (28 * 24 + 1, True)
    assert not any(word in html for word in ("href=", "src=", "url("))
