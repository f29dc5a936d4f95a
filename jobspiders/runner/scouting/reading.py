"""Reads a small part of a board with its source's own spider, and stores nothing."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import cast

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from twisted.python.failure import Failure

from jobspiders.crawl.detail_requests import own_detail_request
from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.spider_factory import SpiderFactory
from jobspiders.fetch.failures import Problem
from jobspiders.fetch.robots import Disallowed
from jobspiders.items import Board, CacheValidator, Listing, Posting
from jobspiders.parsing.rows import clean_posting
from jobspiders.rules.identity import with_detail
from jobspiders.runner.scouting.backends import has_own_host
from jobspiders.spiders.base.board import BoardSpider
from jobspiders.spiders.base.pagination import PaginationState

logger = logging.getLogger(__name__)

USUAL_PAGES, MAX_PAGES = 2, 6  # of one look; those beyond the usual are read only while they have the wanted role
MAX_SEARCHES = 4
MAX_REQUESTS_PER_PAGE = 4  # some sources first ask for a token or a site's number
LAST_ROWS = 3
TIMEOUT = 20  # seconds; a watched board's request may be waiting for the same host
SCOUTING_PRIORITY = -2  # after all other requests to the host


@dataclass
class Sample:
    """The postings that one look at a board has seen."""

    postings: dict[str, Posting] = field(default_factory=dict)
    size: int = 0  # of the whole board, as far as that is known
    pages: int = 0
    is_whole: bool = False
    is_unchanged: bool = False
    is_disallowed: bool = False  # by robots.txt
    validator: CacheValidator | None = None
    problem: Problem | None = None


class SampleReader:
    """Reads one board's listing or, if that has pages, its first pages or a search for the wanted roles."""

    def __init__(self, crawler: Crawler, board: Board, has_wanted_title: Callable[[Posting], bool]) -> None:
        self.crawler, self.board, self.has_wanted_title = crawler, board, has_wanted_title
        self.spider = cast(BoardSpider, SpiderFactory.of(crawler).spider(board.source))
        self.sample = Sample()
        self._first_page = self.spider.list_request(board, 0)

    async def read(self, search_words: Sequence[str]) -> Sample:
        """Send the look's requests. The newest postings are read too, unless searches use up the usual pages."""
        sample, searches = self.sample, search_words[:MAX_SEARCHES] if self.spider.search_field else ()
        if len(searches) < USUAL_PAGES:
            await self._read_pages("", min_pages=1 if searches else USUAL_PAGES, may_go_on=not searches)
        for words in searches:
            if not (sample.is_whole or sample.is_unchanged or sample.problem):
                await self._read_pages(words, min_pages=1, may_go_on=True)
        sample.size = max(sample.size, len(sample.postings))
        return sample

    async def with_description(self, posting: Posting) -> Posting:
        """Return the posting with its description, or as it is if that cannot be fetched."""
        request = own_detail_request(self.spider, posting, self.board, CrawlResources.of(self.crawler).sources)
        response = await self._download(request) if request else None
        if isinstance(response, Response):
            try:
                return with_detail(posting, clean_posting(self.spider.read_detail(response, posting, self.board)))
            except Exception as error:
                logger.debug("Could not read %s: %r", response.url, error)
        return posting

    async def _read_pages(self, words: str, *, min_pages: int, may_go_on: bool) -> None:
        """Follow the spider's requests for the listing, or for a search in it, until enough pages have come."""
        sample, is_search = self.sample, False
        step: Request | Listing = self.spider.start_read(self.board, self._first_page.copy())
        assert isinstance(step, Request)
        state: PaginationState = step.cb_kwargs["state"]
        while isinstance(step, Request) and self._wants_more(state, min_pages, may_go_on):
            if not state.pages:
                self._first_page = step  # the next search need not ask for a token again
            search = self.spider.search_request(step, self.board, words)
            request, is_search = search or step.copy(), bool(search and words)
            if is_search:
                request.meta.pop("validator", None)
            result = await self._download(request)
            sample.is_disallowed = isinstance(result, Failure) and isinstance(result.value, Disallowed)
            handle = (
                self.spider.parse(result, state) if isinstance(result, Response) else self.spider.on_failure(result)
            )
            for step in handle:
                if isinstance(step, Listing):  # a very large board comes in batches
                    sample.postings |= {posting.source_id: posting for posting in step.postings}
        sample.postings |= state.buffer.postings
        sample.pages += state.pages
        sample.size = max(sample.size, state.total or 0)
        if isinstance(step, Listing) and not is_search:
            sample.is_whole, sample.is_unchanged = step.outcome in ("ok", "empty"), step.outcome == "unchanged"
            sample.validator = step.validator if state.pages <= 1 else None
        sample.problem = next(iter(state.problems), None) if isinstance(step, Listing) or not state.pages else None
        if not (state.pages or sample.is_unchanged or sample.problem):
            sample.problem = Problem("unparseable", "its listing was not reached")

    def _wants_more(self, state: PaginationState, min_pages: int, may_go_on: bool) -> bool:
        if state.listing.requests > MAX_REQUESTS_PER_PAGE * (state.pages + 1):
            return False
        if state.pages < min_pages:
            return True
        if not may_go_on or self.sample.pages + state.pages >= MAX_PAGES:
            return False
        # Searches for similar roles give much the same rows, so those of an earlier search are no reason to go on.
        last_rows = islice(reversed(state.buffer.postings.items()), LAST_ROWS)
        return any(key not in self.sample.postings and self.has_wanted_title(row) for key, row in last_rows)

    async def _download(self, request: Request) -> Response | Failure:
        """Send the request through the scheduler, without retries: a host that is in trouble is left alone."""
        result: asyncio.Future[Response | Failure] = asyncio.get_running_loop().create_future()
        meta = request.meta | {"scouting": True, "max_retry_times": 0, "download_timeout": TIMEOUT}
        settle = partial(_settle, result)
        request = request.replace(callback=settle, errback=settle, priority=SCOUTING_PRIORITY, meta=meta)
        if has_own_host(self.board):
            # Scrapy would keep the connections to thousands of hosts open for minutes.
            request.headers["Connection"] = "close"
        self.crawler.engine.crawl(request)
        return await result


def _settle(future: asyncio.Future[Response | Failure], result: Response | Failure, **_: object) -> None:
    if not future.cancelled():
        future.set_result(result)
