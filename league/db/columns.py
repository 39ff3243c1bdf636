"""The base of every model, and the column types that both databases keep faithfully."""

import json
import secrets
from datetime import UTC, datetime
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar

from pydantic import TypeAdapter
from sqlalchemy import JSON, DateTime, Dialect, Enum, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, declared_attr, mapped_column
from sqlalchemy.schema import SchemaItem

from league.competition.format import Format
from league.competition.points import Scoring
from league.competition.seasons import SeasonRules


class Moment(TypeDecorator[datetime]):
    """An instant, kept in UTC because SQLite drops time zones."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Value(TypeDecorator[Any]):
    """An immutable Python value, kept as JSON."""

    impl = JSON(none_as_null=True)
    cache_ok = True

    def __init__(self, kind: type) -> None:
        super().__init__()
        self.kind = kind
        self._adapter: TypeAdapter[Any] = TypeAdapter(kind)
        self._read = lru_cache(maxsize=256)(self._adapter.validate_json)  # events share settings

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else self._adapter.dump_python(value, mode="json")

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else self._read(json.dumps(value))


def new_revision() -> str:
    """A token that caches use as a key. It is random, so that a restore cannot repeat one."""
    return secrets.token_hex(12)


def new_token() -> str:
    """The secret part of a link."""
    return secrets.token_urlsafe(12)


def _values(choices: type[StrEnum]) -> list[str]:
    return [choice.value for choice in choices]


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        datetime: Moment,
        StrEnum: Enum(StrEnum, native_enum=False, length=20, values_callable=_values),
        dict[str, Any]: JSON,
        list[Any]: JSON,
        Fraction: Value(Fraction),
        Format: Value(Format),
        Scoring: Value(Scoring),
        SeasonRules: Value(SeasonRules),
    }


class Numbered(Base):
    """A row with an id that is never given out again, which SQLite would otherwise do."""

    __abstract__ = True
    __constraints__: ClassVar[tuple[SchemaItem, ...]] = ()

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)

    @declared_attr.directive
    def __table_args__(cls) -> tuple[Any, ...]:  # noqa: N805
        return (*cls.__constraints__, {"sqlite_autoincrement": True})
