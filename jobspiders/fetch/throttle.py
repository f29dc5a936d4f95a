"""AutoThrottle, held to each host's own least gap."""

import time

from scrapy import Request, Spider, signals
from scrapy.core.downloader import Slot
from scrapy.crawler import Crawler
from scrapy.extensions.throttle import AutoThrottle
from scrapy.http import Response

from jobspiders.fetch.scheduler import host_of
from jobspiders.fetch.state import FetchState


class HostThrottle(AutoThrottle):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.hosts = FetchState.from_addons(crawler).hosts
        crawler.signals.connect(self._hold, signals.request_reached_downloader)

    def _hold(self, request: Request) -> None:
        host = host_of(request)
        ours = self.hosts.slot(host)
        slot = self.crawler.engine.downloader.slots[ours.name]
        slot.delay = max(slot.delay, self.hosts.gap(host))
        slot.lastseen = max(slot.lastseen, ours.book() - slot.delay)

    def _response_downloaded(self, response: Response, request: Request, spider: Spider) -> None:
        super()._response_downloaded(response, request, spider)
        host, latency = host_of(request), request.meta.get("download_latency", 0)
        ours = self.hosts.slot(host)
        slot = self.crawler.engine.downloader.slots[ours.name]
        # The host counts from when a request reached it, which a handshake may have put off.
        late_by = latency if ours.quickest_answer == float("inf") else max(0, latency - ours.quickest_answer)
        ours.quickest_answer = min(ours.quickest_answer, latency)
        slot.delay = max(slot.delay, self.hosts.gap(host))
        slot.lastseen = max(slot.lastseen, slot.lastseen + late_by + self.hosts.gap(host) - slot.delay)
        self.hosts.last_answer_at = time.time()

    def _adjust_delay(self, slot: Slot, latency: float, response: Response) -> None:
        # AutoThrottle speeds up on a 200 only, and most of our answers are 304.
        super()._adjust_delay(slot, latency, response.replace(status=200) if response.status == 304 else response)
