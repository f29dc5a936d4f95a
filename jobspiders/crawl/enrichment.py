"""Fetches the text that passing postings lack, beside the listings, within a budget that boards share in turn."""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from scrapy.crawler import Crawler

from jobspiders.crawl.context import Context
from jobspiders.crawl.detail_requests import Errand, Errands
from jobspiders.fetch.hosts import SITE
from jobspiders.ingest.listings import Update
from jobspiders.items import READABLE, Board, Kind
from jobspiders.rules.closure import has_outlasted
from jobspiders.store import boards, fetch_requests, postings
from jobspiders.store import pending as owed

logger = logging.getLogger(__name__)

WISH_POLL = 0.5
LONGEST_TURN = 3.0  # seconds, after which a slow host makes room for the others
INDEX_SECONDS = 480  # of each host's time in a run, so that a run every 10 minutes is done before the next


class Enricher:
    def __init__(self, crawler: Crawler) -> None:
        self.context, self.errands = Context.of(crawler), Errands(crawler)
        self.config, self.store = self.context.home.config, self.context.home.store
        self._room = asyncio.Semaphore(self.config.enrichment.concurrency or 1)
        self._queues: dict[str, deque[Errand]] = {}
        self._workers: set[asyncio.Task[None]] = set()
        self._wished: set[str] = set()
        self._polling = asyncio.create_task(self._poll_wishes())
        self.renew()

    def renew(self) -> None:
        """A new budget, and another try for what failed."""
        self._spent: Counter[str] = Counter()
        self._dealt: set[str] = set()
        self._starved: set[int] = set()  # boards whose budget is spent
        self._done = 0

    def take(self, update: Update) -> None:
        """Start on a board's share at once. What the others leave over is dealt when they are all in."""
        board = update.board
        if any(record.text_owed and not record.filtered for record in (*update.added, *update.revised)):
            boards_in_run = len(self.context.reports.keys() | self.context.under_way.keys())
            self._starved.discard(board.id)
            self._deal([board], share=1 / boards_in_run, urgent=update.listing.board.good_at is not None)
        if board.kind >= Kind.PAGE and has_outlasted(board, "partial"):
            for errand in self.errands.for_absent(board, update.absent):
                self._send(errand)

    def deal_the_rest(self, reserve: float = 0) -> None:
        """`reserve` is the part of the budget that is kept for postings still to come."""
        self._grant_wishes()
        with self.store.read() as db:
            owing = boards.by_ids(db, (owed.text_debts(db).keys() & self.context.reports.keys()) - self._starved)
        self._deal(owing.values(), reserve=reserve)

    @property
    def is_busy(self) -> bool:
        return bool(self._queues)

    async def wait(self) -> None:
        while self._workers:
            await asyncio.wait(self._workers)

    def close(self) -> None:
        for task in (self._polling, *self._workers):
            task.cancel()
        with self.store.read() as db:
            debts = owed.text_debts(db) if self.config.enrichment.is_on else {}
        for board_id in debts.keys() & self.context.reports.keys():
            report = self.context.reports[board_id]
            report.enrichment_truncated = max(0, debts[board_id] - report.enrichment_failed)

    def _deal(self, owing: Iterable[Board], *, share: float = 1, reserve: float = 0, urgent: bool = False) -> None:
        """One errand for each board in turn, until the budget, or a board's `share` of it, is spent."""
        plans = {board.id: self._plan(board) for board in owing if self.config.enrichment.is_on}
        for turn, errands in enumerate(zip_longest(*plans.values()), 1):
            before = self._spent.total()
            for board_id, errand in zip(plans, errands, strict=True):
                if errand is None:
                    continue
                account, budget = self._budget(errand.host)
                if self._spent[account] >= budget * (1 - reserve):
                    self._starved.add(board_id)
                elif turn <= budget * share:
                    self._spent[account] += 1
                    self._send(errand, urgent=urgent)
            if self._spent.total() == before:
                return

    def _plan(self, board: Board) -> Iterator[Errand]:
        with self.store.read() as db:
            records = [record for record in owed.owing_text(db, board.id) if record.id not in self._dealt]
        for errand in self.errands.for_text(board, records):
            if self._budget(errand.host)[1] and board.outcome in READABLE:
                yield errand
            else:
                self._dealt.update(errand.posting_ids)
                self.errands.go_without(errand.posting_ids, failures=0, may_pass=board.outcome not in READABLE)

    def _budget(self, host: str) -> tuple[str, float]:
        """The account that a request to `host` is booked to, and how many that allows."""
        slot, gap = self.context.hosts.slot(host), self.context.hosts.gap(host)
        if self.config.public_index:
            return slot.name, INDEX_SECONDS / max(gap, 60 / slot.pace.per_minute)
        if slot.pace.gap >= SITE.gap:
            return "pages", self.config.enrichment.html_pages
        return "API", self.config.enrichment.api_requests

    async def _poll_wishes(self) -> None:
        while True:
            await asyncio.sleep(WISH_POLL)
            self._grant_wishes()

    def _grant_wishes(self) -> None:
        """Someone is waiting to read these, so they go first, whether they pass or not."""
        with self.store.read() as db:
            pending = fetch_requests.pending(db)
            records = postings.by_ids(db, pending - self._wished)
            their_boards = boards.by_ids(db, (record.board_id for record in records))
        self._wished = pending
        for record in records:
            for errand in self.errands.for_text(their_boards[record.board_id], [record]):
                self._send(errand, urgent=True)

    def _send(self, errand: Errand, *, urgent: bool = False) -> None:
        slot = self.context.hosts.slot(errand.host).name
        if slot not in self._queues:
            self._queues[slot] = deque()
            worker = asyncio.create_task(self._work(slot))
            self._workers.add(worker)
            worker.add_done_callback(self._workers.discard)
        self._dealt.update(errand.posting_ids)
        (self._queues[slot].appendleft if urgent else self._queues[slot].append)(errand)

    async def _work(self, slot: str) -> None:
        """One worker a slot, so that no host holds two places."""
        while self._queues[slot] and not self.context.stopping:
            errand = self._queues[slot].popleft()
            try:
                async with self._room:
                    running = asyncio.ensure_future(errand.run())
                    await asyncio.wait([running], timeout=LONGEST_TURN)
                await running
            except Exception:
                logger.exception("Could not store what was fetched from %s", errand.host)
            self._done += 1
            self.context.progress("Fetching texts", self._done, sum(map(len, self._queues.values())))
        del self._queues[slot]
