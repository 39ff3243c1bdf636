"""One working sheet a table in place of each person's draft; results reported without a sheet."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table, flag in (
        ("tables", "featured"),
        ("rounds", "was_taken_back"),
        ("submissions", "turned_down"),
    ):
        op.add_column(
            table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("submissions", sa.Column("reported", sa.JSON(), nullable=True))
    _share_the_drafts(_create_working_sheets(), _create_set_aside())
    op.drop_table("drafts")


def _create_working_sheets() -> sa.Table:
    return op.create_table(
        "working_sheets",
        sa.Column("table_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("content", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("staff_id", sa.Integer(), nullable=True),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("saved_at", sa.DateTime(), nullable=False),
        sa.Column("parked_for", sa.Text(), nullable=True),
        sa.Column("parked_by_id", sa.Integer(), nullable=True),
        *_keys("working_sheets"),
        sa.ForeignKeyConstraint(
            ["parked_by_id"], ["staff.id"], name="fk_working_sheets_parked_by_id"
        ),
        sa.PrimaryKeyConstraint("table_id", name="pk_working_sheets"),
    )


def _create_set_aside() -> sa.Table:
    table = op.create_table(
        "set_aside",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("table_id", sa.Integer(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        sa.Column("why", sa.String(20), nullable=False),
        sa.Column("replaced_by", sa.Integer(), nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.Column("staff_id", sa.Integer(), nullable=True),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("typed_at", sa.DateTime(), nullable=False),
        *_keys("set_aside"),
        sa.PrimaryKeyConstraint("id", name="pk_set_aside"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_set_aside_table_id", "set_aside", ["table_id"])
    return table


def _keys(table: str) -> list[sa.ForeignKeyConstraint]:
    return [
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name=f"fk_{table}_table_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["staff_id"], ["staff.id"], name=f"fk_{table}_staff_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=f"fk_{table}_player_id"),
    ]


def _share_the_drafts(working_sheets: sa.Table, set_aside: sa.Table) -> None:
    """The longest draft that is up to date becomes the working sheet. The rest are set aside."""
    accepted = {
        sheet["table_id"]: sheet
        for sheet in _rows(
            "SELECT table_id, version, content FROM sheets "
            "WHERE accepted AND table_id IN (SELECT table_id FROM drafts)"
        )
    }
    # Sending a sheet used to remove its draft, so one that still waits stands in for it.
    sent = _rows(
        "SELECT table_id, NULL AS staff_id, player_id, content, based_on, NULL AS parked_for, "
        "sent_at AS saved_at FROM submissions WHERE NOT settled "
        "AND table_id NOT IN (SELECT table_id FROM sheets WHERE accepted) ORDER BY id"
    )
    by_table = defaultdict(list)
    for draft in _rows("SELECT * FROM drafts ORDER BY saved_at"):
        by_table[draft["table_id"]].append(draft)
    for submission in sent:
        by_table.setdefault(submission["table_id"], [submission])

    for table_id, drafts in by_table.items():
        result = accepted.get(table_id)
        current = [
            draft
            for draft in reversed(drafts)
            if draft["based_on"] == (result["version"] if result else 0)
            and (draft["content"] != result["content"] if result else draft["content"]["lines"])
        ]
        live = max(current, key=lambda draft: len(draft["content"]["lines"]), default=None)
        parked = next((draft for draft in reversed(drafts) if draft["parked_for"]), None)
        sheet = {name: (live or drafts[-1])[name] for name in (*_WHOSE, "saved_at")} | {
            "version": 1,
            "content": live and live["content"],
            "parked_for": parked and parked["parked_for"],
            "parked_by_id": parked and parked["staff_id"],
        }
        op.bulk_insert(working_sheets, [sheet])
        others = [d for d in drafts if d is not live or (d["parked_for"] and d is not parked)]
        op.bulk_insert(set_aside, list(map(_set_aside, others)))


_WHOSE = "table_id", "staff_id", "player_id"


def _set_aside(draft: sa.RowMapping) -> dict[str, Any]:
    kept = {name: draft[name] for name in (*_WHOSE, "content")}
    return kept | {"why": "clashed", "note": draft["parked_for"], "typed_at": draft["saved_at"]}


def _rows(query: str) -> list[sa.RowMapping]:
    typed = sa.text(query).columns(content=sa.JSON(), saved_at=sa.DateTime())
    return list(op.get_bind().execute(typed).mappings())
