"""Schedules requests with one queue for each slot.

Scrapy's own scheduler lets a long queue for a slow host starve the others.
"""

import heapq
import itertools
import time
from collections import deque
from typing import Self

from scrapy import Request
from scrapy.core.downloader import Downloader
from scrapy.core.scheduler import BaseScheduler
from scrapy.crawler import Crawler
from scrapy.utils.httpobj import urlparse_cached

from jobspiders.fetch.state import FetchState

MAX_LOW_PRIORITY_WAIT = 120.0  # seconds; under `watch`, a host may never run out of other requests
MAX_BACKGROUND_HOLD = 3.0  # seconds, after which a slow request no longer counts towards the background limit


def host_of(request: Request) -> str:
    return urlparse_cached(request).hostname or ""


class SlotDownloader(Downloader):
    """Chooses the slot by the host alone, so that robots.txt and redirects obey the same rate limit."""

    def get_slot_key(self, request: Request) -> str:
        return FetchState.from_addons(self.crawler).hosts.slot(host_of(request)).name


class HostScheduler(BaseScheduler):
    """Gives the downloader one request at a time for each slot, going round the slots in order.

    A request with a negative priority lets later ones pass, but only for a while. Of the requests with
    `meta["background"]`, at most `JOBSPIDERS_BACKGROUND_CONCURRENCY` are downloaded at once.
    """

    supports_skip_dupefilter_once = True  # nothing is filtered: pagination drops its own repeats

    def __init__(self, downloader: Downloader, max_background: int) -> None:
        self.downloader, self.max_background = downloader, max_background
        self._queues: dict[str, list[tuple[int, float, int, Request]]] = {}
        self._ready: deque[str] = deque()
        self._busy: dict[str, Request] = {}
        self._background_since: dict[str, float] = {}  # by busy slot
        self._arrivals = itertools.count()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.engine.downloader, crawler.settings.getint("JOBSPIDERS_BACKGROUND_CONCURRENCY", 1))

    def has_pending_requests(self) -> bool:
        return bool(self._queues)

    def enqueue_request(self, request: Request) -> bool:
        slot = self.downloader.get_slot_key(request)
        if slot not in self._queues and slot not in self._busy:
            self._ready.append(slot)
        due = time.monotonic() + (MAX_LOW_PRIORITY_WAIT if request.priority < 0 else 0)
        entry = -max(request.priority, 0), due, next(self._arrivals), request
        heapq.heappush(self._queues.setdefault(slot, []), entry)
        return True

    def next_request(self) -> Request | None:
        for slot in [slot for slot, request in self._busy.items() if request not in self.downloader.active]:
            del self._busy[slot]
            self._background_since.pop(slot, None)
            if slot in self._queues:
                self._ready.append(slot)
        return self._take_from(ready) if (ready := self._next_slot()) is not None else None

    def _next_slot(self) -> str | None:
        """Return the first ready slot whose next request may be sent now."""
        now = time.monotonic()
        if sum(now - since < MAX_BACKGROUND_HOLD for since in self._background_since.values()) < self.max_background:
            return next(iter(self._ready), None)
        return next((slot for slot in self._ready if not self._queues[slot][0][-1].meta.get("background")), None)

    def _take_from(self, slot: str) -> Request:
        self._ready.remove(slot)
        self._busy[slot] = heapq.heappop(self._queues[slot])[-1]
        if not self._queues[slot]:
            del self._queues[slot]
        if self._busy[slot].meta.get("background"):
            self._background_since[slot] = time.monotonic()
        return self._busy[slot]
