"""SQL helpers that work on both SQLite and PostgreSQL."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from itertools import islice
from typing import Any, TypeVar

import msgspec
from sqlalchemy import JSON, ColumnElement, Connection, Dialect, Executable, Table, Text, bindparam, cast, type_coerce
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.types import NullType, TypeDecorator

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


def is_among(column: ColumnElement[Any], parameter: str) -> ColumnElement[bool]:
    """Return the condition that a text column has one of the values which the statement gets as `parameter`.

    Unlike `in_`, it takes any number of values, and its SQL is the same for all, so that it is compiled only once.
    """
    return _IsAmong(column, bindparam(parameter, type_=_TextArray())).as_comparison(1, 2)


class _IsAmong(FunctionElement[bool]):
    inherit_cache = True


@compiles(_IsAmong)
def _compile_is_among(element: _IsAmong, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(each, **options) for each in element.clauses)
    if compiler.dialect.name == "postgresql":
        return f"{column} = ANY(CAST({values} AS text[]))"
    return f"{column} IN (SELECT value FROM json_each({values}))"


class _TextArray(TypeDecorator[Iterable[str]]):
    """Texts as one parameter: an array in PostgreSQL, which rejects NUL, and JSON in SQLite."""

    impl = NullType
    cache_ok = True

    def process_bind_param(self, value: Iterable[str] | None, dialect: Dialect) -> list[str] | str:
        if dialect.name == "postgresql":
            return [text.replace("\0", "") for text in value or ()]
        return msgspec.json.encode(list(value or ())).decode()


def insert_new(db: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert the rows that are not there yet."""
    if rows:
        db.execute(_insert(db.dialect.name, table, overwrite=()), rows)


def upsert(db: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert the rows, or overwrite those with the same primary key."""
    if rows:
        db.execute(_insert(db.dialect.name, table, overwrite=tuple(rows[0])), rows)


@lru_cache(maxsize=256)  # building a statement takes longer than running it
def _insert(dialect: str, table: Table, overwrite: tuple[str, ...]) -> Executable:
    """Return an INSERT that overwrites the named columns of a row that is there already."""
    statement = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    changes = {name: statement.excluded[name] for name in overwrite if not table.c[name].primary_key}
    on_conflict: Executable = (
        statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)
        if changes
        else statement.on_conflict_do_nothing()
    )
    return on_conflict
