"""Looks, now, for the boards behind careers pages and company names."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from scrapy import Request
from scrapy.http import Response

from jobspiders.crawl.context import Context
from jobspiders.errors import InputError
from jobspiders.fetch.failures import Problem
from jobspiders.home import Home
from jobspiders.ingest.watchlist import Wish
from jobspiders.items import Board, Listing, Posting
from jobspiders.parsing.employers import names_in
from jobspiders.parsing.responses import read_html
from jobspiders.rules.identity import company_key
from jobspiders.spiders.career_sites.crawl import Survey
from jobspiders.spiders.career_sites.ownership import resembles, slugs_for
from jobspiders.spiders.career_sites.steps import Steps, run_steps

logger = logging.getLogger(__name__)

# Those whose boards have a name that can be guessed. The slowest to ask come last.
LARGE_ATSS = ("greenhouse", "lever", "ashby", "recruitee", "personio", "smartrecruiters", "workable")
JOB_PAGES = 3  # enough to tell that a site's jobs can be read
MOST_NAMES = 500
_UNNAMED = "?"


@dataclass
class Doubt:
    board: Board  # with the name that it gives itself, if it gives one
    sample: Posting


@dataclass
class Search:
    """For one company's board."""

    wish: Wish
    board: Board | None = None
    doubts: list[Doubt] = field(default_factory=list)
    unasked: dict[str, str] = field(default_factory=dict)  # why, by source
    is_done: bool = False


class Lookup:
    def __init__(self, pages: list[Board], names: list[Wish]) -> None:
        if len(names) > MOST_NAMES:
            raise InputError(
                f"{len(names):,} names are too many to look up at once. Give {MOST_NAMES} at most, or URLs."
            )
        self.listings = {page.key: Listing(page, "not_run", "no network") for page in pages}
        self.searches = [Search(wish) for wish in {company_key(wish.url): wish for wish in names}.values()]
        self._done = 0

    def run(self, home: Home, progress: Callable[..., None]) -> None:
        if run_steps(home, self._tasks, progress).offline:
            for search in self.searches:
                search.is_done = False

    def _tasks(self, context: Context) -> list[Steps[None]]:
        looks = [self._look(listing.board) for listing in self.listings.values()]
        tasks = looks + [search_for(search, context) for search in self.searches]
        return [self._counted(task, context, len(tasks)) for task in tasks]

    def _counted(self, task: Steps[None], context: Context, total: int) -> Steps[None]:
        context.progress("Looking for boards", self._done, total - self._done)
        yield from task
        self._done += 1
        context.progress("Looking for boards", self._done, total - self._done)

    def _look(self, page: Board) -> Steps[None]:
        survey = Survey(page, lambda urls: {}, JOB_PAGES)
        self.listings[page.key] = yield from survey.read((yield Request(page.url)))


def search_for(search: Search, context: Context) -> Steps[None]:
    """Stops at the first board with postings that gives itself the wanted name."""
    name = search.wish.url
    for source, slug in ((source, slug) for slug in slugs_for(name) for source in LARGE_ATSS):
        found = yield from _try(context.spider(source).board_named(slug), search, context)
        if found and found.board.company and company_key(found.board.company) == company_key(name):
            search.board = found.board
            break
        if found and (not found.board.company or resembles(found.board.company, name)):
            search.doubts.append(found)
    search.is_done = True


def _try(board: Board, search: Search, context: Context) -> Steps[Doubt | None]:
    spider = context.spider(board.source)
    # Postings that name no employer get the board's name, and one made from our own guess would prove nothing.
    answer = yield spider.list_request(replace(board, company=_UNNAMED), 0)
    if isinstance(answer, Problem):
        if answer.status is None or answer.status == 429 or answer.status >= 500:
            search.unasked[board.source] = answer.reason
        return None
    try:
        sample = spider.read_postings(answer, replace(board, company=_UNNAMED))[0]
    except Exception as error:
        logger.info("%s has no postings to read: %r", board.url, error)
        return None
    if sample.company != _UNNAMED:
        return Doubt(replace(board, company=sample.company), sample)
    page = yield Request(board.url)
    names = names_in(read_html(page)) if isinstance(page, Response) else []
    return Doubt(replace(board, company=next(iter(names), None)), sample)
