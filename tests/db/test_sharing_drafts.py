"""The first release kept a draft for each person. None of them is lost to the working sheet."""

import json
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

from sqlalchemy import MetaData

from league.db import Database, backup
from league.db.migrate import migrate
from league.services.lookup import load_table
from tests.club import NOW, lost, won
from tests.db.keep_release import RELEASES

PLAYED = 2  # a table whose accepted version is 2


def as_the_first_release_left_it(database):
    """But with no drafts. Answers with the schema, and the id of the table still playing."""
    migrate(database, to="0002")
    with (
        ZipFile(RELEASES / "0.1.0" / "club.backup") as archive,
        database.writer.begin() as connection,
    ):
        schema = MetaData()
        schema.reflect(connection)
        for table in backup._tables(connection):
            rows = [backup._parsed(table, line) for line in archive.open(f"{table.name}.jsonl")]
            if rows and table.name != "drafts":
                connection.execute(table.insert(), rows)
        return schema.tables, json.loads(archive.read("drafts.jsonl"))["table_id"]


def test_the_longest_current_draft_is_shared_and_the_others_are_set_aside(databases):
    def draft(number, table_id, lines, based_on=0, note=None, **who):
        content = {
            "game": "skull",
            "options": {},
            "players": [1, 2, 3],
            "lines": lines,
            "time_called": False,
        }
        at = NOW.replace(minute=number, tzinfo=None)
        row = {"id": number, "table_id": table_id, "content": content, "based_on": based_on}
        return {
            "staff_id": None,
            "player_id": None,
            "parked_for": note,
            "saved_at": at,
            **row,
            **who,
        }

    with closing(Database(databases.create())) as database:
        tables, playing = as_the_first_release_left_it(database)
        drafts = [
            draft(1, playing, [won(1), lost(2)], player_id=2),
            draft(2, playing, [won(2)], note="Smudged", staff_id=2),
            draft(3, PLAYED, [won(3), won(3)], based_on=1, staff_id=1),
        ]
        with database.writer.begin() as connection:
            connection.execute(tables["drafts"].insert(), drafts)
        before = BytesIO()
        migrate(database, before=lambda old: backup.dump(old, before, NOW))
        with database.read() as session:
            shared, played = load_table(session, playing), load_table(session, PLAYED)
            assert (shared.typed["lines"], shared.working.author.name) == ([won(1), lost(2)], "B")
            assert (shared.parked_for, shared.working.parked_by.name) == ("Smudged", "Sam")
            assert played.typed is None
            assert [
                (old.content["lines"], old.author.name)
                for old in shared.set_aside + played.set_aside
            ] == [([won(2)], "Sam"), ([won(3), won(3)], "Olive")]
    with ZipFile(before) as archive:
        assert len(archive.read("drafts.jsonl").splitlines()) == 3
