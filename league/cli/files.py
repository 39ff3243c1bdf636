"""`league import` and `league export`."""

import codecs
import sys
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path

import click

from league.cli.opening import opened, read_file
from league.exchange.cells.dates import AmbiguousDates, DateOrder
from league.exchange.lists.players import read_players
from league.exchange.records import Contents
from league.exchange.results import read_results
from league.exchange.writing import FileFormat, write
from league.games import DEFAULT_GAME, GAMES
from league.installation import Installation
from league.services.exports import spreadsheets
from league.services.imports.applying import apply_import
from league.services.imports.planning import Plan, plan_import
from league.services.work import Refused, Work
from league.wording import _, formats, ngettext
from league.wording.imports import describe_counts

_file = click.argument("file", type=click.Path(path_type=Path))
_dry_run = click.option(
    "--dry-run", is_flag=True, help="Show what would happen, and change nothing."
)


@click.group("import")
def import_() -> None:
    """Add players or past results from a file."""


@import_.command()
@_file
@_dry_run
def players(file: Path, dry_run: bool) -> None:
    """Add the players listed in FILE: text, CSV, xlsx or ods."""
    _import(file, read_players, dry_run)


@import_.command()
@_file
@click.option("--game", type=click.Choice(GAMES), default=DEFAULT_GAME, help="If FILE names none.")
@click.option("--dates", type=click.Choice([*map(str, DateOrder)]), help="How to read 03/04/2026.")
@_dry_run
def results(file: Path, game: str, dates: str | None, dry_run: bool) -> None:
    """Add the past games in FILE: CSV, xlsx, ods, or a BG Stats export."""

    def read(content: bytes) -> Contents:
        try:
            return read_results(content, game, DateOrder(dates) if dates else None)
        except AmbiguousDates as ambiguous:
            advice = _("Add --dates day-first or --dates month-first.")
            raise Refused(f"{ambiguous} {advice}") from ambiguous

    _import(file, read, dry_run)


@click.command()
@click.argument("what", type=click.Choice(["players", "results", "ratings"]))
@click.option(
    "--game", type=click.Choice(GAMES), help="By default all results, or the first game's ratings."
)
@click.option(
    "--format", "format_", type=click.Choice([*map(str, FileFormat)]), help="By default CSV."
)
@click.option("--output", type=click.Path(path_type=Path), help="By default standard output.")
def export(what: str, game: str | None, format_: str | None, output: Path | None) -> None:
    """Write the club's players, results or ratings."""
    suffix = output.suffix.lower()[1:] if output else ""
    chosen = FileFormat(format_ or (suffix if suffix in list(FileFormat) else FileFormat.CSV))
    if chosen is FileFormat.XLSX and not output and sys.stdout.isatty():
        raise click.UsageError(_("A workbook cannot be shown here. Add --output FILE."))
    with opened(Installation.from_environment()) as database, database.read() as session:
        if what == "players":
            table = spreadsheets.export_players(session)
        elif what == "results":
            table = spreadsheets.export_results(session, game)
        else:
            table = spreadsheets.export_ratings(session, game or DEFAULT_GAME)
        content = write(table, chosen)
        if output:
            output.write_bytes(content)
    if not output:
        click.echo(content.removeprefix(codecs.BOM_UTF8), nl=False)


def _import(file: Path, read: Callable[[bytes], Contents], dry_run: bool) -> None:
    contents = read(read_file(file))
    with opened(Installation.from_environment()) as database, database.write() as session:
        plan = plan_import(session, contents, datetime.now(UTC).astimezone().date())
        for line in _in_words(plan):
            click.echo(line)
        if dry_run or not plan.changes_something:
            click.echo(_("Nothing was changed."))
            return
        work = Work(session, None, datetime.now(UTC))
        with click.progressbar(
            length=len(plan.nights), label=_("Importing…"), file=sys.stderr
        ) as bar:
            apply_import(work, plan, file.name, lambda done, _total: bar.update(done - bar.pos))
    click.echo(_("Imported. An organiser can undo it on the site, under Manage."))


def _in_words(plan: Plan) -> Iterator[str]:
    if any(plan.additions):
        yield _("To add: %(counts)s.", counts=describe_counts(*plan.additions))
    if known := len(plan.matches.known):
        yield (
            ngettext(
                "%(num)s name matches a player of the club",
                "%(num)s names match players of the club",
                known,
            )
            + "."
        )
    for name, near in plan.matches.near.items():
        if name in plan.new_players:
            others = formats.listed(player.name for player in near)
            yield _(
                "%(name)s is new, but looks like %(others)s. They can be merged on the site.",
                name=name,
                others=others,
            )
    yield from plan.notes
    for differences, verdict in (
        (plan.corrected, _("Corrected to match the file")),
        (plan.kept, _("Differs from the file, and stays as it is")),
    ):
        for event, _night, changes, not_in_file, why in differences:
            yield f"{event.name} ({event.day}) · {verdict}. {why}".rstrip()
            yield from (f"  {change}" for change in changes)
            if not_in_file:
                yield "  " + _(
                    "Not in the file, and kept: %(things)s", things=formats.listed(not_in_file)
                )
