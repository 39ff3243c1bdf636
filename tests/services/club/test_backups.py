import json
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
from league.services.club.backups import Occasion, Shelf
from league.services.club.settings import the_club
from league.services.room import phones
from league.services.work import Refused
from tests.club import NOW, PASSWORD, Club, won
from tests.workbooks import zipped

RENEWED = {"session_token", "room_token", "revision", "epoch"}


def backup_of(database):
    file = BytesIO()
    with database.read() as session:
        dump(session.connection(), file, NOW)
    return file.getvalue()


def restore(club, content, folder):
    with backups.opened_backup(BytesIO(content)) as (source, _made_at):
        club.do(backups.restore, source, Shelf(folder))


def data(club):
    def rows(session, table):
        columns = [column for column in table.columns if column.name not in RENEWED]
        return session.execute(
            table.select().with_only_columns(*columns).order_by(*table.primary_key)
        ).all()

    tables = [t for t in Base.metadata.sorted_tables if t.name not in ("audit_entries", "phones")]
    return club.ask(lambda session: {table.name: rows(session, table) for table in tables})


@pytest.fixture
def night(club):
    club.season()
    club.imports("Name,2025-01-01\nA,2.5")
    night = club.night("ABC")
    night.seat()
    night.hand_in([won(1), won(1)])
    club.do(phones.claim_name, night.event.room_token, "device", "A", seed=1)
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
    assert (club.ask(phones.games_behind, room), night.event.phones) == ([], [])
    restore(club, Shelf(tmp_path).saved()[0].path.read_bytes(), tmp_path)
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
    (saved,) = installation.shelf.saved()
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
    assert (data(club), Shelf(tmp_path).saved()) == (before, [])


def test_only_the_newest_few_of_each_kind_are_kept(club, tmp_path):
    shelf = Shelf(tmp_path)
    with club.database.read() as session:
        shelf.add(session.connection(), Occasion.BEFORE_UPGRADE, NOW)
        for day in range(1, 8):
            shelf.add(session.connection(), Occasion.AFTER_EVENT, NOW + timedelta(day))
    assert [(each.at - NOW).days for each in shelf.saved()] == [7, 6, 5, 4, 3, 0]
