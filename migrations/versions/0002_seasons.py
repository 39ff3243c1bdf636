"""Seasons, events that stay out of them or of the ratings, and nights known only by totals."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "seasons",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("rules", sa.JSON(), nullable=False),
        sa.Column("starts", sa.Time(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("format", sa.JSON(), nullable=False),
        sa.Column("scoring", sa.JSON(), nullable=False),
        sa.Column("settings_version", sa.Integer(), nullable=False),
        sa.Column("closed_at", sa.DateTime(), nullable=True),
        sa.Column("request_key", sa.Text(), nullable=False),
        sa.Column(
            "import_id", sa.Integer(), sa.ForeignKey("imports.id", name="fk_seasons_import_id")
        ),
        sa.CheckConstraint("first_day <= last_day", name=op.f("ck_seasons_in_order")),
        sa.PrimaryKeyConstraint("id", name="pk_seasons"),
        sa.UniqueConstraint("request_key", name="uq_seasons_request_key"),
        sqlite_autoincrement=True,
    )
    for name, default in ("rated", sa.true()), ("in_season", sa.true()), ("lone", sa.false()):
        op.add_column(
            "events", sa.Column(name, sa.Boolean(), nullable=False, server_default=default)
        )
    op.add_column("entrants", sa.Column("given_points", sa.JSON(), nullable=True))
