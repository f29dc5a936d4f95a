"""The database. Each module here holds the queries on one table or subject, as functions that take a connection."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection as SQLiteConnection

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect
from sqlalchemy.exc import DatabaseError, IntegrityError, OperationalError

from jobspiders.errors import DamagedStoreError, InputError, StoreError
from jobspiders.store import migrations, postgres

_PRAGMAS = (
    "page_size = 16384",  # a compressed description has up to 3 KB, and would leave much of a 4 KB page empty
    "journal_mode = WAL",
    "synchronous = NORMAL",
    "foreign_keys = ON",
    "cache_size = -32000",
    "journal_size_limit = 8000000",
)


class Store:
    """A home's database: the SQLite file at `path`, or the PostgreSQL database at `url`, which machines can share."""

    def __init__(self, path: Path, url: str | None = None, *, may_be_new: bool = True) -> None:
        """Open the store and migrate it.

        Unless `may_be_new` is set, a database without tables is refused as damaged.
        """
        self.path, self.is_shared = path, bool(url)
        self.engine = postgres.engine_for(url) if url else _sqlite_engine(path)
        self.name = postgres.name_of(self.engine) if url else str(path)  # safe to show
        with self.read() as db:
            current = migrations.is_current(db)
            is_lost = not (current or may_be_new or inspect(db).get_table_names())
        if is_lost:
            self.close()
            raise DamagedStoreError(f"The store {self.name} has lost its tables. Restore a backup.")
        if not current:
            with self.write() as db:
                migrations.upgrade(db)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Yield a connection for reading. Each statement sees the latest committed data."""
        with self.explained(), self.engine.connect() as db:
            yield db

    @contextmanager
    def view(self) -> Iterator[Connection]:
        """Yield a connection that keeps seeing the store as it is now, while other processes write."""
        with self.read() as db:
            db.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ" if self.is_shared else "BEGIN")
            db.exec_driver_sql("SELECT 1 FROM postings LIMIT 1").all()
            yield db

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Yield a connection in one write transaction.

        There is one writer at a time, so keep it short, and pass the connection to what you call: a second `write`
        inside it would wait for this one.
        """
        with self.explained(), self.engine.begin() as db:
            # In SQLite, a transaction that reads first and only then asks for the lock fails instead of waiting.
            db.exec_driver_sql(postgres.TAKE_WRITE_LOCK if self.is_shared else "BEGIN IMMEDIATE")
            yield db

    @contextmanager
    def exclusive(self) -> Iterator[Connection]:
        """Keep every other process out of the SQLite file. Raise InputError if one has it open, even an idle one."""
        self.engine.dispose()
        with self.read() as db:
            try:
                try:
                    for statement in (
                        "PRAGMA busy_timeout = 3000",
                        "PRAGMA locking_mode = EXCLUSIVE",
                        "BEGIN EXCLUSIVE",
                    ):
                        db.exec_driver_sql(statement)
                except OperationalError:
                    raise InputError(
                        f"Another program, such as `jobspiders serve`, has {self.name} open and would go on using it. "
                        "Stop it, and try again."
                    ) from None
                yield db
            finally:
                db.invalidate()

    def use_skills(self, path: Path) -> None:
        """Name the user's skills file, for the postings whose facts are extracted when they are loaded."""
        self.engine.update_execution_options(skills_path=path)

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn the database's errors into a StoreError that says what to do."""
        try:
            yield
        except IntegrityError:
            raise
        except DatabaseError as error:
            advice = (
                "Check that the server runs and has disk space, and the URL's database, user and password."
                if self.is_shared
                else "Check the free disk space and the file's owner; if it is damaged, restore a backup."
            )
            cause = str(error.orig).partition("\n")[0]
            if "database is locked" in cause or "lock timeout" in cause:  # as SQLite and PostgreSQL put it
                advice = "Another program holds its write lock. Let that finish, or stop it."
            raise StoreError(f"The store {self.name} cannot be used: {cause}. {advice}") from error


def _sqlite_engine(path: Path) -> Engine:
    path.touch(mode=0o600)
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": 60})
    event.listen(engine, "connect", _prepare)
    return engine


def _prepare(connection: SQLiteConnection, _record: object) -> None:
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
