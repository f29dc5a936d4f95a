"""Groups duplicates during a long crawl, which mostly waits for its hosts, so that little is left for its end."""

import asyncio
import logging
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from jobspiders.crawl.resources import CrawlResources
from jobspiders.ingest.duplicates import groups

logger = logging.getLogger(__name__)


class BackgroundGrouping:
    def __init__(self, crawler: Crawler) -> None:
        self.interval = crawler.settings.getfloat("JOBSPIDERS_GROUPING_INTERVAL")
        self.resources = CrawlResources.of(crawler)
        if self.resources.uses_temp_store:
            raise NotConfigured
        crawler.signals.connect(self._start, signals.spider_opened)
        crawler.signals.connect(self._stop, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def _start(self) -> None:
        self._task = asyncio.create_task(self._group_periodically())

    def _stop(self) -> None:
        self._task.cancel()

    async def _group_periodically(self) -> None:
        try:
            while True:
                await asyncio.sleep(self.interval)
                while await asyncio.to_thread(groups.step, self.resources.home):
                    pass
        except Exception:
            logger.exception("Duplicates are left to be grouped after the crawl")
