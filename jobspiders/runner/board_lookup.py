"""Finds the boards behind careers pages and company names, for `boards add`."""

import logging
from dataclasses import dataclass, field, replace
from typing import cast

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.spider_factory import SpiderFactory
from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.errors import InputError
from jobspiders.fetch.failures import Problem
from jobspiders.formatting import Progress
from jobspiders.home import Home
from jobspiders.ingest.directory import boards_of_companies
from jobspiders.ingest.watchlist import BoardInput
from jobspiders.items import Board, Listing, Posting
from jobspiders.parsing.employers import names_in
from jobspiders.parsing.responses import read_html
from jobspiders.rules.identity import company_key
from jobspiders.runner.directory.update import update_directories
from jobspiders.runner.steps import run_steps
from jobspiders.spiders.base.board import BoardSpider
from jobspiders.spiders.career_sites.crawl import CareerSiteCrawl
from jobspiders.spiders.career_sites.ownership import resembles, slugs_for
from jobspiders.spiders.career_sites.steps import Steps
from jobspiders.spiders.registry import catalogue

logger = logging.getLogger(__name__)

# The ATSs whose board names can be guessed. Those with the strictest rate limits come last.
LARGE_ATSS = ("greenhouse", "lever", "ashby", "recruitee", "personio", "smartrecruiters", "workable")
MAX_JOB_PAGES = 3  # enough to tell that a site's jobs can be read
MAX_NAMES = 500
_UNNAMED = "?"


@dataclass
class UncertainBoard:
    """A board that may be the wanted company's, with one posting by which the user can tell, if it was read."""

    board: Board  # with the name that it gives itself, if it gives one
    sample: Posting | None = None


@dataclass
class Search:
    """The search for one company's board, and what it has found."""

    entry: BoardInput
    boards: list[Board] = field(default_factory=list)
    doubts: list[UncertainBoard] = field(default_factory=list)
    unasked: dict[str, str] = field(default_factory=dict)  # why a source could not be checked, by its name
    is_done: bool = False


class Lookup:
    """One crawl that reads careers pages and searches for companies by name, first in the directory."""

    def __init__(self, pages: list[Board], names: list[BoardInput]) -> None:
        if len(names) > MAX_NAMES:
            raise InputError(
                f"{len(names):,} names are too many to look up at once. Give {MAX_NAMES} at most, or URLs."
            )
        self.listings = {page.key: Listing(page, "not_run", "no network") for page in pages}
        self.searches = [Search(entry) for entry in {company_key(entry.url): entry for entry in names}.values()]
        self.warnings: list[str] = []
        self._done = 0

    def run(self, home: Home, progress: Progress) -> None:
        """Run the crawl, and fill in `listings`, `searches` and `warnings`."""
        crawler = run_steps(home, self._tasks, progress, self._search_directory if self.searches else None)
        if StopSwitch.of(crawler).offline:
            for search in self.searches:
                search.is_done = False
        else:
            self.warnings = Reporter.of(crawler).warnings

    async def _search_directory(self, crawler: Crawler) -> None:
        await update_directories(crawler)
        with CrawlResources.of(crawler).home.store.read() as db:
            listed = boards_of_companies(db, [search.entry.url for search in self.searches])
        for search in self.searches:
            search.boards = listed[search.entry.url].certain
            search.doubts = [UncertainBoard(board) for board in listed[search.entry.url].possible]

    def _tasks(self, crawler: Crawler) -> list[Steps[None]]:
        looks = [self._read_page(listing.board) for listing in self.listings.values()]
        tasks = looks + [search_for(search, crawler) for search in self.searches if not search.boards]
        return [self._with_progress(task, crawler, len(tasks)) for task in tasks]

    def _with_progress(self, task: Steps[None], crawler: Crawler, total: int) -> Steps[None]:
        Reporter.of(crawler).progress("Looking for boards", self._done, total - self._done)
        yield from task
        self._done += 1
        Reporter.of(crawler).progress("Looking for boards", self._done, total - self._done)

    def _read_page(self, page: Board) -> Steps[None]:
        site_crawl = CareerSiteCrawl(page, lambda urls: {}, MAX_JOB_PAGES)
        self.listings[page.key] = yield from site_crawl.read((yield Request(page.url)))


def search_for(search: Search, crawler: Crawler) -> Steps[None]:
    """Try likely board names on each large ATS, until a board with postings has the wanted company name."""
    name = search.entry.url
    for source, slug in ((source, slug) for slug in slugs_for(name) for source in LARGE_ATSS):
        found = yield from _try_board(catalogue().spiders[source].board_named(slug), search, crawler)
        if found and found.board.company and company_key(found.board.company) == company_key(name):
            search.boards = [found.board]
            break
        if found and (not found.board.company or resembles(found.board.company, name)):
            search.doubts = [*(doubt for doubt in search.doubts if doubt.board.key != found.board.key), found]
    search.is_done = True


def _try_board(board: Board, search: Search, crawler: Crawler) -> Steps[UncertainBoard | None]:
    """Return the board as a candidate if it exists and has postings."""
    spider = cast(BoardSpider, SpiderFactory.of(crawler).spider(board.source))
    # Postings that name no employer get the board's name, and one made from our own guess would prove nothing.
    response = yield spider.list_request(replace(board, company=_UNNAMED), 0)
    if isinstance(response, Problem):
        if response.status is None or response.status == 429 or response.status >= 500:
            search.unasked[board.source] = response.reason
        return None
    try:
        sample = spider.read_postings(response, replace(board, company=_UNNAMED))[0]
    except Exception as error:
        logger.info("%s has no postings to read: %r", board.url, error)
        return None
    if sample.company != _UNNAMED:
        return UncertainBoard(replace(board, company=sample.company), sample)
    page = yield Request(board.url)
    names = names_in(read_html(page)) if isinstance(page, Response) else []
    return UncertainBoard(replace(board, company=next(iter(names), None)), sample)
