"""Lets one process at a time ask a host, of all those that share a PostgreSQL store.

Boards are split by host, so a turn is rarely waited for. But a redirect, a robots.txt or a discovered board can lead
to any host, and a node that seems dead may not be.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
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
from jobspiders.store import hosts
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
        self._asking = Counter[str]()
        crawler.signals.connect(self._let_hosts_rest, signals.spider_closed)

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
        asyncio.get_running_loop().call_later(ASK_EVERY, self._release_when_rested, slot)
        if waited:
            await asyncio.sleep(self.context.hosts.gap(host))  # a process that was killed has not let it rest
            if paced := self.crawler.engine.downloader.slots.get(slot.name):
                paced.lastseen = time.monotonic()
        self._heed_pause(slot, host)

    def _heed_pause(self, slot: Slot, host: str) -> None:
        """The host may have asked another process for one."""
        with self.context.home.store.read() as db:
            pause = hosts.pauses_at(db, utc_now()).get(slot.name)
        if pause:
            self.context.hosts.put_off(host, (pause.until - utc_now()).total_seconds(), pause.reason, remember=False)
            self.context.hosts.refuse_if_put_off(host)

    def _release_when_rested(self, slot: Slot) -> None:
        left = max(self._rests_until[slot.name], slot.resume_at, slot.paid_until) - time.monotonic()
        if self._asking[slot.name] or left > 0:
            asyncio.get_running_loop().call_later(max(left, ASK_EVERY), self._release_when_rested, slot)
        else:
            del self._rests_until[slot.name]
            self.locks.release(f"slot {slot.name}")

    async def _let_hosts_rest(self) -> None:
        if not self.context.stopping:
            await asyncio.sleep(max(self._rests_until.values(), default=0) - time.monotonic())


class TurnTakingHandler(HTTP11DownloadHandler):
    """The last step before the wire. A middleware's check would be stale after the request's wait for its slot."""

    async def download_request(self, request: Request) -> Response:
        turns = self.crawler.get_addon(Turns)
        assert turns is not None
        async with turns.at(host_of(request)):
            return await super().download_request(request)
