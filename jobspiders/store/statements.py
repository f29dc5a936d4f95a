"""What the query modules share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import Connection, Table
from sqlalchemy.dialects.sqlite import insert

T = TypeVar("T")


def chunks(values: Iterable[T], size: int = 2000) -> Iterator[list[T]]:
    """Lists short enough for one `IN (…)`."""
    remaining = iter(values)
    while chunk := list(islice(remaining, size)):
        yield chunk


def insert_new(db: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert the rows that are not there yet."""
    if rows:
        db.execute(insert(table).on_conflict_do_nothing(), rows)


def upsert(db: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert the rows, or overwrite those with the same primary key."""
    if rows:
        statement = insert(table)
        changes = {name: statement.excluded[name] for name in rows[0] if not table.c[name].primary_key}
        db.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes), rows)
