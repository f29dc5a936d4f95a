"""The delay before each request, with Scrapy's real downloader and AutoThrottle on a clock that the test moves."""

import asyncio
import time
from contextlib import closing
from functools import partial
from itertools import pairwise
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from scrapy import Request
from scrapy.core import downloader as scrapy_downloader
from scrapy.extensions.throttle import AutoThrottle
from scrapy.http import Response
from scrapy.utils.test import get_crawler

from jobspiders import settings
from jobspiders.fetch import hosts
from jobspiders.fetch.scheduler import SlotDownloader
from jobspiders.fetch.state import FetchState
from jobspiders.fetch.throttle import HostThrottle
from jobspiders.spiders.registry import catalogue
from jobspiders.store import Store

SITE, API = "https://quillmark.example/careers", "https://boards-api.greenhouse.io/v1/boards/quillmark/jobs"
POLITENESS = {
    name: value for name, value in vars(settings).items() if name.startswith(("AUTOTHROTTLE", "DOWNLOAD_DELAY"))
}


@pytest.fixture
def gaps(tmp_path, monkeypatch):
    """Return a function that downloads a URL once for each latency, and returns the seconds between the requests."""
    clock, timers = SimpleNamespace(now=1000.0), []

    def call_later(delay, function, *arguments):
        timers.append((clock.now + delay + 1e-9, partial(function, *arguments)))
        return Mock()

    monkeypatch.setattr(scrapy_downloader, "call_later", call_later)
    monkeypatch.setattr(scrapy_downloader, "monotonic", lambda: clock.now)
    monkeypatch.setattr(hosts, "time", SimpleNamespace(monotonic=lambda: clock.now, time=time.time))

    async def download(url, latencies, status=200, crawl_delay=0):
        crawler, sent_at = get_crawler(settings_dict=POLITENESS | {"EXTENSIONS": {AutoThrottle: None}}), []
        state = FetchState(SimpleNamespace(store=store), catalogue())
        state.hosts.crawl_delays[url.split("/")[2]] = crawl_delay
        crawler.addons.addons.append(state)
        crawler.spider = Mock(spec=[])
        downloader = SlotDownloader(crawler)
        crawler.engine = SimpleNamespace(downloader=downloader)
        throttle = HostThrottle(crawler)
        throttle._spider_opened(crawler.spider)

        async def respond(request):
            sent_at.append(clock.now)
            assert request in downloader.active  # the scheduler tells by this that a slot is busy
            return Response(url, status)

        downloader.handlers.download_request_async = respond
        for latency in latencies:
            fetching = downloader.fetch(Request(url, meta={"download_latency": latency}))
            response = fetching.asFuture(asyncio.get_running_loop())
            while not response.done():
                if timers and any(slot.queue for slot in downloader.slots.values()):
                    clock.now, callback = timers.pop()
                    callback()
                await asyncio.sleep(0)
            response.result()
        downloader.close()
        return [round(later - earlier, 2) for earlier, later in pairwise(sent_at)]

    with closing(Store(tmp_path / "hosts.db")) as store:
        yield lambda *arguments, **options: asyncio.run(download(*arguments, **options))


def test_a_site_gets_a_request_every_two_seconds_however_fast_it_is(gaps):
    assert gaps(SITE, [0] * 4) == [2, 2, 2]


def test_an_api_gets_five_requests_a_second(gaps):
    assert gaps(API, [0] * 4) == [0.2, 0.2, 0.2]


@pytest.mark.parametrize(("crawl_delay", "gap"), [(1, 2), (7, 7)])
def test_a_crawl_delay_can_only_lengthen_the_gap(gaps, crawl_delay, gap):
    assert gaps(SITE, [0] * 3, crawl_delay=crawl_delay) == [gap, gap]


@pytest.mark.parametrize("status", [200, 304])
def test_autothrottle_lengthens_the_gap_after_a_slow_response_and_returns_to_the_rate_limit(gaps, status):
    # The slow response's 8 s are added to the usual 2 s. AutoThrottle's delay then starts at 8 s, and halves.
    assert gaps(SITE, [0, 8, 0, 0, 0, 0, 0], status) == [2, 10, 8, 4, 2, 2]
