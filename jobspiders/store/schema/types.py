"""The metadata that every table belongs to, and the column types that are the same in every database."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import msgspec
import sqlalchemy
from sqlalchemy import BigInteger, Dialect, MetaData, TypeDecorator

from jobspiders.items import Kind

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


class _PostgresText(TypeDecorator[str]):
    """Text that sorts by bytes, as range queries on ids and hashes assume.

    NUL, which PostgreSQL rejects, is dropped.
    """

    impl = sqlalchemy.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "")


# In PostgreSQL these behave as they do in SQLite, whose integers have 64 bits.
Text = sqlalchemy.Text().with_variant(_PostgresText(collation="C"), "postgresql")
Integer = sqlalchemy.Integer().with_variant(BigInteger(), "postgresql")


class Moment(TypeDecorator[datetime]):
    """An aware datetime, stored as seconds since 1970 in UTC."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else int(value.timestamp())

    def result_processor(self, dialect: Dialect, coltype: Any) -> Callable[[int | None], datetime | None]:
        return lambda value: None if value is None else datetime.fromtimestamp(value, UTC)


class KindCode(TypeDecorator[Kind]):
    """A board's `Kind`, stored as its number."""

    impl = sqlalchemy.Integer
    cache_ok = True

    def process_result_value(self, value: int | None, dialect: Dialect) -> Kind | None:
        return None if value is None else Kind(value)


class Json(TypeDecorator[Any]):
    """A value of the given Python type, stored as JSON text."""

    impl = sqlalchemy.Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else msgspec.json.encode(value).decode()

    def result_processor(self, dialect: Dialect, coltype: Any) -> Callable[[str | None], Any]:
        # This replaces `process_result_value`, whose extra call for each value is felt in a large store.
        decode = msgspec.json.Decoder(self.shape).decode
        return lambda value: None if value is None else decode(value)
