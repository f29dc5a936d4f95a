"""The undocumented parts of Scrapy that fetch/ relies on. A failure here means that an upgrade has changed one.

test_rate_limits.py does the same for the downloader's slots and AutoThrottle.
"""

import asyncio
import inspect
import re
from pathlib import Path
from unittest.mock import AsyncMock, Mock

import pytest
from scrapy import Request
from scrapy.core.downloader import Downloader
from scrapy.core.downloader.contextfactory import _load_context_factory_from_settings
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.core.scraper import Scraper, _Slot
from scrapy.downloadermiddlewares.retry import RetryMiddleware
from scrapy.extensions.feedexport import FeedExporter
from scrapy.extensions.throttle import AutoThrottle
from scrapy.http import Response
from scrapy.resolver import CachingThreadedResolver, dnscache
from scrapy.utils.test import get_crawler
from twisted.internet.ssl import OpenSSLDefaultPaths

import jobspiders
from jobspiders.fetch import scrapy_internals
from jobspiders.spiders import lever

URL = "https://quillmark.example/"


@pytest.mark.parametrize(
    ("method", "parameters"),
    [
        (AutoThrottle._response_downloaded, "response request spider"),
        (AutoThrottle._adjust_delay, "slot latency response"),
        (RetryMiddleware._retry, "request reason"),
        (Downloader.get_slot_key, "request"),
        (HTTP11DownloadHandler.download_request, "request"),
        (FeedExporter.item_scraped, "item spider"),
        (FeedExporter.close_spider, "spider"),
        (OpenSSLDefaultPaths._addCACertsToContext, "context"),
    ],
    ids=lambda value: getattr(value, "__qualname__", ""),
)
def test_the_methods_that_we_override_or_call_keep_their_parameters(method, parameters):
    assert list(inspect.signature(method).parameters) == ["self", *parameters.split()]


def test_the_http_handler_exposes_its_tls_options():
    # The handler cannot be built without installing a reactor, which would affect later tests.
    assert "self._contextFactory" in inspect.getsource(HTTP11DownloadHandler.__init__)
    assert isinstance(_load_context_factory_from_settings(get_crawler())._get_cert_options_kwargs(), dict)


def test_the_resolver_uses_the_shared_dns_cache(monkeypatch):
    resolver, found = CachingThreadedResolver(Mock(), 10, 1), []
    monkeypatch.setitem(dnscache, "quillmark.example", "192.0.2.1")
    resolver.getHostByName("quillmark.example").addCallback(found.append)
    assert found == ["192.0.2.1"]


def test_the_playwright_handler_can_be_started_late():
    from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler as Handler

    assert inspect.iscoroutinefunction(Handler._launch) and inspect.iscoroutinefunction(Handler._maybe_launch_browser)


def test_spiders_are_found_in_a_package():
    [spider] = scrapy_internals.spider_classes(lever)
    loader = scrapy_internals.GivenSpiderLoader({"lever": spider})
    assert (loader.list(), loader.load("lever")) == (["lever"], lever.LeverSpider)


def test_a_response_in_the_scraper_counts_as_not_parsed():
    crawler = Mock(**{"engine.scraper": Scraper(get_crawler())})
    assert scrapy_internals.all_responses_parsed(crawler)
    crawler.engine.scraper.slot = slot = _Slot(get_crawler())
    assert scrapy_internals.all_responses_parsed(crawler)
    slot.add_response_request(Response(URL), Request(URL))
    assert not scrapy_internals.all_responses_parsed(crawler, except_for=1)
    slot.next_response_request_deferred()
    assert not scrapy_internals.all_responses_parsed(crawler)
    assert scrapy_internals.all_responses_parsed(crawler, except_for=1)


def test_a_download_without_delay_passes_the_middlewares_and_uses_no_slot():
    async def download():
        crawler = get_crawler(settings_dict={"USER_AGENT": "quillbot"})
        crawler.spider = Mock(spec=[])
        downloader = Downloader(crawler)
        assert inspect.iscoroutinefunction(downloader.handlers.download_request_async)
        downloader.handlers.download_request_async = AsyncMock(return_value=Response(URL, body=b"jobs"))
        response = await scrapy_internals.download_without_delay(Mock(**{"engine.downloader": downloader}), request)
        return response.body, downloader.slots

    request = Request(URL)
    assert asyncio.run(download()) == (b"jobs", {})
    assert request.headers["User-Agent"] == b"quillbot"


def test_no_other_package_uses_scrapys_internals():
    root = Path(jobspiders.__file__).parent
    internal = re.compile(
        r"from scrapy\.(core|extensions|resolver|downloadermiddlewares|utils\.spider)\b|walk_modules"
        r"|\.engine\.(downloader|scraper|_)"
    )
    users = {path.relative_to(root).parts[0] for path in root.rglob("*.py") if internal.search(path.read_text("utf-8"))}
    assert users == {"fetch"}
