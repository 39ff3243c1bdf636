"""Drafts a migration from the models: `python scripts/new_migration.py "What it adds"`."""

import sys
import tempfile

from alembic import command
from alembic.script import ScriptDirectory

from league.db import Database
from league.db.migrate import alembic_config, migrate


def main(message: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        database = Database(f"sqlite:///{folder}/scratch.sqlite3")
        migrate(database)
        with database.writer.begin() as connection:
            config = alembic_config(connection)
            number = len(list(ScriptDirectory.from_config(config).walk_revisions())) + 1
            command.revision(config, message, autogenerate=True, rev_id=f"{number:04}")
        database.close()


if __name__ == "__main__":
    main(sys.argv[1])
