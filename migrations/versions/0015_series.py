"""Venues, series and their regulars, hosts, and seasons that overlap and renew."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_IDS = sa.JSON(none_as_null=True)


def upgrade() -> None:
    _add_tables()
    # In place: a copy of a table would let SQLite give out a deleted row's id again.
    for table, column, other in (
        ("events", "venue_id", "venues"),
        ("events", "series_id", "series"),
        ("staff", "venue_id", "venues"),
    ):
        reference = f"CONSTRAINT fk_{table}_{column} REFERENCES {other} (id)"
        op.execute(f"ALTER TABLE {table} ADD COLUMN {column} INTEGER {reference}")
    op.create_index("ix_events_series_id", "events", ["series_id"])
    op.add_column("events", sa.Column("series_day", sa.Date()))
    op.add_column("events", sa.Column("edited", sa.JSON()))
    op.add_column("events", sa.Column("planned_finals", sa.String(20)))
    for column in "series_ids", "venue_ids", "put_in", "left_out", "missed":
        op.add_column("seasons", sa.Column(column, _IDS))
    op.add_column("seasons", sa.Column("reopened_at", sa.DateTime()))
    op.add_column("seasons", sa.Column("renews", sa.String(20)))
    op.add_column(
        "seasons", sa.Column("is_followed", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("seasons", sa.Column("language", sa.Text(), server_default="en", nullable=False))
    _make_venues()
    op.drop_column("events", "venue")
    _keep_friendly_games()


def _make_venues() -> None:
    """One for each place that was typed, whatever its capitals. The latest spelling is kept."""
    connection, names = op.get_bind(), dict[str, str]()
    typed = sa.text("SELECT venue FROM events WHERE venue IS NOT NULL ORDER BY id DESC")
    for place in dict.fromkeys(connection.scalars(typed)):
        if (key := place.casefold()) not in names:
            adding = "INSERT INTO venues (name, public, cards_token) VALUES (:name, false, :token)"
            connection.execute(sa.text(adding), {"name": place, "token": secrets.token_urlsafe(12)})
        placing = "UPDATE events SET venue_id = (SELECT id FROM venues WHERE name = :name) "
        found = {"name": names.setdefault(key, place), "place": place}
        connection.execute(sa.text(placing + "WHERE venue = :place"), found)


def _keep_friendly_games() -> None:
    """A season that no longer counts them keeps those that it had."""
    connection = op.get_bind()
    seasons = sa.table(
        "seasons", sa.column("id"), sa.column("rules", sa.JSON), sa.column("put_in", _IDS)
    )
    theirs = sa.text(
        "SELECT events.id FROM events JOIN seasons ON seasons.game = events.game "
        "WHERE seasons.id = :id AND kind = 'casual' AND in_season "
        "AND day BETWEEN first_day AND last_day"
    )
    for season, rules in connection.execute(sa.select(seasons.c.id, seasons.c.rules)).all():
        games = connection.scalars(theirs, {"id": season}).all()
        if games and not rules.get("casual_games"):
            connection.execute(seasons.update().where(seasons.c.id == season).values(put_in=games))


def _add_tables() -> None:
    op.create_table(
        "venues",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=True),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("tables", sa.Integer(), nullable=True),
        sa.Column("cards_token", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_venues"),
        sa.UniqueConstraint("cards_token", name="uq_venues_cards_token"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "series",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("rhythm", sa.String(20), nullable=False),
        sa.Column("starts", sa.Time(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("format", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("scoring", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("venue_id", sa.Integer(), nullable=True),
        sa.Column("welcome", sa.Text(), nullable=True),
        sa.Column("capacity", sa.Integer(), nullable=True),
        sa.Column("opens_days", sa.Integer(), nullable=False),
        sa.Column("skipped", sa.JSON(), nullable=False),
        sa.Column("earlier_days", sa.JSON(), nullable=False),
        sa.Column("stopped", sa.Boolean(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("settings_version", sa.Integer(), nullable=False),
        sa.Column("request_key", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["venue_id"], ["venues.id"], name="fk_series_venue_id"),
        sa.PrimaryKeyConstraint("id", name="pk_series"),
        sa.UniqueConstraint("request_key", name="uq_series_request_key"),
        sa.UniqueConstraint("token", name="uq_series_token"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "regulars",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("series_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_regulars_player_id"),
        sa.ForeignKeyConstraint(
            ["series_id"], ["series.id"], name="fk_regulars_series_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_regulars"),
        sa.UniqueConstraint("series_id", "player_id", name="uq_regulars_series_id_player_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_regulars_player_id", "regulars", ["player_id"])
