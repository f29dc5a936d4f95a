"""Locks by name, across every machine that shares a PostgreSQL store."""

import threading
import time
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, func, select

from jobspiders.errors import StoreError
from jobspiders.store import Store

# In seconds. The server frees the locks of a process that has gone silent, which gives them up well before that.
HEARTBEAT, GIVEN_UP_AFTER, FREED_AFTER = 1.0, 30.0, 45
ASK_EVERY = 0.1


class Locks:
    """One session's advisory locks. They are freed when it closes, or when its process dies, freezes or is cut off."""

    def __init__(self, store: Store) -> None:
        self._store, self._turn, self._closed = store, threading.Lock(), threading.Event()
        with store.explained():
            self._db = store.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
            self._db.exec_driver_sql(f"SET idle_session_timeout = '{FREED_AFTER}s'")
        self._confirmed_at = time.time()  # the wall clock goes on while a machine is suspended
        threading.Thread(target=self._beat, daemon=True).start()

    @property
    def still_hold(self) -> bool:
        return not self._closed.is_set() and time.time() - self._confirmed_at < GIVEN_UP_AFTER

    def take(self, name: str, wait: float | None = 0) -> bool:
        """Whether it was had within `wait` seconds. It asks again and again, so that the heartbeat goes on."""
        began = time.monotonic()
        while not self._ask(func.pg_try_advisory_lock(_key(name))):
            if wait is not None and time.monotonic() - began >= wait:
                return False
            time.sleep(ASK_EVERY)
        return True

    def release(self, name: str) -> None:
        with suppress(StoreError):  # it has gone with the session
            self._ask(func.pg_advisory_unlock(_key(name)))

    def close(self) -> None:
        with suppress(StoreError):
            self._ask(func.pg_advisory_unlock_all())
        with self._turn:
            self._closed.set()
            if not self._db.closed:
                self._db.invalidate()
                self._db.close()

    def _ask(self, expression: Any) -> Any:
        with self._turn:
            if self._closed.is_set():
                raise StoreError(f"The connection to {self._store.name} was lost. Check the server and the network.")
            asked_at = time.time()
            try:
                with self._store.explained():
                    answer = self._db.scalar(select(expression))
            except StoreError:
                self._closed.set()  # a new connection would hold nothing
                raise
            self._confirmed_at = asked_at
            return answer

    def _beat(self) -> None:
        with suppress(StoreError):
            while not self._closed.wait(HEARTBEAT):
                self._ask(1)


def is_taken(db: Connection, name: str) -> bool:
    """If it is not, it is then held until this connection's transaction ends."""
    return not db.scalar(select(func.pg_try_advisory_xact_lock(_key(name))))


def _key(name: str) -> Any:
    return func.hashtextextended(f"jobspiders {name}", 0)
