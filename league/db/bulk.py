"""Inserts rows by the thousand, without making an object of each."""

from typing import Any

from sqlalchemy import insert
from sqlalchemy.orm import Session

from league.db.columns import Base, Numbered


def insert_rows(session: Session, model: type[Base], rows: list[dict[str, Any]]) -> None:
    if rows:
        session.connection().execute(insert(model), rows)


def insert_for_ids(
    session: Session, model: type[Numbered], rows: list[dict[str, Any]]
) -> list[int]:
    """The ids are in the order of the rows."""
    with_ids = insert(model).returning(model.id, sort_by_parameter_order=True)
    return list(session.connection().scalars(with_ids, rows)) if rows else []
