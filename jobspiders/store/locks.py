"""Named locks across all the machines that share a PostgreSQL store."""

import threading
import time
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, func, select

from jobspiders.errors import StoreError
from jobspiders.store import Store

# In seconds. A process that loses contact stops relying on its locks well before the server frees them.
HEARTBEAT_INTERVAL, CLIENT_TIMEOUT, SERVER_TIMEOUT = 1.0, 30.0, 45
POLL_INTERVAL = 0.1


class Locks:
    """The advisory locks of one session. They are freed when it closes, or its process dies, freezes or is cut off."""

    def __init__(self, store: Store) -> None:
        self._store, self._mutex, self._closed = store, threading.Lock(), threading.Event()
        with store.explained():
            self._db = store.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
            self._db.exec_driver_sql(f"SET idle_session_timeout = '{SERVER_TIMEOUT}s'")
        self._confirmed_at = time.time()  # the wall clock goes on while a machine is suspended
        threading.Thread(target=self._send_heartbeats, daemon=True).start()

    @property
    def still_hold(self) -> bool:
        return not self._closed.is_set() and time.time() - self._confirmed_at < CLIENT_TIMEOUT

    def take(self, name: str, wait: float | None = 0) -> bool:
        """Take a lock, and return whether that worked within `wait` seconds.

        It polls, so that the heartbeat goes on.
        """
        began = time.monotonic()
        while not self._select(func.pg_try_advisory_lock(_key(name))):
            if wait is not None and time.monotonic() - began >= wait:
                return False
            time.sleep(POLL_INTERVAL)
        return True

    def release(self, name: str) -> None:
        with suppress(StoreError):  # it has gone with the session
            self._select(func.pg_advisory_unlock(_key(name)))

    def close(self) -> None:
        with suppress(StoreError):
            self._select(func.pg_advisory_unlock_all())
        with self._mutex:
            self._closed.set()
            if not self._db.closed:
                self._db.invalidate()
                self._db.close()

    def _select(self, expression: Any) -> Any:
        with self._mutex:
            if self._closed.is_set():
                raise StoreError(f"The connection to {self._store.name} was lost. Check the server and the network.")
            asked_at = time.time()
            try:
                with self._store.explained():
                    result = self._db.scalar(select(expression))
            except StoreError:
                self._closed.set()  # a new connection would hold nothing
                raise
            self._confirmed_at = asked_at
            return result

    def _send_heartbeats(self) -> None:
        with suppress(StoreError):
            while not self._closed.wait(HEARTBEAT_INTERVAL):
                self._select(1)


def is_taken(db: Connection, name: str) -> bool:
    """Return whether another session holds the lock. If not, this connection holds it until its transaction ends."""
    return not db.scalar(select(func.pg_try_advisory_xact_lock(_key(name))))


def _key(name: str) -> Any:
    return func.hashtextextended(f"jobspiders {name}", 0)
