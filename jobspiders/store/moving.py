"""Copies a SQLite store into PostgreSQL."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, Select, Table, column, func, select

from jobspiders.errors import InputError, StoreError
from jobspiders.store.schema import metadata

ROWS_AT_ONCE = 2000


def copy(source: Connection, target: Connection, advance: Callable[[int, int], object]) -> dict[str, int]:
    """In a write transaction on each. Returns every table's number of rows; `advance` gets those done and left."""
    if used := [name for name, rows in _counts(target).items() if rows]:
        raise InputError(
            f"The database is not empty: its table {used[0]} has rows. Make a new one, and move into that."
        )
    expected, done = _counts(source), 0
    for table in metadata.sorted_tables:
        # Without their types, values pass as they are stored.
        query: Select[*tuple[Any, ...]] = (
            select(*map(column, table.c.keys())).select_from(table).execution_options(yield_per=ROWS_AT_ONCE)
        )
        for rows in source.execute(query).partitions():
            _write(target, table, rows)
            done += len(rows)
            advance(done, sum(expected.values()) - done)
        _settle(target, table)
    if (found := _counts(target)) != expected:
        name = next(name for name in expected if found[name] != expected[name])
        raise StoreError(f"{found[name]:,} of the {expected[name]:,} rows of {name} arrived, so nothing was moved.")
    return expected


def _write(target: Connection, table: Table, rows: Any) -> None:
    import psycopg

    quoted, driver = target.dialect.identifier_preparer.quote, target.connection.driver_connection
    assert driver is not None
    statement = f"COPY {quoted(table.name)} ({', '.join(map(quoted, table.c.keys()))}) FROM STDIN"
    try:
        with driver.cursor() as cursor, cursor.copy(statement) as stream:
            for row in rows:
                stream.write_row([value.replace("\0", "") if isinstance(value, str) else value for value in row])
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0]
        raise StoreError(f"PostgreSQL refused rows of {table.name}: {cause}. Nothing was moved.") from None


def _settle(target: Connection, table: Table) -> None:
    """New ids go on from the copied ones, and the planner learns the table's size."""
    if (serial := table.autoincrement_column) is not None:
        target.execute(select(func.setval(func.pg_get_serial_sequence(table.name, serial.name), func.max(serial))))
    target.exec_driver_sql(f"ANALYZE {target.dialect.identifier_preparer.quote(table.name)}")


def _counts(db: Connection) -> dict[str, int]:
    return {
        each.name: db.execute(select(func.count()).select_from(each)).scalar_one() for each in metadata.sorted_tables
    }
