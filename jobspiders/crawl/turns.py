"""Lets one process at a time ask a host, of all those that share a PostgreSQL store.

Boards are split by host, so a turn is rarely waited for. But a redirect, a robots.txt or a discovered board can lead
to any host, and a node that seems dead may not be.
"""

import asyncio
import math
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from datetime import timedelta
from typing import Self

from scrapy import Request, signals
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response
from scrapy.settings import Settings

from jobspiders.crawl.context import Context
from jobspiders.crawl.hosts import Refused, Slot
from jobspiders.crawl.scheduler import host_of
from jobspiders.errors import StoreError
from jobspiders.items import utc_now
from jobspiders.store import bursts, hosts
from jobspiders.store.locks import Locks

ASK_EVERY = 0.25


class Turns:
    """An add-on. A slot's lock is kept only while its host is asked or rests, since a server has room for few."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.context = crawler, Context.of(crawler)
        if not self.context.home.store.is_shared:
            raise NotConfigured
        self.locks = self.context.cleanup.enter_context(closing(Locks(self.context.home.store)))
        self._rests_until: dict[str, float] = {}  # for each slot that is ours
        self._releases: dict[str, tuple[Slot, asyncio.TimerHandle]] = {}
        self._asking = Counter[str]()
        crawler.signals.connect(self._release_all, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def update_settings(self, settings: Settings) -> None:
        settings["DOWNLOAD_HANDLERS"].update(dict.fromkeys(("http", "https"), TurnTakingHandler))

    @asynccontextmanager
    async def at(self, host: str) -> AsyncIterator[None]:
        slot = self.context.hosts.slot(host)
        self._asking[slot.name] += 1
        try:
            await self._take(slot, host)
            yield
        finally:
            self._asking[slot.name] -= 1
            if slot.name in self._rests_until:
                self._rests_until[slot.name] = time.monotonic() + self.context.hosts.gap(host)

    async def _take(self, slot: Slot, host: str) -> None:
        try:
            if slot.name not in self._rests_until:
                await self._wait_for(slot, host)
            if self.locks.still_hold:
                return
        except StoreError:
            pass
        self.context.warn("The connection to the store was lost, so the crawl stopped. The next goes on from here.")
        self.context.stop("store_lost")
        raise Refused("the connection to the store was lost", excused=True)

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
            await asyncio.sleep(self.context.hosts.gap(host))  # a process that was killed has not let it rest
            if paced := self.crawler.engine.downloader.slots.get(slot.name):
                paced.lastseen = time.monotonic()
        self._take_over(slot, host)

    def _take_over(self, slot: Slot, host: str) -> None:
        """Another process may have spent the host's burst, or been asked for a pause."""
        now = utc_now()
        with self.context.home.store.read() as db:
            pause, paid_until = hosts.pauses_at(db, now).get(slot.name), bursts.paid_until(db, slot.name)
        if paid_until:
            slot.paid_until = max(slot.paid_until, time.monotonic() + (paid_until - now).total_seconds())
        if pause:
            self.context.hosts.put_off(host, (pause.until - now).total_seconds(), pause.reason, remember=False)
            self.context.hosts.refuse_if_put_off(host)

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
            with suppress(StoreError), self.context.home.store.write() as db:
                bursts.save(db, slot.name, utc_now() + timedelta(seconds=math.ceil(owed)))
        self.locks.release(f"slot {slot.name}")

    async def _release_all(self) -> None:
        if not self.context.stopping:
            await asyncio.sleep(max(self._rests_until.values(), default=0) - time.monotonic())
        for slot, _ in list(self._releases.values()):
            self._release(slot)


class TurnTakingHandler(HTTP11DownloadHandler):
    """The last step before the wire. A middleware's check would be stale after the request's wait for its slot."""

    async def download_request(self, request: Request) -> Response:
        turns = self.crawler.get_addon(Turns)
        assert turns is not None
        async with turns.at(host_of(request)):
            return await super().download_request(request)
