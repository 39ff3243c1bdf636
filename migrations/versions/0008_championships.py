"""Timetables, finales filled from heats, teams and categories, and a mark of each restore."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_OPTIONAL: dict[str, dict[str, Any]] = {
    "club": {"epoch": sa.Text},
    "events": {"timetable": sa.JSON},
    "entrants": {
        "team": sa.Text,
        "categories": sa.Text,
        "labelled_by": sa.Integer,
        "feed_id": sa.Integer,
    },
    "sign_ups": {"team": sa.Text},
}


def _goes_with(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, ondelete="CASCADE")


def upgrade() -> None:
    for table, columns in _OPTIONAL.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind, nullable=True))
    op.create_table(
        "feeds",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("heat_id", sa.Integer(), nullable=True),
        sa.Column("season_id", sa.Integer(), nullable=True),
        sa.Column("places", sa.Integer(), nullable=False),
        _goes_with("feeds", "event_id", "events"),
        _goes_with("feeds", "heat_id", "events"),
        _goes_with("feeds", "season_id", "seasons"),
        sa.PrimaryKeyConstraint("id", name="pk_feeds"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_feeds_event_id", "feeds", ["event_id"])
    op.create_index("ix_feeds_heat_id", "feeds", ["heat_id"])
    op.create_table(
        "declines",
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        _goes_with("declines", "event_id", "events"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_declines_player_id"),
        sa.PrimaryKeyConstraint("event_id", "player_id", name="pk_declines"),
    )
