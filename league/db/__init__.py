"""The club's database: its tables, its connections and its migrations."""

from league.db.database import Database

__all__ = ["Database"]
