import logging
from collections.abc import Iterator
from typing import Any

from scrapy import Request
from scrapy.http import Response, TextResponse

from jobspiders.fetch.hosts import SITE
from jobspiders.ingest.watchlist import careers_page
from jobspiders.items import Board, Kind, Listing, Posting, utc_now
from jobspiders.parsing.jobposting import job_postings
from jobspiders.rules.identity import short_hash_of_bytes
from jobspiders.spiders.base.board import BoardSpider, validator_for
from jobspiders.spiders.career_sites.crawl import CareerSiteCrawl
from jobspiders.spiders.career_sites.history import stored_postings
from jobspiders.spiders.career_sites.inline_jobs import has_no_page
from jobspiders.spiders.career_sites.pages import VisiblePage
from jobspiders.spiders.career_sites.steps import Steps, advance
from jobspiders.spiders.registry import catalogue

logger = logging.getLogger(__name__)


class CareersSpider(BoardSpider):
    """Any employer's careers page: the ATS behind it, else its JobPosting markup, else its links and sitemap.

    Docs: https://schema.org/JobPosting
    Checked against: real responses; notes only for sitemaps and frames
    Caveats: jobs that have neither markup nor a page of their own, such as PDFs, are not found.
    """

    name = "careers"
    kind = Kind.PAGE
    pace = SITE
    directness = ("career_hub", 78)

    def board_from(self, url: str) -> Board | None:
        return catalogue().board_at(url) or careers_page(url)

    def first_request(self, board: Board) -> Request:
        request = next(advance(self._read_site(board), self.crawler))
        assert isinstance(request, Request)
        return request

    def detail_request(self, posting: Posting, board: Board) -> Request | None:
        return None if has_no_page(posting) else Request(posting.url)

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        return job_postings(response.text, response.url)[0]

    def is_gone(self, response: Response) -> bool:
        return isinstance(response, TextResponse) and VisiblePage(response.text).is_closed()

    def parse(self, response: Response, *args: Any, **kwargs: Any) -> Iterator[Request | Listing]:
        """Read a site from a response that this spider did not request, as `scrapy parse` provides."""
        steps = self._read_site(self.given_board(response.url))
        next(steps)
        return advance(steps, self.crawler, response)

    def _read_site(self, board: Board) -> Steps[Listing]:
        holds = board.validator and board.validator.expires_at > utc_now()
        meta = {"validator": board.validator} if holds else {}
        first = yield Request(board.url, meta=meta, priority=int(board.starred))
        if isinstance(first, Response) and "cached" in first.flags:
            return Listing(board, "unchanged", validator=board.validator)
        crawl = CareerSiteCrawl(board, lambda urls: stored_postings(self.resources.home.store, urls))
        validator = validator_for(first, None, short_hash_of_bytes(first.body)) if isinstance(first, Response) else None
        steps = crawl.read(first)
        del first  # a read can take minutes
        try:
            listing = yield from steps
        except Exception:
            logger.info("Could not read %s", board.url, exc_info=True)
            return Listing(board, "unparseable", "a page could not be read; see the log")
        if crawl.is_single_page and listing.outcome == "ok":
            listing.validator = validator
        return listing
