"""Replaces tables on a ClickHouse server, over its HTTP interface."""

import logging
import os
import re
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import parse_qsl, unquote, urlsplit

import clickhouse_connect
from clickhouse_connect.driver import Client
from clickhouse_connect.driver.exceptions import ClickHouseError

from jobspiders.errors import InputError, JobspidersError
from jobspiders.store.statements import chunks

PASSWORD_VARIABLE = "JOBSPIDERS_CLICKHOUSE_PASSWORD"
TABLE_COMMENT = "Replaced by each jobspiders load"
BATCH_SIZE = 10_000
_URL_HELP = (
    "Write the URL like http://USER@HOST:8123/DATABASE or https://…, and a password's @ / ? # as %40 %2F %3F %23."
)


@dataclass(frozen=True)
class Server:
    """The address and credentials of a ClickHouse server."""

    scheme: str
    host: str
    port: int
    database: str | None
    user: str | None = field(repr=False)
    password: str = field(repr=False)

    @classmethod
    def at(cls, url: str) -> Self:
        """Parse a server's URL. No error message quotes the URL, since it may contain a password."""
        try:
            parts = urlsplit(url.strip())
            port = parts.port or (8443 if parts.scheme == "https" else 8123)
        except ValueError:
            raise InputError(_URL_HELP) from None
        query, path = dict(parse_qsl(parts.query)), unquote(parts.path).strip("/")
        is_plain = query.keys() <= {"user", "password", "database"} and re.fullmatch(r"[\w-]*", path)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.fragment or not is_plain:
            raise InputError(_URL_HELP)
        user = unquote(parts.username or "") or query.get("user")
        password = unquote(parts.password or "") or query.get("password") or os.environ.get(PASSWORD_VARIABLE, "")
        return cls(parts.scheme, parts.hostname, port, path or query.get("database"), user, password)

    def __str__(self) -> str:
        return f"{self.scheme}://{self.host}:{self.port}/{self.database or ''}"


class Tables:
    """Replaces tables. Each is filled under a temporary name, and they are swapped in once all are full."""

    def __init__(self, client: Client) -> None:
        self.client, self.drafts = client, dict[str, str]()

    def check_ownership(self, names: Iterable[str]) -> None:
        """Raise InputError if any of these tables exists and was not made by jobspiders."""
        query = "SELECT name, comment FROM system.tables WHERE database = currentDatabase()"
        comments = {row[0]: row[1] for row in self.client.query(query).result_rows}
        if other := next((name for name in names if comments.get(name, TABLE_COMMENT) != TABLE_COMMENT), None):
            raise InputError(
                f"The table {other} there is not one of ours, and a load replaces it. Use another database."
            )

    def fill(self, name: str, columns: Mapping[str, str], rows: Iterable[Mapping[str, Any]]) -> None:
        """Create a draft of the table, and insert the rows into it."""
        draft = self.drafts[name] = f"{name}_loading_{secrets.token_hex(4)}"
        declared = ", ".join(f"{column} {kind}" for column, kind in columns.items())
        self.client.command(
            f"CREATE TABLE {draft} ({declared}) ENGINE = MergeTree ORDER BY id COMMENT '{TABLE_COMMENT}'"
        )
        for batch in chunks(([row[column] for column in columns] for row in rows), BATCH_SIZE):
            self.client.insert(draft, batch, list(columns), column_type_names=list(columns.values()))

    def swap_in(self) -> None:
        for name, draft in self.drafts.items():
            exists = self.client.command(f"EXISTS TABLE {name}")
            self.client.command(f"EXCHANGE TABLES {draft} AND {name}" if exists else f"RENAME TABLE {draft} TO {name}")

    def drop_drafts(self) -> None:
        with suppress(ClickHouseError):
            for draft in self.drafts.values():
                self.client.command(f"DROP TABLE IF EXISTS {draft}")


@contextmanager
def connect(server: Server) -> Iterator[Tables]:
    """Connect to the server and yield its tables. Drafts are dropped on exit."""
    for name in ("clickhouse_connect", "urllib3"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # they log each failure as well as raising it
    try:
        client = clickhouse_connect.get_client(
            interface=server.scheme,
            host=f"[{server.host}]" if ":" in server.host else server.host,
            port=server.port,
            database=server.database,
            username=server.user,
            password=server.password,
            ca_cert=os.environ.get("SSL_CERT_FILE"),
            client_name="jobspiders",
        )
        with closing(client):
            tables = Tables(client)
            try:
                yield tables
            finally:
                tables.drop_drafts()
    except ClickHouseError as error:
        raise JobspidersError(f"ClickHouse at {server} was not loaded: {_reason(error, server)}") from None


def _reason(error: ClickHouseError, server: Server) -> str:
    """Return a short description of the error, without the password."""
    cause: BaseException = error
    while deeper := cause.__cause__ or cause.__context__:
        cause = deeper
    if isinstance(cause, OSError):
        return f"{cause.strerror or cause}. Check that it runs, and that this is its HTTP port."
    words = str(error).replace(server.password, "…") if server.password else str(error)
    return " ".join(words.split())[:400]
