"""One row for each browser, with its secret hashed; objections; and what is shown in public."""

import hashlib
import secrets
from typing import Any
from urllib.parse import urlsplit

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_SWITCHES = (("club", "findable"), ("players", "initial_only"))
_AT_A_NIGHT = """
SELECT device, player_id, new_name, event_id, found_as FROM phones
JOIN events ON events.id = phones.event_id
WHERE finished_at IS NULL AND NOT casual ORDER BY phones.id
"""


def upgrade() -> None:
    for table, name in _SWITCHES:
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("players", sa.Column("link_key", sa.Text(), nullable=False, server_default=""))
    connection = op.get_bind()
    if players := connection.scalars(sa.text("SELECT id FROM players")).all():
        keys = [{"id": player, "key": secrets.token_urlsafe(12)} for player in players]
        connection.execute(sa.text("UPDATE players SET link_key = :key WHERE id = :id"), keys)
    _create_objections()
    moved = _move_browsers(connection, *_create_devices())
    op.add_column("sign_ups", sa.Column("device_id", sa.Integer(), nullable=True))
    for member, device in moved.items():
        repoint = sa.text("UPDATE sign_ups SET device_id = :device WHERE member_id = :member")
        connection.execute(repoint, {"device": device, "member": member})
    with op.batch_alter_table("sign_ups", table_kwargs={"sqlite_autoincrement": True}) as sign_ups:
        sign_ups.drop_constraint("fk_sign_ups_member_id", type_="foreignkey")
        sign_ups.drop_column("member_id")
        sign_ups.drop_column("made_by")
        sign_ups.create_foreign_key(
            "fk_sign_ups_device_id", "devices", ["device_id"], ["id"], ondelete="CASCADE"
        )
    op.drop_table("phones")
    op.drop_table("members")


def _move_browsers(connection: sa.Connection, devices: sa.Table, past: sa.Table) -> dict[int, int]:
    """Answers with each member's id as a device."""
    rows: dict[str, dict[str, Any]] = {}
    members = connection.execute(sa.text("SELECT * FROM members ORDER BY id")).all()
    for member in members:
        rows[member.device] = {
            "player_id": member.player_id,
            "holds": member.player_id is not None,
            "new_name": member.new_name,
            "site": urlsplit(member.site or "").hostname,
        }
    for phone in connection.execute(sa.text(_AT_A_NIGHT)).all():
        its_name = {"player_id": phone.player_id, "new_name": phone.new_name}
        row = rows.setdefault(phone.device, its_name | {"holds": False})
        if its_name.items() <= row.items():
            row |= {"event_id": phone.event_id, "found_as": phone.found_as}
    had = {(token, row["player_id"]) for token, row in rows.items()}
    had.update(map(tuple, connection.execute(sa.text("SELECT device, player_id FROM phones"))))
    ids = {}
    for token, row in rows.items():
        row |= {"token_hash": hashlib.sha256(token.encode()).hexdigest(), "has_news": False}
        ids[token] = connection.execute(devices.insert().returning(devices.c.id), row).scalar_one()
    for token, player in had:
        if player and token in ids:
            connection.execute(past.insert(), {"device_id": ids[token], "player_id": player})
    return {member.id: ids[member.device] for member in members}


def _create_devices() -> tuple[sa.Table, sa.Table]:
    devices = _create(
        "devices",
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text()),
        sa.Column("site", sa.Text()),
        sa.Column("player_id", sa.Integer(), _key("devices", "player_id", "players")),
        sa.Column("holds", sa.Boolean(), nullable=False),
        sa.Column("way", sa.String(20)),
        sa.Column("since", sa.DateTime()),
        sa.Column("has_news", sa.Boolean(), nullable=False),
        sa.Column("wanted_id", sa.Integer(), _key("devices", "wanted_id", "players")),
        sa.Column("new_name", sa.Text()),
        sa.Column("event_id", sa.Integer(), _key("devices", "event_id", "events", "SET NULL")),
        sa.Column("found_as", sa.String(20)),
        sa.Column("code_hash", sa.Text()),
        sa.Column("code_until", sa.DateTime()),
        sa.UniqueConstraint("token_hash", name="uq_devices_token_hash"),
        indexed=("player_id", "event_id"),
    )
    past_names = _create(
        "past_names",
        _required("past_names", "device_id", "devices", "CASCADE"),
        _required("past_names", "player_id", "players"),
        indexed=("device_id", "player_id"),
    )
    return devices, past_names


def _create_objections() -> None:
    _create(
        "objections",
        _required("objections", "table_id", "tables", "CASCADE"),
        _required("objections", "player_id", "players"),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("overruled", sa.Boolean(), nullable=False),
        indexed=("table_id",),
    )


def _create(name: str, *parts: sa.schema.SchemaItem, indexed: tuple[str, ...]) -> sa.Table:
    table = op.create_table(
        name,
        sa.Column("id", sa.Integer(), nullable=False),
        *parts,
        sa.PrimaryKeyConstraint("id", name=f"pk_{name}"),
        sqlite_autoincrement=True,
    )
    for column in indexed:
        op.create_index(f"ix_{name}_{column}", name, [column])
    return table


def _required(table: str, column: str, to: str, ondelete: str | None = None) -> sa.Column[int]:
    return sa.Column(column, sa.Integer(), _key(table, column, to, ondelete), nullable=False)


def _key(table: str, column: str, to: str, ondelete: str | None = None) -> sa.ForeignKey:
    return sa.ForeignKey(f"{to}.id", name=f"fk_{table}_{column}", ondelete=ondelete)
