"""Fetches the text that passing postings lack, beside the listings, within a budget that boards share in turn."""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from itertools import zip_longest

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK

from jobspiders.crawl import failures
from jobspiders.crawl.catalogue import catalogue
from jobspiders.crawl.context import Context, postings_changed
from jobspiders.crawl.failures import Problem
from jobspiders.crawl.hosts import SITE
from jobspiders.crawl.scheduler import host_of
from jobspiders.intake.listings import Update
from jobspiders.items import Board, Posting, Record, utc_now
from jobspiders.parsing.rows import tidy
from jobspiders.parsing.urls import address
from jobspiders.rules.closure import Sighting, has_outlasted
from jobspiders.store import boards, owed, postings, sightings

logger = logging.getLogger(__name__)

MOST_FAILURES = 5
CHECKS_A_LISTING, CHECK_AGAIN_AFTER = 20, timedelta(days=1)


@dataclass
class Errand:
    host: str
    run: Callable[[], Awaitable[None]]
    posting_ids: list[str]


class Enricher:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.context = crawler, Context.of(crawler)
        self.config, self.store = self.context.home.config.enrichment, self.context.home.store
        self._room = asyncio.Semaphore(self.config.concurrency or 1)
        self._queues: dict[str, deque[Errand]] = {}
        self._workers: set[asyncio.Task[None]] = set()
        self._dealt: set[str] = set()
        self._spent: Counter[bool] = Counter()  # by whether the request is for an HTML page
        self._done = 0

    def take(self, update: Update) -> None:
        """Start on a board's share at once. What the others leave over is dealt when they are all in."""
        if any(record.text_owed and not record.filtered for record in (*update.added, *update.revised)):
            self._deal([update.board], share=1 / (len(self.context.reports) + len(self.context.under_way)))
        if has_outlasted(update.board, "partial"):
            self._check_absent(update)

    def deal_the_rest(self) -> None:
        with self.store.read() as db:
            owing = boards.by_ids(db, owed.text_debts(db).keys() & self.context.reports.keys())
        self._deal(owing.values(), share=1)

    def renew(self) -> None:
        """A new budget, and another try for what failed."""
        self._spent.clear()
        self._dealt.clear()
        self._done = 0

    @property
    def is_busy(self) -> bool:
        return bool(self._queues)

    async def wait(self) -> None:
        await asyncio.gather(*self._workers)

    def close(self) -> None:
        for worker in self._workers:
            worker.cancel()
        with self.store.read() as db:
            debts = owed.text_debts(db) if self.config.is_on else {}
        for board_id in debts.keys() & self.context.reports.keys():
            report = self.context.reports[board_id]
            report.enrichment_truncated = max(0, debts[board_id] - report.enrichment_failed)

    def _deal(self, owing: Iterable[Board], share: float) -> None:
        if not self.config.is_on:
            return
        for turn, errands in enumerate(zip_longest(*map(self._errands, owing)), 1):
            if not sum(self._afford(errand, turn, share) for errand in errands if errand):
                return

    def _afford(self, errand: Errand, turn: int, share: float) -> bool:
        is_page = self.context.hosts.slot(errand.host).pace.gap >= SITE.gap
        budget = self.config.html_pages if is_page else self.config.api_requests
        if not budget:
            self._record_failure(errand.posting_ids, count=False)  # nothing is to wait for this text
        elif self._spent[is_page] < budget and turn <= budget * share:
            self._spent[is_page] += 1
            self._dealt.update(errand.posting_ids)
            self._send(errand)
        else:
            return False
        return True

    def _errands(self, board: Board) -> Iterator[Errand]:
        spider = self.context.spider(board.source)
        with self.store.read() as db:
            records = [record for record in owed.owing_text(db, board.id) if record.id not in self._dealt]
        if records and (requests := spider.text_listings(board, len(records))):
            ids = [record.id for record in records]
            yield Errand(host_of(requests[0]), partial(self._read_listings, requests, records, board), ids)
            return
        for record in records:
            if request := self._own_request(record.posting, board):
                yield Errand(host_of(request), partial(self._read_detail, request, record, board), [record.id])
            else:
                self._record_failure([record.id], count=True)

    def _own_request(self, posting: Posting, board: Board) -> Request | None:
        """A row can link anywhere, and only the source's own hosts, or the board's, are followed."""
        request = self.context.spider(board.source).detail_request(posting, board)
        at, home = address(request.url) if request else None, address(board.url)
        owner = catalogue().owner(at.host) if at else None
        return request if at and ((owner and owner.name == board.source) or (home and home.host == at.host)) else None

    def _send(self, errand: Errand) -> None:
        slot = self.context.hosts.slot(errand.host).name
        if slot not in self._queues:
            self._queues[slot] = deque()
            worker = asyncio.create_task(self._work(slot))
            self._workers.add(worker)
            worker.add_done_callback(self._workers.discard)
        self._queues[slot].append(errand)

    async def _work(self, slot: str) -> None:
        """One worker a slot, so that a slow host holds one place at most."""
        while self._queues[slot] and not self.context.stopping:
            errand = self._queues[slot].popleft()
            try:
                async with self._room:
                    await errand.run()
            except Exception:
                logger.exception("Could not store what was fetched from %s", errand.host)
        del self._queues[slot]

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
                if posting.description_html and posting.source_id in missing:
                    details[missing.pop(posting.source_id)] = posting
            if not missing or isinstance(answer, Problem):
                break
        self._conclude(board, records, details, answer)

    def _conclude(self, board: Board, asked: list[Record], found: dict[str, Posting], last: Response | Problem) -> None:
        if found:
            self.context.intake.complete(found)
        failed = [record.id for record in asked if record.id not in found and not self.context.stopping]
        self._record_failure(failed, count=not (isinstance(last, Problem) and last.excused))
        self.context.reports[board.id].enriched += len(found)
        self.context.reports[board.id].enrichment_failed += len(failed)
        self._done += 1
        self.context.progress("Fetching texts", self._done, self._spent.total() - self._done)
        self.crawler.signals.send_catch_log(postings_changed)

    def _record_failure(self, posting_ids: list[str], *, count: bool) -> None:
        """The posting is kept, judged without its text, and tried again in the next few runs."""
        if posting_ids:
            self._dealt.update(posting_ids)
            with self.store.write() as db:
                records = postings.by_ids(db, posting_ids)
                for record in records:
                    record.text_failures = max(1, record.text_failures + count)
                    record.text_owed = record.text_failures < MOST_FAILURES
                postings.save(db, records, "text_failures", "text_owed")

    def _check_absent(self, update: Update) -> None:
        """A board that stays partial proves nothing absent, so each missing posting's own page is asked."""
        now = utc_now()
        due = [each for each in update.absent if not each.missing_since or now - each.missing_since > CHECK_AGAIN_AFTER]
        due.sort(key=lambda sighting: sighting.missing_since is not None)
        checked = {each.posting_id: replace(each, missing_since=now) for each in due[:CHECKS_A_LISTING]}
        with self.store.write() as db:
            sightings.save(db, checked.values())
            records = postings.by_ids(db, checked)
        for record in records:
            if request := self._own_request(record.posting, update.board):
                self._send(
                    Errand(host_of(request), partial(self._check, request, checked[record.id], update.board), [])
                )

    async def _check(self, request: Request, sighting: Sighting, board: Board) -> None:
        spider, answer = self.context.spider(board.source), await self._fetch(request, board)
        if answer.status in (404, 410) if isinstance(answer, Problem) else spider.is_gone(answer):
            self.context.reports[board.id].closed += self.context.intake.lose([sighting], utc_now())

    async def _fetch(self, request: Request, board: Board) -> Response | Problem:
        try:
            response = await self.crawler.engine.download_async(request.replace(callback=NO_CALLBACK))
        except Exception as error:
            return failures.from_error(error, offline=self.context.hosts.seem_offline)
        if 200 <= response.status < 300:
            return response
        result = self.context.spider(board.source).on_error(response, board)
        return await self._fetch(result, board) if isinstance(result, Request) else result


def _read(answer: Response | Problem, read: Callable[[Response], list[Posting]]) -> list[Posting]:
    if isinstance(answer, Problem):
        logger.info("Could not fetch a posting's text: %s", answer.reason)
        return []
    try:
        return [posting for posting in read(answer) if posting.description_html]
    except Exception as error:
        logger.info("Could not read %s: %r", answer.url, error)
        return []
