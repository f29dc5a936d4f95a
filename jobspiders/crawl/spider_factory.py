"""Builds each source's spider inside the running crawler, so that all sources share its rate limits."""

from typing import Protocol, cast

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from jobspiders.crawl.addon import Addon
from jobspiders.crawl.resources import CrawlResources
from jobspiders.fetch.failures import Problem
from jobspiders.items import Board, Posting


class BoardReader(Protocol):
    """The methods that a crawl calls on a source's spider. `BoardSpider` implements and documents them."""

    def first_request(self, board: Board) -> Request: ...
    def detail_request(self, posting: Posting, board: Board) -> Request | None: ...
    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting: ...
    def text_listings(self, board: Board, missing: int) -> list[Request]: ...
    def read_postings(self, response: Response, board: Board) -> list[Posting]: ...
    def is_gone(self, response: Response) -> bool: ...
    def explain(self, response: Response, board: Board) -> Request | Problem: ...


class SpiderFactory(Addon):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._classes = CrawlResources.of(crawler).sources.spiders
        self._spiders: dict[str, BoardReader] = {}

    def spider(self, source: str) -> BoardReader:
        """Return the spider that reads this source's boards, building it on first use."""
        if source not in self._spiders:
            wanted, running = self._classes[source], self.crawler.spider
            spider = running if isinstance(running, wanted) else wanted.from_crawler(self.crawler)
            self._spiders[source] = cast(BoardReader, spider)
        return self._spiders[source]
