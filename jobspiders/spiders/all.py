from collections.abc import AsyncIterator
from typing import Any, Self

from scrapy import Request
from scrapy.crawler import Crawler

from jobspiders.crawl.selection import Selection
from jobspiders.errors import JobspidersError
from jobspiders.runner.cluster.node import Share
from jobspiders.spiders.base.spider import CycleSpider


class AllSpider(CycleSpider):
    """Hands each board to its source's spider. Scrapy's host limits belong to one crawler, so there is only this one.

    `-a sources=lever,ashby` narrows it. With `-a share=ID`, which `jobspiders cluster` gives, it is a node's crawl.
    """

    name = "all"
    sources = share = ""
    selection: Selection | None = None
    _share: Share

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        if spider.share:
            try:
                spider._share = Share(spider.share, crawler)
            except JobspidersError as error:
                spider.logger.error("%s", error)
                raise SystemExit(1) from None
            spider.home = spider._share.home
        return spider

    def choose(self) -> Selection:
        return self.selection or Selection.of(tuple(filter(None, self.sources.split(","))))

    async def start(self) -> AsyncIterator[Request]:
        if self.share:
            for request in self.context.begin(self._share.start()):
                yield request
        else:
            async for request in super().start():
                yield request
