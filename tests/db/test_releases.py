"""What each release stored opens, whole, in this one."""

import json
import shutil
from contextlib import closing

import pytest
from sqlalchemy import select

from league.app import create_app
from league.db.models import Entrant, Placing, WorkingSheet
from league.installation import Installation
from league.services.club import backups
from tests.club import Club
from tests.db.keep_release import RELEASES, figures
from tests.web.conftest import Browser
from tests.web.crawling import pages

each_release = pytest.mark.parametrize(
    "release", sorted(RELEASES.iterdir()), ids=lambda path: path.name
)


def assert_same_figures(club, release):
    """A later release may add columns."""
    found = club.ask(figures)
    for name, rows in json.loads((release / "figures.json").read_text()).items():
        assert [{key: row[key] for key in rows[0]} for row in found[name]] == rows


@each_release
def test_its_database_opens(release, tmp_path):
    shutil.copy(release / "league.sqlite3", tmp_path)
    with closing(Installation(tmp_path).open_database()) as database:
        assert_same_figures(Club(database), release)
        with database.read() as session:
            arrivals = session.scalars(
                select(Entrant.arrived)
                .join(Placing, Placing.player_id == Entrant.player_id)
                .where(Entrant.event_id == 1)
            )
            # Before arrivals were kept, whoever had played was there.
            assert set(arrivals) == {release.name == "0.1.0"}
        organiser = Browser(create_app(Installation(tmp_path), database), "Olive")
        html = "".join(page for _path, page in pages(organiser, each=12))
    for kept in "Miscopied", "Smudged", "Brought the box", "hit C’s skull", "B sent this sheet":
        assert kept in html


@each_release
def test_its_backup_restores(club, release, tmp_path):
    with (
        (release / "club.backup").open("rb") as file,
        backups.opened_backup(file) as (source, _made),
    ):
        club.do(backups.restore, source, backups.BackupFolder(tmp_path))
    assert_same_figures(club, release)
    notes = club.ask(lambda session: session.scalars(select(WorkingSheet.parked_for)).all())
    assert list(filter(None, notes)) == ["Smudged"]
