"""Copies a whole store: into PostgreSQL, or into a new SQLite file."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Select, Table, column, func, select

from jobspiders.errors import InputError, StoreError
from jobspiders.formatting import Progress
from jobspiders.store import Store, upkeep
from jobspiders.store.schema import metadata
from jobspiders.store.statements import is_postgres

ROWS_PER_BATCH = PAGES_PER_BATCH = 2000


def to_file(store: Store, path: Path, progress: Progress) -> None:
    """Write a consistent copy of the store to a SQLite file and check it, while other processes go on writing."""
    path.touch(mode=0o600)
    # Outside a view, SQLite starts its copy again after each write by another process.
    with store.view() as source:
        if store.is_shared:
            with closing(Store(path)) as file, file.write() as target:
                copy(source, target, progress)
        else:
            _copy_pages(source.connection.driver_connection, path, progress)
    if damage := _damage_in(path):
        raise StoreError(
            f"The copy of the store is damaged ({damage}), so it was not kept. `jobspiders doctor` checks the store "
            "itself: if that is damaged too, restore an earlier backup."
        )


def remove_personal_links(path: Path) -> None:
    """Remove the login links of alert mail from a copy of the store, and from its unused pages."""
    with closing(Store(path, may_be_new=False)) as file:
        with file.write() as db:
            removed = upkeep.remove_personal_links(db)
        if removed:
            with file.read() as db:
                upkeep.compact(db)


def _damage_in(path: Path) -> str | None:
    try:
        with closing(Store(path, may_be_new=False)) as file, file.read() as db:
            return upkeep.damage(db)
    except StoreError as error:
        return str(getattr(error.__cause__, "orig", error))


def _copy_pages(source: Any, path: Path, progress: Progress) -> None:
    try:
        with closing(sqlite3.connect(path)) as file:
            source.backup(
                file,
                pages=PAGES_PER_BATCH,
                progress=lambda _status, left, total: progress("Copying the store", total - left, left),
            )
    except sqlite3.Error as error:
        raise StoreError(
            f"The store could not be copied: {error}. Check the free space in the backup's folder."
        ) from None


def copy(source: Connection, target: Connection, progress: Progress) -> dict[str, int]:
    """Copy every table from an unchanging view into an empty store's write transaction. Return the row counts."""
    if used := [name for name, rows in _counts(target).items() if rows]:
        raise InputError(
            f"The database is not empty: its table {used[0]} has rows. Make a new one, and move into that."
        )
    expected, done = _counts(source), 0
    for table in metadata.sorted_tables:
        # Without their types, values pass as they are stored.
        query: Select[*tuple[Any, ...]] = (
            select(*map(column, table.c.keys())).select_from(table).execution_options(yield_per=ROWS_PER_BATCH)
        )
        for rows in source.execute(query).partitions():
            (_stream if is_postgres(target) else _insert)(target, table, rows)
            done += len(rows)
            progress("Copying rows", done, sum(expected.values()) - done)
        if is_postgres(target):
            _finish_table(target, table)
    if (found := _counts(target)) != expected:
        name = next(name for name in expected if found[name] != expected[name])
        raise StoreError(f"{found[name]:,} of the {expected[name]:,} rows of {name} arrived, so nothing was moved.")
    return expected


def _insert(target: Connection, table: Table, rows: Any) -> None:
    marks = ", ".join("?" * len(table.c))
    target.exec_driver_sql(f"INSERT INTO {_columns(target, table)} VALUES ({marks})", list(map(tuple, rows)))


def _stream(target: Connection, table: Table, rows: Any) -> None:
    import psycopg

    driver: Any = target.connection.driver_connection
    try:
        with driver.cursor() as cursor, cursor.copy(f"COPY {_columns(target, table)} FROM STDIN") as stream:
            for row in rows:
                stream.write_row([value.replace("\0", "") if isinstance(value, str) else value for value in row])
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0]
        raise StoreError(f"PostgreSQL refused rows of {table.name}: {cause}. Nothing was moved.") from None


def _columns(db: Connection, table: Table) -> str:
    quoted = db.dialect.identifier_preparer.quote
    return f"{quoted(table.name)} ({', '.join(map(quoted, table.c.keys()))})"


def _finish_table(target: Connection, table: Table) -> None:
    """Make new ids continue after the copied ones, and update the planner's statistics."""
    if (serial := table.autoincrement_column) is not None:
        target.execute(select(func.setval(func.pg_get_serial_sequence(table.name, serial.name), func.max(serial))))
    target.exec_driver_sql(f"ANALYZE {target.dialect.identifier_preparer.quote(table.name)}")


def _counts(db: Connection) -> dict[str, int]:
    return {
        each.name: db.execute(select(func.count()).select_from(each)).scalar_one() for each in metadata.sorted_tables
    }
