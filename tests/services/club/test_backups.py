import json
import sys
from contextlib import closing
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from sqlalchemy import text

from league.db import Database
from league.db.backup import dump
from league.db.columns import Base
from league.db.migrate import migrate
from league.installation import Installation
from league.services.club import accounts, backups
from league.services.club.backups import BackupFolder, Occasion
from league.services.desk.directing import keep_time
from league.services.events.checking_in import games_behind
from league.services.lookup import the_club
from league.services.work import Refused, Work
from tests.club import NOW, PASSWORD, Club, won
from tests.workbooks import zipped

RENEWED = {
    "session_token",
    "room_token",
    "revision",
    "epoch",
    "members_token",
    "invitation_token",
    "link_key",
}


def backup_of(database):
    file = BytesIO()
    with database.read() as session:
        dump(session.connection(), file, NOW)
    return file.getvalue()


def restore(club, content, folder):
    with backups.opened_backup(BytesIO(content)) as (source, _made_at):
        club.do(backups.restore, source, BackupFolder(folder))


def data(club):
    def rows(session, table):
        columns = [column for column in table.columns if column.name not in RENEWED]
        return session.execute(
            table.select().with_only_columns(*columns).order_by(*table.primary_key)
        ).all()

    outlasting = "audit_entries", "said"  # so that a restore says nothing twice
    tables = [t for t in Base.metadata.sorted_tables if t.name not in outlasting]
    return club.ask(lambda session: {table.name: rows(session, table) for table in tables})


@pytest.fixture
def night(club):
    club.season()
    club.imports("Name,2025-01-01\nA,2.5")
    night = club.night("ABC")
    night.seat()
    night.hand_in([won(1), won(1)])
    night.scan("A")
    return night


def test_a_backup_goes_to_sqlite_and_back_whole(club, night, tmp_path):
    before, ratings = data(club), club.ratings()
    with closing(Installation(tmp_path).open_database()) as database:
        restore(Club(database), backup_of(club.database), tmp_path)
        travelled = backup_of(database)
    club.played("XYZ")
    restore(club, travelled, tmp_path)
    assert (data(club), club.ratings()) == (before, ratings)
    assert club.played("PQR").id > night.id + 1  # ids go on from where they were


def test_restoring_ends_sessions_and_room_links_and_can_itself_be_restored_from(
    club, night, tmp_path
):
    session_token, room = (
        club.ask(accounts.sign_in, "Olive", PASSWORD).session_token,
        night.event.room_token,
    )
    saved = backup_of(club.database)
    club.played("XYZ")
    restore(club, saved, tmp_path)
    assert club.ask(accounts.staff_in_session, session_token) is None
    assert club.ask(games_behind, room) == []
    restore(club, BackupFolder(tmp_path).saved()[0].path.read_bytes(), tmp_path)
    assert "X" in club.ratings()


def test_a_backup_is_one_snapshot_while_others_write(club, night):
    file = BytesIO()
    with club.database.read() as session:
        the_club(session)
        club.played("XYZ")
        dump(session.connection(), file, NOW)
    with backups.opened_backup(file) as (source, _made_at):
        assert Club(source).ask(backups.holdings) == ("The Club", 3, 2, 1)


def test_an_older_database_is_backed_up_before_its_upgrade_and_that_backup_restores(
    club, databases, tmp_path
):
    url = databases.create()
    with closing(Database(url)) as old:
        migrate(old, to="0001")
        with old.writer.begin() as connection:
            connection.execute(text("INSERT INTO club VALUES (1, 'Old club', 'UTC', NULL, 'r')"))
    installation = Installation(tmp_path, url.render_as_string())
    for _twice in range(2):
        installation.open_database().close()
    (saved,) = installation.backup_folder.saved()
    assert (
        json.loads(ZipFile(BytesIO(saved.path.read_bytes())).read("manifest.json"))["revision"]
        == "0001"
    )
    restore(club, saved.path.read_bytes(), tmp_path)
    assert club.ask(the_club).name == "Old club"


def test_a_damaged_or_newer_backup_is_refused_with_nothing_touched(club, night, tmp_path):
    good, before = backup_of(club.database), data(club)
    parts = {name: ZipFile(BytesIO(good)).read(name) for name in ZipFile(BytesIO(good)).namelist()}

    inside = ZipFile(BytesIO(good)).getinfo("events.jsonl").header_offset + 80

    def edited(name, old, new):
        assert old in parts[name]
        return zipped(parts | {name: parts[name].replace(old, new)})

    for content, cause in [
        (b"", "damaged"),
        (good[:-100], "damaged"),
        (good[:inside] + bytes(8) + good[inside + 8 :], "damaged"),
        (zipped(parts | {"placings.jsonl": b""}), "damaged"),
        (edited("seats.jsonl", b'"player_id": 1', b'"player_id": 99'), "damaged"),
        (edited("rounds.jsonl", b"published", b"garbled"), "damaged"),
        (edited("manifest.json", b'"revision": "0', b'"revision": "9'), "newer"),
    ]:
        with pytest.raises(Refused, match=cause):
            restore(club, content, tmp_path)
    assert (data(club), BackupFolder(tmp_path).saved()) == (before, [])


def back_up(club, folder, days, occasion=Occasion.AFTER_EVENT):
    """After a change, on each of those days from now. Answers with the days of those kept."""
    backup_folder = BackupFolder(folder)
    for day in days:
        with club.database.write() as session:
            Work(session, None, NOW).record("club_changed")
            backup_folder.add(session.connection(), occasion, NOW + timedelta(day))
    return [(each.at - NOW).days for each in backup_folder.saved() if each.occasion is occasion]


def test_the_latest_are_kept_with_one_of_each_of_six_months(club, tmp_path):
    back_up(club, tmp_path, [0], Occasion.BEFORE_UPGRADE)
    # Saturdays from 14 March to 10 October. The last of May is day 77, and of August day 168.
    assert back_up(club, tmp_path, range(0, 211, 7)) == [210, 203, 196, 189, 182, 168, 133, 105, 77]
    assert back_up(club, tmp_path, [], Occasion.BEFORE_UPGRADE) == [0]


def test_many_in_one_evening_push_out_no_other_day(club, tmp_path):
    assert back_up(club, tmp_path, [0, 7, 14] + [21] * 12) == [21] * 6 + [14, 7, 0]


def test_with_the_clock_set_back_the_last_one_made_is_still_the_latest(club, tmp_path):
    back_up(club, tmp_path, range(0, 35, 7))
    assert back_up(club, tmp_path, [-4000]) == [-4000, 28, 21, 14, 7]


def test_an_equal_backup_is_made_only_if_the_last_is_damaged(club, tmp_path):
    backup_folder = BackupFolder(tmp_path)
    with club.database.read() as session:
        for _twice in range(2):
            backup_folder.add(session.connection(), Occasion.AFTER_EVENT, NOW)
        (only,) = backup_folder.saved()
        only.path.write_bytes(only.path.read_bytes()[:-100])
        backup_folder.add(session.connection(), Occasion.AFTER_EVENT, NOW)
    assert len(backup_folder.saved()) == 2


def test_the_last_releases_automatic_backups_are_listed_as_the_oldest(club, tmp_path):
    (tmp_path / "20260324T200000000000Z-after-event.backup").write_bytes(backup_of(club.database))
    assert back_up(club, tmp_path, [1]) == [1, 10]


def test_a_night_backed_up_in_its_break_is_restored_paused(club, tmp_path):
    night = club.night("ABC", runs_itself=True)
    night.play("ABC")
    night.do(keep_time, seed=1)
    assert night.event.next_step_at
    restore(club, backup_of(club.database), tmp_path)
    for days in 1, 2:
        night.do(keep_time, seed=1, at=NOW + timedelta(days))
    assert (night.event.paused, len(night.event.rounds)) == (True, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes.")
def test_only_its_owner_can_read_the_database_in_a_folder_that_was_there(tmp_path):
    def modes():
        with closing(Installation(tmp_path).open_database()):
            return [file.stat().st_mode & 0o777 for file in tmp_path.glob("league.sqlite3*")]

    tmp_path.chmod(0o755)
    assert modes() == [0o600] * 3
    (tmp_path / "league.sqlite3").chmod(0o644)
    assert modes() == [0o600] * 3
