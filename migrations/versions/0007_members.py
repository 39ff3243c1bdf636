"""Names that hold between nights, sign-ups, members' own games, and the club's logo."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_OPTIONAL: dict[str, dict[str, Any]] = {
    "club": {"logo": sa.Text, "logo_digest": sa.Text},
    "events": {
        "venue": sa.Text,
        "welcome": sa.Text,
        "capacity": sa.Integer,
        "closes_at": sa.DateTime,
        "invitation_token": sa.Text,
    },
}
# A phone that has been two players, or a name that has been on two phones, keeps only the last.
_LATEST_PHONES = """
    INSERT INTO members (device, player_id)
    SELECT device, player_id FROM phones
    WHERE id IN (SELECT MAX(id) FROM phones WHERE player_id IS NOT NULL GROUP BY device)
    AND id IN (SELECT MAX(id) FROM phones WHERE player_id IS NOT NULL GROUP BY player_id)
"""


def upgrade() -> None:
    for table, columns in _OPTIONAL.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind, nullable=True))
    for table, flag, default in (
        ("club", "play_now", sa.true()),
        ("events", "casual", sa.false()),
        ("players", "guest", sa.false()),
    ):
        op.add_column(table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=default))
    op.add_column("club", sa.Column("members_token", sa.Text(), nullable=False, server_default=""))
    op.create_index("ix_events_invitation_token", "events", ["invitation_token"])
    op.create_table(
        "members",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("device", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("new_name", sa.Text(), nullable=True),
        sa.Column("site", sa.Text(), nullable=True),
        sa.Column("code", sa.Text(), nullable=True),
        sa.Column("code_until", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_members_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_members"),
        sa.UniqueConstraint("device", name="uq_members_device"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_members_player_id", "members", ["player_id"])
    op.create_table(
        "sign_ups",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("member_id", sa.Integer(), nullable=True),
        sa.Column("made_by", sa.Integer(), nullable=True),
        sa.Column("has_place", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["event_id"], ["events.id"], name="fk_sign_ups_event_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name="fk_sign_ups_member_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_sign_ups_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_sign_ups"),
        sa.UniqueConstraint("event_id", "player_id", name="uq_sign_ups_event_id_player_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_sign_ups_player_id", "sign_ups", ["player_id"])
    op.execute(_LATEST_PHONES)
    _draw_tokens(op.get_bind())


def _draw_tokens(connection: sa.Connection) -> None:
    for_club = sa.text("UPDATE club SET members_token = :token")
    connection.execute(for_club, {"token": secrets.token_urlsafe(12)})
    for_event = sa.text("UPDATE events SET invitation_token = :token WHERE id = :id")
    for event in connection.scalars(sa.text("SELECT id FROM events")).all():
        connection.execute(for_event, {"token": secrets.token_urlsafe(12), "id": event})
