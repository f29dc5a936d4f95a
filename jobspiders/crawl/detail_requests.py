"""Builds the requests for postings' descriptions, and stores what they return."""

import logging
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.spidermiddlewares.httperror import HttpError
from twisted.python.failure import Failure

from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.signals import postings_changed
from jobspiders.crawl.spider_factory import BoardReader, SpiderFactory
from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.fetch import failures
from jobspiders.fetch.failures import Problem
from jobspiders.fetch.scheduler import host_of
from jobspiders.items import Board, Posting, Record, Sighting, utc_now
from jobspiders.parsing.rows import clean_posting
from jobspiders.parsing.urls import address
from jobspiders.rules import lifecycle
from jobspiders.rules.clock import is_recent
from jobspiders.rules.sources import Sources
from jobspiders.store import fetch_requests, postings, sightings

logger = logging.getLogger(__name__)

MAX_CHECKS_PER_LISTING, MIN_CHECK_INTERVAL = 20, timedelta(days=1)
MAX_ROUTES = 3  # the first request, and those that the spider's `on_error` offers in its place


@dataclass
class DetailRequest:
    """A request about some of a board's postings, and what to do with its result."""

    request: Request
    board: Board
    posting_ids: list[str]  # the postings whose descriptions it fetches
    handle: Callable[[Response | Problem], Request | None]  # returns a further request, if one is needed

    @property
    def host(self) -> str:
        return host_of(self.request)


class DetailFetcher:
    """Sends detail requests through Scrapy's scheduler, like any other request, and stores their results."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.resources = crawler, CrawlResources.of(crawler)
        self.reporter, self.spiders = Reporter.of(crawler), SpiderFactory.of(crawler)
        self.store = self.resources.home.store
        self.done = self.in_progress = 0

    def for_descriptions(self, board: Board, records: list[Record]) -> Iterator[DetailRequest]:
        """Yield the requests for these postings' descriptions, by whichever of the source's routes takes fewer."""
        if records and (requests := self.spiders.spider(board.source).text_listings(board, len(records))):
            reader = self._read_listings(requests, records, board)
            yield DetailRequest(next(reader), board, [record.id for record in records], partial(_resume, reader))
            return
        for record in records:
            if request := self._own_request(record.posting, board):
                yield DetailRequest(request, board, [record.id], partial(self._read_detail, record, board))
            else:
                self.record_failure([record.id], failures=lifecycle.MAX_DESCRIPTION_FAILURES)

    def for_absent(self, board: Board, absent: list[Sighting]) -> Iterator[DetailRequest]:
        """Yield requests that check whether missing postings are gone, which a partial listing cannot show."""
        now = utc_now()
        due = [each for each in absent if not is_recent(each.missing_since, MIN_CHECK_INTERVAL, now)]
        due.sort(key=lambda sighting: sighting.missing_since is not None)
        checked = {each.posting_id: replace(each, missing_since=now) for each in due[:MAX_CHECKS_PER_LISTING]}
        with self.store.write() as db:
            sightings.save(db, checked.values())
            records = postings.by_ids(db, checked)
        for record in records:
            if request := self._own_request(record.posting, board):
                yield DetailRequest(request, board, [], partial(self._close_if_gone, checked[record.id], board))

    def send(self, detail: DetailRequest, priority: int) -> None:
        self._schedule(detail.request, detail, priority)
        self.in_progress += 1

    def record_failure(self, posting_ids: list[str], failures: int, *, is_temporary: bool = False) -> None:
        """Store that these postings' descriptions were not fetched, so that they can be scored without them."""
        if posting_ids:
            with self.store.write() as db:
                records = postings.by_ids(db, posting_ids)
                for record in records:
                    lifecycle.record_description_failure(record, failures, is_temporary=is_temporary, now=utc_now())
                postings.save(db, records, *lifecycle.DESCRIPTION_FIELDS)
                fetch_requests.remove(db, posting_ids)

    def _own_request(self, posting: Posting, board: Board) -> Request | None:
        return own_detail_request(self.spiders.spider(board.source), posting, board, self.resources.sources)

    def _schedule(self, request: Request, detail: DetailRequest, priority: int, route: int = 1) -> None:
        request = request.replace(
            callback=partial(self._handle, detail, priority),
            errback=partial(self._handle_failure, detail, priority, route),
            priority=priority,
        )
        request.meta["background"] = True
        self.crawler.engine.crawl(request)

    def _handle_failure(self, detail: DetailRequest, priority: int, route: int, failure: Failure) -> None:
        error = failure.value
        assert error is not None
        if StopSwitch.of(self.crawler).stopping:
            return
        if not isinstance(error, HttpError):
            self._handle(detail, priority, failures.from_error(error, offline=self.resources.hosts.seem_offline))
        elif isinstance(
            result := self.spiders.spider(detail.board.source).explain(error.response, detail.board), Problem
        ):
            self._handle(detail, priority, result)
        elif route < MAX_ROUTES:
            self._schedule(result, detail, priority, route + 1)
        else:
            self._handle(detail, priority, failures.from_status(error.response))

    def _handle(self, detail: DetailRequest, priority: int, result: Response | Problem) -> None:
        try:
            if following := detail.handle(result):
                self._schedule(following, detail, priority)
                return
        except Exception:
            logger.exception("Could not store what was fetched from %s", detail.host)
        self.in_progress -= 1
        self.done += 1
        self.reporter.progress("Fetching descriptions", self.done, self.in_progress)

    def _read_detail(self, record: Record, board: Board, result: Response | Problem) -> None:
        spider = self.spiders.spider(board.source)
        found = _parse(result, lambda response: [clean_posting(spider.read_detail(response, record.posting, board))])
        self._save(board, [record], {record.id: found[0]} if found else {}, result)

    def _read_listings(
        self, requests: list[Request], records: list[Record], board: Board
    ) -> Generator[Request, Response | Problem, None]:
        """Yield the requests one by one, and receive their results, until every posting has its description."""
        spider, details = self.spiders.spider(board.source), {}
        missing = {record.posting.source_id: record.id for record in records}
        for request in requests:
            result = yield request
            for posting in _parse(result, partial(spider.read_postings, board=board)):
                if posting.source_id in missing:
                    details[missing.pop(posting.source_id)] = posting
            if not missing or isinstance(result, Problem):
                break
        self._save(board, records, details, result)

    def _save(self, board: Board, wanted: list[Record], found: dict[str, Posting], last: Response | Problem) -> None:
        if found:
            self.resources.intake.add_details(found)
        failed = [record.id for record in wanted if record.id not in found]
        is_gone = isinstance(last, Problem) and last.status in (404, 410)
        is_outage = isinstance(last, Problem) and not is_gone
        self.record_failure(failed, failures=0 if is_outage else 1, is_temporary=not is_gone)
        if report := self.reporter.reports.get(board.id):
            report.enriched += len(found)
            report.enrichment_failed += len(failed)
        self.crawler.signals.send_catch_log(postings_changed)

    def _close_if_gone(self, sighting: Sighting, board: Board, result: Response | Problem) -> None:
        spider = self.spiders.spider(board.source)
        if result.status in (404, 410) if isinstance(result, Problem) else spider.is_gone(result):
            self.reporter.reports[board.id].closed += self.resources.intake.mark_gone([sighting], utc_now())


def own_detail_request(spider: BoardReader, posting: Posting, board: Board, sources: Sources) -> Request | None:
    """Return the posting's detail request, if it goes to the source's or the board's host: rows link anywhere."""
    try:
        request = spider.detail_request(posting, board)
    except (ValueError, LookupError, TypeError):
        logger.info("No detail request can be made for %s", posting.url, exc_info=True)
        return None
    at, home = address(request.url) if request else None, address(board.url)
    owner = sources.owner(at.host) if at else None
    return request if at and ((owner and owner.name == board.source) or (home and home.host == at.host)) else None


def _resume(reader: Generator[Request, Response | Problem, None], result: Response | Problem) -> Request | None:
    try:
        return reader.send(result)
    except StopIteration:
        return None


def _parse(result: Response | Problem, read: Callable[[Response], list[Posting]]) -> list[Posting]:
    """Return the postings with a description that `read` finds in the response. A failure is logged, and gives none."""
    if isinstance(result, Problem):
        logger.info("Could not fetch a description: %s", result.reason)
        return []
    try:
        return [posting for posting in read(result) if posting.description_html]
    except Exception as error:
        logger.info("Could not read %s: %r", result.url, error)
        return []
