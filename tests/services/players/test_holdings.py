"""A new table or column must say what merging and erasing do with it."""

from sqlalchemy import JSON, Column, ForeignKey, Integer, MetaData, Table, Text

from league.db.columns import Base
from league.services.players.holdings import HOLDINGS
from league.wording.names import PLACES_OF_TEXTS


def undeclared(tables):
    declared = {
        holding.model.__tablename__: {
            field.partition(".")[0]
            for field in (*holding.player_ids, *holding.typed_text, *holding.left_alone)
        }
        for holding in HOLDINGS
    }
    found = []
    for table in tables:
        refers = any(key.target_fullname == "players.id" for key in table.foreign_keys)
        found += [table.name] * (refers and table.name not in declared)
        free = {column.name for column in table.columns if isinstance(column.type, Text | JSON)}
        found += [f"{table.name}.{name}" for name in free ^ declared.get(table.name, set())]
    return found


def test_every_table_declares_what_it_holds_about_players():
    assert undeclared(Base.metadata.sorted_tables) == []


def test_a_table_that_has_declared_nothing_is_noticed():
    votes = Table(
        "votes", MetaData(), Column("by", Integer, ForeignKey("players.id")), Column("why", Text)
    )
    assert undeclared([votes]) == ["votes", "votes.why"]


def test_erasing_can_say_where_each_text_is():
    assert {each.model.__tablename__ for each in HOLDINGS if each.typed_text} == set(
        PLACES_OF_TEXTS
    )
