"""Groups duplicates during a long crawl, which mostly waits for its hosts, so that little is left for its end."""

import asyncio
import logging
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from jobspiders.crawl.context import Context
from jobspiders.ingest.duplicates import groups

logger = logging.getLogger(__name__)


class BackgroundGrouping:
    def __init__(self, crawler: Crawler) -> None:
        self.interval = crawler.settings.getfloat("JOBSPIDERS_GROUPING_INTERVAL")
        self.context = Context.of(crawler)
        if self.context.is_trial:
            raise NotConfigured
        crawler.signals.connect(self._begin, signals.spider_opened)
        crawler.signals.connect(self._end, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def _begin(self) -> None:
        self._task = asyncio.create_task(self._keep_up())

    def _end(self) -> None:
        self._task.cancel()

    async def _keep_up(self) -> None:
        try:
            while True:
                await asyncio.sleep(self.interval)
                while await asyncio.to_thread(groups.step, self.context.home):
                    pass
        except Exception:
            logger.exception("Duplicates are left to be grouped after the crawl")
