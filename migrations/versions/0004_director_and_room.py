"""The director's state, arrivals, shared rooms, calls for staff, and sign-outs."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_FLAGS = {
    "entrants": ("arrived", "elsewhere"),
    "events": ("paused", "last_games"),
    "seats": ("played",),
    "tables": ("reseated",),
}
_OPTIONAL: dict[str, dict[str, Any]] = {
    "events": {"room_key": sa.Text, "notice": sa.Text, "next_step_at": sa.DateTime},
    "phones": {"found_as": sa.String(20)},
    "rounds": {"drawn_from": sa.Text, "earlier_seats": sa.JSON},
    "tables": {"called_at": sa.DateTime},
}
_HAS_A_PHONE_OR_A_RESULT = """
    (event_id, player_id) IN (
        SELECT event_id, player_id FROM phones WHERE player_id IS NOT NULL
        UNION
        SELECT rounds.event_id, placings.player_id FROM placings
        JOIN sheets ON sheets.id = placings.sheet_id
        JOIN tables ON tables.id = sheets.table_id
        JOIN rounds ON rounds.id = tables.round_id
    )
"""


def upgrade() -> None:
    for table, flags in _FLAGS.items():
        for flag in flags:
            op.add_column(
                table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
            )
    for table, columns in _OPTIONAL.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind, nullable=True))
    op.create_index("ix_events_room_key", "events", ["room_key"])
    op.create_table(
        "sign_outs",
        sa.Column("visit", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("visit", name="pk_sign_outs"),
    )
    op.execute(f"UPDATE entrants SET arrived = TRUE WHERE {_HAS_A_PHONE_OR_A_RESULT}")
