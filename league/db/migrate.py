"""Brings a database up to this release's schema."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from league.db.database import Database
from league.folders import bundled


class NewerDatabase(Exception):
    """The database was made by a later release, whose schema this one does not know."""


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
    return config


def migrate(database: Database) -> None:
    """Runs in one writing transaction, so it is all or nothing, and one process at a time."""
    with database.writer.connect() as connection:
        if database.is_sqlite:
            # Altering a table copies and drops it, which would cascade to its children.
            connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
        try:
            with connection.begin():
                _upgrade(connection)
                if database.is_sqlite:
                    _check_foreign_keys(connection)
        finally:
            connection.invalidate()  # never hand this connection back to the pool


def _upgrade(connection: Connection) -> None:
    config = alembic_config(connection)
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise NewerDatabase(current)
    command.upgrade(config, "head")


def _check_foreign_keys(connection: Connection) -> None:
    if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").all():
        raise RuntimeError(f"A migration left rows without their parents: {broken[:5]}")
