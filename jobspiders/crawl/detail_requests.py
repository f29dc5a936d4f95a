"""The requests for postings' own pages, and what is stored of their answers."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK

from jobspiders.crawl.context import Context, postings_changed
from jobspiders.fetch import failures
from jobspiders.fetch.failures import Problem
from jobspiders.fetch.scheduler import host_of
from jobspiders.items import Board, Posting, Record, utc_now
from jobspiders.parsing.rows import tidy
from jobspiders.parsing.urls import address
from jobspiders.rules.clock import is_recent
from jobspiders.rules.closure import Sighting
from jobspiders.spiders.registry import catalogue
from jobspiders.store import fetch_requests, postings, sightings

logger = logging.getLogger(__name__)

MOST_FAILURES = 5
CHECKS_A_LISTING, CHECK_AGAIN_AFTER = 20, timedelta(days=1)


@dataclass
class Errand:
    host: str
    run: Callable[[], Awaitable[None]]
    posting_ids: list[str]


class Errands:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.context = crawler, Context.of(crawler)
        self.store = self.context.home.store

    def for_text(self, board: Board, records: list[Record]) -> Iterator[Errand]:
        """By whichever of the source's routes takes fewer requests."""
        if records and (requests := self.context.spider(board.source).text_listings(board, len(records))):
            ids = [record.id for record in records]
            yield Errand(host_of(requests[0]), partial(self._read_listings, requests, records, board), ids)
            return
        for record in records:
            if request := self._own_request(record.posting, board):
                yield Errand(host_of(request), partial(self._read_detail, request, record, board), [record.id])
            else:
                self.go_without([record.id], failures=MOST_FAILURES)

    def for_absent(self, board: Board, absent: list[Sighting]) -> Iterator[Errand]:
        """A board that stays partial proves nothing absent, so each missing posting's own page is asked."""
        now = utc_now()
        due = [each for each in absent if not is_recent(each.missing_since, CHECK_AGAIN_AFTER, now)]
        due.sort(key=lambda sighting: sighting.missing_since is not None)
        checked = {each.posting_id: replace(each, missing_since=now) for each in due[:CHECKS_A_LISTING]}
        with self.store.write() as db:
            sightings.save(db, checked.values())
            records = postings.by_ids(db, checked)
        for record in records:
            if request := self._own_request(record.posting, board):
                yield Errand(host_of(request), partial(self._check, request, checked[record.id], board), [])

    def go_without(self, posting_ids: list[str], failures: int, *, may_pass: bool = False) -> None:
        """Have the postings scored without their text: at once or, if the fault `may_pass`, after `MAX_TEXT_WAIT`.

        The text is requested again until that has failed a few times.
        """
        if posting_ids:
            with self.store.write() as db:
                records = postings.by_ids(db, posting_ids)
                for record in records:
                    record.text_failures = max(1, record.text_failures + failures)
                    record.text_owed = record.text_failures < MOST_FAILURES
                    record.text_failed_at = (record.text_failed_at or utc_now()) if may_pass else None
                postings.save(db, records, "text_failures", "text_owed", "text_failed_at")
                fetch_requests.remove(db, posting_ids)

    def _own_request(self, posting: Posting, board: Board) -> Request | None:
        """A row can link anywhere, and only the source's own hosts, or the board's, are followed."""
        try:
            request = self.context.spider(board.source).detail_request(posting, board)
        except (ValueError, LookupError, TypeError):
            logger.info("No page can be asked for %s", posting.url, exc_info=True)
            return None
        at, home = address(request.url) if request else None, address(board.url)
        owner = catalogue().owner(at.host) if at else None
        return request if at and ((owner and owner.name == board.source) or (home and home.host == at.host)) else None

    async def _read_detail(self, request: Request, record: Record, board: Board) -> None:
        spider = self.context.spider(board.source)
        answer = await self._fetch(request, board)
        found = _read(answer, lambda response: [tidy(spider.read_detail(response, record.posting, board))])
        self._conclude(board, [record], {record.id: found[0]} if found else {}, answer)

    async def _read_listings(self, requests: list[Request], records: list[Record], board: Board) -> None:
        spider, details = self.context.spider(board.source), {}
        missing = {record.posting.source_id: record.id for record in records}
        for request in requests:
            answer = await self._fetch(request, board)
            for posting in _read(answer, partial(spider.read_postings, board=board)):
                if posting.source_id in missing:
                    details[missing.pop(posting.source_id)] = posting
            if not missing or isinstance(answer, Problem):
                break
        self._conclude(board, records, details, answer)

    def _conclude(self, board: Board, asked: list[Record], found: dict[str, Posting], last: Response | Problem) -> None:
        if found:
            self.context.intake.complete(found)
        failed = [record.id for record in asked if record.id not in found and not self.context.stopping]
        is_outage = isinstance(last, Problem) and last.status not in (404, 410)
        self.go_without(failed, failures=0 if is_outage else 1, may_pass=is_outage or not isinstance(last, Problem))
        if report := self.context.reports.get(board.id):
            report.enriched += len(found)
            report.enrichment_failed += len(failed)
        self.crawler.signals.send_catch_log(postings_changed)

    async def _check(self, request: Request, sighting: Sighting, board: Board) -> None:
        spider, answer = self.context.spider(board.source), await self._fetch(request, board)
        if answer.status in (404, 410) if isinstance(answer, Problem) else spider.is_gone(answer):
            self.context.reports[board.id].closed += self.context.intake.lose([sighting], utc_now())

    async def _fetch(self, request: Request, board: Board, tries: int = 3) -> Response | Problem:
        try:
            response = await self.crawler.engine.download_async(request.replace(callback=NO_CALLBACK))
        except Exception as error:
            return failures.from_error(error, offline=self.context.hosts.seem_offline)
        if 200 <= response.status < 300:
            return response
        result = self.context.spider(board.source).explain(response, board)
        if isinstance(result, Problem):
            return result
        return await self._fetch(result, board, tries - 1) if tries > 1 else failures.from_status(response)


def _read(answer: Response | Problem, read: Callable[[Response], list[Posting]]) -> list[Posting]:
    if isinstance(answer, Problem):
        logger.info("Could not fetch a posting's text: %s", answer.reason)
        return []
    try:
        return [posting for posting in read(answer) if posting.description_html]
    except Exception as error:
        logger.info("Could not read %s: %r", answer.url, error)
        return []
