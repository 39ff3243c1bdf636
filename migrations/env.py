"""Runs migrations on the connection that `league.db.migrate` hands over."""

from typing import Literal

from alembic import context
from sqlalchemy import Enum, TypeDecorator

import league.db.models  # noqa: F401 (fills the metadata)
from league.db.columns import Base


def plain_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """A migration must not depend on today's code, so it names the underlying types."""
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl_instance!r}"
    if kind == "type" and isinstance(item, Enum):
        return f"sa.String({item.length})"
    return False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
    render_item=plain_type,
)
with context.begin_transaction():
    context.run_migrations()
