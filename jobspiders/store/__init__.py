"""The database. Each module beside this one holds the queries on one subject, as functions of a connection."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection as SQLiteConnection

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError, IntegrityError

from jobspiders.errors import StoreError
from jobspiders.store import migrations

_PRAGMAS = (
    "page_size = 16384",  # a compressed description is about 3 KB, and would leave a third of a 4 KB page empty
    "journal_mode = WAL",
    "synchronous = NORMAL",
    "foreign_keys = ON",
    "cache_size = -32000",
    "journal_size_limit = 8000000",
)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.touch(mode=0o600)
        self.engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": 60})
        event.listen(self.engine, "connect", _prepare)
        with self.read() as db:
            current = migrations.is_current(db)
        if not current:
            with self.write() as db:
                migrations.upgrade(db)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._explained(), self.engine.connect() as db:
            yield db

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction. Keep it short: SQLite has one writer at a time."""
        with self._explained(), self.engine.begin() as db:
            # A transaction that reads first and only then asks for the lock fails at once instead of waiting.
            db.exec_driver_sql("BEGIN IMMEDIATE")
            yield db

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise
        except DatabaseError as error:
            raise StoreError(
                f"The store {self.path} cannot be used: {error.orig}. "
                "Check the free disk space and the file's owner; if it is damaged, restore a backup."
            ) from error


def _prepare(connection: SQLiteConnection, _record: object) -> None:
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
