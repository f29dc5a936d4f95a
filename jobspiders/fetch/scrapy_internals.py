"""Wraps the parts of Scrapy that we need and that are not its documented API.

The other modules of this package also subclass Scrapy's downloader, throttle, retry middleware and HTTP handler.
Nothing outside this package relies on such internals, and tests/fetch/test_scrapy_internals.py checks each of them.
"""

from collections.abc import Collection, Iterable, Iterator
from types import ModuleType
from typing import Any

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedExporter
from scrapy.http import Response
from scrapy.settings import BaseSettings
from scrapy.spiderloader import SpiderLoader
from scrapy.utils.spider import iter_spider_classes


def spider_classes(module: ModuleType) -> Iterator[type[Spider]]:
    """Yield the spiders that Scrapy's spider loader would find in this module."""
    yield from iter_spider_classes(module)


class GivenSpiderLoader(SpiderLoader):
    """A spider loader that searches no modules, and offers the spiders that it is given."""

    def __init__(self, spiders: dict[str, type[Spider]]) -> None:
        self._spiders = spiders


def forget_components(settings: BaseSettings, name: str, paths: Collection[str]) -> None:
    """Remove components from a setting such as EXTENSIONS. Scrapy imports even one that is set to None."""
    for key in (name, f"{name}_BASE"):
        components = settings.getdict(key)
        if any(path in components for path in paths):
            settings.set(key, {path: order for path, order in components.items() if path not in paths}, "cmdline")


def all_responses_parsed(crawler: Crawler, *, except_for: int = 0) -> bool:
    """Return whether no response is waiting for, or inside, a spider's callback or the item pipelines.

    `except_for` is the number of responses in the pipelines that do not count.
    """
    slot = crawler.engine.scraper.slot
    return not slot or (not slot.queue and max(len(slot.active), slot.itemproc_size) <= except_for)


async def download_without_delay(crawler: Crawler, request: Request) -> Request | Response:
    """Send a request through every downloader middleware, without waiting for its downloader slot."""
    downloader = crawler.engine.downloader
    return await downloader.middleware.download_async(downloader.handlers.download_request_async, request)


class ExportOnClose(FeedExporter):
    """A feed exporter that ignores scraped items, and exports `final_items` when the spider closes."""

    def final_items(self) -> Iterable[Any]:
        raise NotImplementedError

    async def item_scraped(self, item: Any, spider: Spider) -> None:
        pass

    async def close_spider(self, spider: Spider) -> None:
        for item in self.final_items():
            await super().item_scraped(item, spider)
        await super().close_spider(spider)
