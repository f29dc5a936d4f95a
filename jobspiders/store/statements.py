"""SQL helpers that work on both SQLite and PostgreSQL."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import JSON, ColumnElement, Connection, Table, Text, cast, type_coerce
from sqlalchemy.dialects import sqlite

T = TypeVar("T")


def chunks(values: Iterable[T], size: int = 2000) -> Iterator[list[T]]:
    """Split values into lists, by default short enough for one `IN (…)`."""
    remaining = iter(values)
    while chunk := list(islice(remaining, size)):
        yield chunk


def is_postgres(db: Connection) -> bool:
    return db.dialect.name == "postgresql"


def json_integer(text: ColumnElement[Any], *path: str | int) -> ColumnElement[int]:
    """Return an expression for the integer at `path` in a column of JSON text."""
    # SQLite reads JSON from text, and would take a cast to JSON for one to a number.
    document = cast(text, Text().with_variant(JSON(), "postgresql"))
    number: ColumnElement[int] = type_coerce(document, JSON)[path].as_integer()
    return number


def insert_new(db: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert the rows that are not there yet."""
    if rows:
        db.execute(_insert(db, table).on_conflict_do_nothing(), rows)


def upsert(db: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert the rows, or overwrite those with the same primary key."""
    if rows:
        statement = _insert(db, table)
        changes = {name: statement.excluded[name] for name in rows[0] if not table.c[name].primary_key}
        db.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes), rows)


def _insert(db: Connection, table: Table) -> Any:
    if not is_postgres(db):
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql  # slow to import

    return postgresql.insert(table)
