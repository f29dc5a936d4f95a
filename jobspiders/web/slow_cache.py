"""Caches what takes a read of every posting to make, such as the report."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock, Thread
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from jobspiders.store import withholding
from jobspiders.web.state import State

T = TypeVar("T")
logger = logging.getLogger(__name__)

MIN_SLOW_SECONDS = 1.0


class _Made(NamedTuple, Generic[T]):
    value: T
    takedowns: object
    renew_at: float
    expires_at: float


@dataclass
class _Slot(Generic[T]):
    made: _Made[T] | None = None
    lock: Lock = field(default_factory=Lock)


class SlowCache(Generic[T]):
    """Keeps one value for each site, until it expires or something is taken down.

    A value that was slow to make is made again in the background, by a request in the second half of its lifetime.
    """

    def __init__(self, make: Callable[[State], T], lifetime: Callable[[State, float], float]) -> None:
        """`lifetime` is given the seconds that a value took to make, and returns those for which it is kept."""
        self._make, self._lifetime = make, lifetime
        self._slots = WeakKeyDictionary[State, _Slot[T]]()

    def get(self, state: State) -> T:
        slot = self._slots.setdefault(state, _Slot())
        if not (made := _valid(slot, state)):
            with slot.lock:  # another request may be making it
                made = _valid(slot, state) or self._fill(slot, state)
        elif time.monotonic() >= made.renew_at:
            self.prepare(state)
        return made.value

    def prepare(self, state: State) -> None:
        """Start to make the value in the background, unless it is being made."""
        slot = self._slots.setdefault(state, _Slot())
        if slot.lock.acquire(blocking=False):
            Thread(target=self._fill_and_unlock, args=(slot, state), daemon=True).start()

    def _fill_and_unlock(self, slot: _Slot[T], state: State) -> None:
        try:
            self._fill(slot, state)
        except Exception:  # the request that needs the value tries again, and reports the error
            logger.debug("A page could not be prepared", exc_info=True)
        finally:
            slot.lock.release()

    def _fill(self, slot: _Slot[T], state: State) -> _Made[T]:
        takedowns, started = _takedowns(state), time.monotonic()
        value, now = self._make(state), time.monotonic()
        lifetime = self._lifetime(state, now - started)
        renew_in = lifetime / 2 if now - started >= MIN_SLOW_SECONDS else lifetime
        slot.made = _Made(value, takedowns, now + renew_in, now + lifetime)
        return slot.made


def _valid(slot: _Slot[T], state: State) -> _Made[T] | None:
    made = slot.made
    return made if made and time.monotonic() < made.expires_at and made.takedowns == _takedowns(state) else None


def _takedowns(state: State) -> object:
    with state.home.store.read() as db:
        return withholding.version(db)
