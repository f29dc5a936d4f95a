"""Connects to PostgreSQL. The URL holds a password, so no message quotes it."""

from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from jobspiders.errors import InputError, needs_extra

MIN_VERSION = 14  # the first to end idle sessions, which is how a frozen process loses its locks

# Transactions read and then write, and revisions must rise in the order of commits. So there is one writer at a time,
# as in SQLite. A frozen writer is disconnected before those that wait for it time out.
TAKE_WRITE_LOCK = (
    "SET LOCAL idle_in_transaction_session_timeout = '120s'; SET LOCAL lock_timeout = '180s'; "
    "SELECT pg_advisory_xact_lock(hashtext('jobspiders'), 0)"
)
# Both ends notice within half a minute that the connection is dead.
_CLIENT = {"connect_timeout": 10, "keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 25_000}
_SERVER = (
    "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 4; "
    "SET work_mem = '64MB'; SET jit = off"
)


def engine_for(url: str) -> Engine:
    """Return an engine for a PostgreSQL URL. Raise InputError if the URL is malformed."""
    address = _parsed(url.strip())
    options = {name: value for name, value in _CLIENT.items() if name not in address.query}
    with needs_extra("postgres"):
        engine = create_engine(address, connect_args=options, client_encoding="utf8", pool_pre_ping=True)
    event.listen(engine, "connect", _prepare)
    return engine


def name_of(engine: Engine) -> str:
    """Return the database's URL without its password."""
    url = engine.url
    return str(URL.create("postgresql", url.username, None, url.host, url.port, url.database))


def _parsed(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    # After a bare @ in a password, the rest of it would be taken for the host, and shown.
    if not parsed or parsed.get_backend_name() not in ("postgresql", "postgres") or url.count("@") > 1:
        raise InputError(
            "The database URL cannot be read. Write it as postgresql://user:password@host:5432/database, "
            "with %40 for an @ in the name or password."
        )
    return parsed.set(drivername="postgresql+psycopg")


def _prepare(connection: Any, _record: object) -> None:
    if connection.info.server_version < MIN_VERSION * 10_000:
        raise InputError(f"The PostgreSQL server is too old. Use version {MIN_VERSION} or later.")
    if connection.info.parameter_status("server_encoding") not in ("UTF8", "SQL_ASCII"):
        raise InputError("The database cannot hold every script. Make another: createdb -E UTF8 -T template0 NAME")
    connection.execute(_SERVER)
    connection.commit()
