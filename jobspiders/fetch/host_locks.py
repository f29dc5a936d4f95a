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

ASK_EVERY = 0.25


class Turns:
    """An add-on. A slot's lock is kept only while its host is asked or rests, since a server has room for few."""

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
        self._rests_until: dict[str, float] = {}  # for each slot that is ours
        self._releases: dict[str, tuple[Slot, asyncio.TimerHandle]] = {}
        self._asking = Counter[str]()
        crawler.signals.connect(self._release_all, signals.spider_closed)
        crawler.signals.connect(self.locks.close, signals.engine_stopped)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @asynccontextmanager
    async def at(self, host: str) -> AsyncIterator[None]:
        slot = self.state.hosts.slot(host)
        self._asking[slot.name] += 1
        try:
            await self._take(slot, host)
            yield
        finally:
            self._asking[slot.name] -= 1
            if slot.name in self._rests_until:
                self._rests_until[slot.name] = time.monotonic() + self.state.hosts.gap(host)

    async def _take(self, slot: Slot, host: str) -> None:
        try:
            await self._give_way(slot)
            if slot.name not in self._rests_until:
                await self._wait_for(slot, host)
            if self.locks.still_hold:
                return
        except StoreError:
            pass
        self.crawler.signals.send_catch_log(store_lost)
        raise Refused("the connection to the store was lost", excused=True)

    async def _give_way(self, slot: Slot) -> None:
        """Let a process that waits for the host go first. A crawl may otherwise keep a busy host for hours."""
        is_idle = slot.name in self._rests_until and self._asking[slot.name] == 1
        if is_idle and isinstance(self.locks, FileLocks) and self.locks.is_wanted(f"slot {slot.name}"):
            await asyncio.sleep(self._rests_until[slot.name] - time.monotonic())
            if self._asking[slot.name] == 1 and slot.name in self._rests_until:
                self._release(slot)
                await asyncio.sleep(2 * ASK_EVERY)

    async def _wait_for(self, slot: Slot, host: str) -> None:
        waited = False
        while not self.locks.take(f"slot {slot.name}"):
            waited = True
            await asyncio.sleep(ASK_EVERY)
        if slot.name in self._rests_until:  # a browser asks for several files at once, and a session's locks add up
            self.locks.release(f"slot {slot.name}")
            return
        self._rests_until[slot.name] = 0
        self._look_again(slot, ASK_EVERY)
        if waited:
            await asyncio.sleep(self.state.hosts.gap(host))  # a process that was killed has not let it rest
            if paced := self.crawler.engine.downloader.slots.get(slot.name):
                paced.lastseen = time.monotonic()
        self._take_over(slot, host)

    def _take_over(self, slot: Slot, host: str) -> None:
        """Another process may have spent the host's burst, or been asked for a pause."""
        now = utc_now()
        with self.state.home.store.read() as db:
            pause, paid_until = hosts.pauses_at(db, now).get(slot.name), bursts.paid_until(db, slot.name)
        if paid_until:
            # No more than a whole burst can have been spent. A later time comes from a clock that ran ahead.
            spent = min((paid_until - now).total_seconds(), (slot.pace.burst + 1) * 60 / slot.pace.per_minute)
            slot.paid_until = max(slot.paid_until, time.monotonic() + spent)
        if pause:
            self.state.hosts.put_off(host, (pause.until - now).total_seconds(), pause.reason, remember=False)
            self.state.hosts.refuse_if_put_off(host)

    def _release_when_rested(self, slot: Slot) -> None:
        left = max(self._rests_until[slot.name], slot.resume_at) - time.monotonic()
        if self._asking[slot.name] or left > 0:
            self._look_again(slot, max(left, ASK_EVERY))
        else:
            self._release(slot)

    def _look_again(self, slot: Slot, after: float) -> None:
        self._releases[slot.name] = slot, asyncio.get_running_loop().call_later(after, self._release_when_rested, slot)

    def _release(self, slot: Slot) -> None:
        del self._rests_until[slot.name]
        self._releases.pop(slot.name)[1].cancel()
        if (owed := slot.paid_until - time.monotonic()) > 0:
            with suppress(StoreError), self.state.home.store.write() as db:
                bursts.save(db, slot.name, utc_now() + timedelta(seconds=math.ceil(owed)))
        self.locks.release(f"slot {slot.name}")

    async def _release_all(self, reason: str) -> None:
        is_alone = isinstance(self.locks, FileLocks) and not self.locks.has_other_users()
        if reason.startswith(("finished", "closespider_")) and not is_alone:  # a crawl that is stopped ends at once
            await asyncio.sleep(max(self._rests_until.values(), default=0) - time.monotonic())
        for slot, _ in list(self._releases.values()):
            self._release(slot)
