"""Lets one process at a time send requests to a host, of all those that share a home or a PostgreSQL store.

In a home, `boards add` may run beside a crawl. In a cluster, boards are split by host, but a redirect, a robots.txt or
a discovered board can lead to any host, and a node that seems dead may not be.
"""

import asyncio
import math
import os
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from jobspiders.errors import StoreError
from jobspiders.fetch.hosts import Refused, Slot
from jobspiders.fetch.signals import store_lost
from jobspiders.fetch.state import FetchState
from jobspiders.items import utc_now
from jobspiders.store import bursts, hosts
from jobspiders.store.file_locks import FileLocks
from jobspiders.store.locks import Locks

POLL_INTERVAL = 0.25


class HostLocks:
    """An add-on that locks a slot while requests are sent to it, and until its gap has passed.

    Locks are not kept longer, since a PostgreSQL server has room for few.
    """

    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.state = crawler, FetchState.from_addons(crawler)
        home = self.state.home
        self.locks: Locks | FileLocks
        if home.store.is_shared:
            self.locks = Locks(home.store)
        elif home.exists() and os.access(home.path, os.W_OK):
            self.locks = FileLocks(home.path / "hosts.lock")
        else:
            raise NotConfigured
        self._held_until: dict[str, float] = {}  # for each slot that is ours
        self._releases: dict[str, tuple[Slot, asyncio.TimerHandle]] = {}
        self._in_flight = Counter[str]()
        crawler.signals.connect(self._release_all, signals.spider_closed)
        crawler.signals.connect(self.locks.close, signals.engine_stopped)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @asynccontextmanager
    async def holding(self, host: str) -> AsyncIterator[None]:
        """Wait for the host's lock, and hold it for one request."""
        slot = self.state.hosts.slot(host)
        self._in_flight[slot.name] += 1
        try:
            await self._acquire(slot, host)
            yield
        finally:
            self._in_flight[slot.name] -= 1
            if slot.name in self._held_until:
                self._held_until[slot.name] = time.monotonic() + self.state.hosts.gap(host)

    async def _acquire(self, slot: Slot, host: str) -> None:
        """Take the slot's lock unless this process has it. Raise `Refused` if the store's locks were lost."""
        try:
            await self._yield_to_waiting_process(slot)
            if slot.name not in self._held_until:
                await self._wait_for(slot, host)
            if self.locks.still_hold:
                return
        except StoreError:
            pass
        self.crawler.signals.send_catch_log(store_lost)
        raise Refused("the connection to the store was lost", excused=True)

    async def _yield_to_waiting_process(self, slot: Slot) -> None:
        """Let a process that waits for the host go first. A crawl may otherwise keep a busy host for hours."""
        is_idle = slot.name in self._held_until and self._in_flight[slot.name] == 1
        if is_idle and isinstance(self.locks, FileLocks) and self.locks.is_wanted(f"slot {slot.name}"):
            await asyncio.sleep(self._held_until[slot.name] - time.monotonic())
            if self._in_flight[slot.name] == 1 and slot.name in self._held_until:
                self._release(slot)
                await asyncio.sleep(2 * POLL_INTERVAL)

    async def _wait_for(self, slot: Slot, host: str) -> None:
        """Poll until the slot's lock is free, and take it."""
        waited = False
        while not self.locks.take(f"slot {slot.name}"):
            waited = True
            await asyncio.sleep(POLL_INTERVAL)
        if slot.name in self._held_until:  # a browser asks for several files at once, and a session's locks add up
            self.locks.release(f"slot {slot.name}")
            return
        self._held_until[slot.name] = 0
        self._schedule_release(slot, POLL_INTERVAL)
        if waited:
            await asyncio.sleep(self.state.hosts.gap(host))  # a process that was killed did not wait out the gap
            if downloader_slot := self.crawler.engine.downloader.slots.get(slot.name):
                downloader_slot.lastseen = time.monotonic()
        self._load_shared_limits(slot, host)

    def _load_shared_limits(self, slot: Slot, host: str) -> None:
        """Load the slot's state from the store: another process may have used its burst, or been asked to pause."""
        now = utc_now()
        with self.state.home.store.read() as db:
            pause, paid_until = hosts.pauses_at(db, now).get(slot.name), bursts.paid_until(db, slot.name)
        if paid_until:
            # No more than a whole burst can have been spent. A later time comes from a clock that ran ahead.
            spent = min((paid_until - now).total_seconds(), (slot.pace.burst + 1) * 60 / slot.pace.per_minute)
            slot.refilled_at = max(slot.refilled_at, time.monotonic() + spent)
        if pause:
            self.state.hosts.pause(host, (pause.until - now).total_seconds(), pause.reason, remember=False)
            self.state.hosts.check_not_paused(host)

    def _release_when_idle(self, slot: Slot) -> None:
        left = max(self._held_until[slot.name], slot.resume_at) - time.monotonic()
        if self._in_flight[slot.name] or left > 0:
            self._schedule_release(slot, max(left, POLL_INTERVAL))
        else:
            self._release(slot)

    def _schedule_release(self, slot: Slot, after: float) -> None:
        self._releases[slot.name] = slot, asyncio.get_running_loop().call_later(after, self._release_when_idle, slot)

    def _release(self, slot: Slot) -> None:
        """Store how much of the burst is used, and release the slot's lock."""
        del self._held_until[slot.name]
        self._releases.pop(slot.name)[1].cancel()
        if (seconds_to_refill := slot.refilled_at - time.monotonic()) > 0:
            with suppress(StoreError), self.state.home.store.write() as db:
                bursts.save(db, slot.name, utc_now() + timedelta(seconds=math.ceil(seconds_to_refill)))
        self.locks.release(f"slot {slot.name}")

    async def _release_all(self, reason: str) -> None:
        is_alone = isinstance(self.locks, FileLocks) and not self.locks.has_other_users()
        if reason.startswith(("finished", "closespider_")) and not is_alone:  # a crawl that is stopped ends at once
            await asyncio.sleep(max(self._held_until.values(), default=0) - time.monotonic())
        for slot, _ in list(self._releases.values()):
            self._release(slot)
