"""Schedules requests with one queue for each slot.

Scrapy's own scheduler lets a long queue for a slow host starve the others.
"""

import heapq
import itertools
from collections import deque
from typing import Self

from scrapy import Request
from scrapy.core.downloader import Downloader
from scrapy.core.scheduler import BaseScheduler
from scrapy.crawler import Crawler
from scrapy.utils.httpobj import urlparse_cached

from jobspiders.fetch.state import FetchState


def host_of(request: Request) -> str:
    return urlparse_cached(request).hostname or ""


class SlotDownloader(Downloader):
    """Chooses the slot by the host alone, so that robots.txt and redirects obey the same rate limit."""

    def get_slot_key(self, request: Request) -> str:
        return FetchState.from_addons(self.crawler).hosts.slot(host_of(request)).name


class HostScheduler(BaseScheduler):
    """Gives the downloader one request at a time for each slot, going round the slots in order."""

    supports_skip_dupefilter_once = True  # nothing is filtered: pagination drops its own repeats

    def __init__(self, downloader: Downloader) -> None:
        self.downloader = downloader
        self._queues: dict[str, list[tuple[int, int, Request]]] = {}
        self._ready: deque[str] = deque()
        self._busy: dict[str, Request] = {}
        self._arrivals = itertools.count()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.engine.downloader)

    def has_pending_requests(self) -> bool:
        return bool(self._queues)

    def enqueue_request(self, request: Request) -> bool:
        slot = self.downloader.get_slot_key(request)
        if slot not in self._queues and slot not in self._busy:
            self._ready.append(slot)
        heapq.heappush(self._queues.setdefault(slot, []), (-request.priority, next(self._arrivals), request))
        return True

    def next_request(self) -> Request | None:
        for slot in [slot for slot, request in self._busy.items() if request not in self.downloader.active]:
            del self._busy[slot]
            if slot in self._queues:
                self._ready.append(slot)
        if not self._ready:
            return None
        slot = self._ready.popleft()
        self._busy[slot] = heapq.heappop(self._queues[slot])[-1]
        if not self._queues[slot]:
            del self._queues[slot]
        return self._busy[slot]
