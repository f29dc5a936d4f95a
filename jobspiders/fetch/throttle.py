"""Applies each host's rate limit to Scrapy's downloader slots."""

import time

from scrapy import Request, Spider, signals
from scrapy.core.downloader import Slot
from scrapy.crawler import Crawler
from scrapy.extensions.throttle import AutoThrottle
from scrapy.http import Response

from jobspiders.fetch.scheduler import host_of
from jobspiders.fetch.state import FetchState


class HostThrottle(AutoThrottle):
    """An AutoThrottle that may lengthen a host's delay, but never shortens it below the host's rate limit."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.hosts = FetchState.from_addons(crawler).hosts
        crawler.signals.connect(self._apply_rate_limit, signals.request_reached_downloader)

    def _apply_rate_limit(self, request: Request) -> None:
        """Delay the request's downloader slot until the host's rate limit and backoff allow it."""
        host = host_of(request)
        ours = self.hosts.slot(host)
        slot = self.crawler.engine.downloader.slots[ours.name]
        slot.delay = max(slot.delay, self.hosts.gap(host))
        slot.lastseen = max(slot.lastseen, ours.reserve() - slot.delay)

    def _response_downloaded(self, response: Response, request: Request, spider: Spider) -> None:
        super()._response_downloaded(response, request, spider)
        host, latency = host_of(request), request.meta.get("download_latency", 0)
        ours = self.hosts.slot(host)
        slot = self.crawler.engine.downloader.slots[ours.name]
        # The host counts from when a request reached it, which a handshake may have delayed.
        late_by = latency if ours.min_latency == float("inf") else max(0, latency - ours.min_latency)
        ours.min_latency = min(ours.min_latency, latency)
        slot.delay = max(slot.delay, self.hosts.gap(host))
        slot.lastseen = max(slot.lastseen, slot.lastseen + late_by + self.hosts.gap(host) - slot.delay)
        self.hosts.last_response_at = time.time()

    def _adjust_delay(self, slot: Slot, latency: float, response: Response) -> None:
        # AutoThrottle speeds up on a 200 only, and most of our responses are 304.
        super()._adjust_delay(slot, latency, Response(response.url) if response.status == 304 else response)
