"""`league check`: judges scoresheets without a database."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from league.cli.opening import read_file
from league.exchange.sheets.files import sheets_in
from league.games import DEFAULT_GAME, GAMES, Fix, Json
from league.wording import _, formats
from league.wording.sheets import ANY_GAME, WORDS, GameWords, same_places
from skull_engine import Fault, Verdict


@dataclass(frozen=True)
class _Checked:
    words: GameWords
    verdict: Verdict[Any]
    players: list[dict[str, Any]]
    fixes: list[Fix]


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="One JSON verdict a line, for scripts.")
@click.option("--fixes", is_flag=True, help="Suggest one-line mends for impossible sheets.")
def check(file: Path, as_json: bool, fixes: bool) -> None:
    """Judge the scoresheets in FILE: .json (one), .jsonl (one a line), CSV or xlsx."""
    sheets = list(sheets_in(read_file(file)))
    if not sheets:
        raise click.ClickException(_("%(file)s holds no scoresheet.", file=file))
    refused = []
    for number, sheet in enumerate(sheets, 1):
        checked = _check(sheet, fixes)
        if fault := checked.verdict.fault:
            refused.append(
                _(
                    "Sheet %(number)s: %(verdict)s",
                    number=number,
                    verdict=checked.words.explain(fault),
                )
            )
        if as_json:
            click.echo(json.dumps(_as_json(checked, fixes)))
        else:
            verdict = "\n  ".join(_in_words(checked))
            click.echo(_("Sheet %(number)s: %(verdict)s", number=number, verdict=verdict))
    if refused:
        summary = _(
            "Sheets refused: %(count)s of %(total)s.", count=len(refused), total=len(sheets)
        )
        raise click.ClickException(f"{summary} {refused[0]}")


def _check(sheet: Json | Fault, with_fixes: bool) -> _Checked:
    if isinstance(sheet, Fault):
        return _Checked(ANY_GAME, Verdict(fault=sheet), [], [])
    key = sheet.get("game", DEFAULT_GAME)
    if not isinstance(key, str) or key not in GAMES:
        return _check(Fault("unknown_game", facts={"value": key, "known": ", ".join(GAMES)}), False)
    game = GAMES[key]
    verdict = game.judge(sheet)
    if verdict.fault:
        return _Checked(WORDS[key], verdict, [], game.fixes(sheet) if with_fixes else [])
    seats = zip(sheet["players"], verdict.standings, strict=True)
    return _Checked(
        WORDS[key], verdict, [{"name": name, **game.figures(row)} for name, row in seats], []
    )


def _as_json(checked: _Checked, with_fixes: bool) -> Json:
    verdict, fault = checked.verdict, checked.verdict.fault
    if fault is None:
        return {
            "valid": True,
            "finished": verdict.finished,
            "ending": verdict.ending,
            "players": checked.players,
        }
    fixes = [
        {"message": checked.words.describe_fix(fix), "lines": fix.lines} for fix in checked.fixes
    ]
    refusal = {
        "valid": False,
        "line": fault.line,
        "code": fault.code,
        "message": checked.words.explain(fault),
    }
    return {**refusal, "fixes": fixes} if with_fixes else refusal


def _in_words(checked: _Checked) -> Iterator[str]:
    verdict = checked.verdict
    if verdict.fault:
        yield checked.words.explain(verdict.fault)
        for number, fix in enumerate(checked.fixes, 1):
            yield _("Fix %(number)s: %(mend)s", number=number, mend=checked.words.describe_fix(fix))
        if same_places(checked.fixes):
            yield _("All of these fixes give the same places.")
        return
    firsts = [player["name"] for player in checked.players if player["place"] == 1]
    ending = (
        checked.words.describe_ending(verdict.ending, firsts)
        if verdict.ending
        else _("The game is not over")
    )
    yield _("It fits the rules. %(ending)s.", ending=ending)
    for player in sorted(checked.players, key=lambda player: player["place"]):
        figures = checked.words.describe_figures(player)
        yield f"{formats.ordinal(player['place']):>4}  {player['name']} ({figures})"
