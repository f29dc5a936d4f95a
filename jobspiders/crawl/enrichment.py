"""Decides which descriptions a crawl fetches, within a budget that its boards share equally."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from scrapy.crawler import Crawler

from jobspiders.crawl.detail_requests import DetailFetcher, DetailRequest
from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.crawl.tracker import BoardTracker
from jobspiders.fetch.hosts import SITE
from jobspiders.items import READABLE, Board, Listing
from jobspiders.rules.closure import has_lasting_problem
from jobspiders.rules.visibility import needs_description
from jobspiders.store import boards, fetch_requests, pending, postings

ON_DEMAND_POLL_INTERVAL = 0.5
MAX_INDEX_SECONDS = 480  # of each host's time in a run, so that a run every 10 minutes is done before the next

# Listings have the priorities 0 to 2. A new posting on a known board cannot be announced until it has its description.
BACKLOG_PRIORITY, NEW_POSTING_PRIORITY, ON_DEMAND_PRIORITY = -1, 1, 3


class Enricher:
    """Schedules detail requests for the postings that pass the filters, and for those that the user asks for."""

    def __init__(self, crawler: Crawler) -> None:
        resources = CrawlResources.of(crawler)
        self.config, self.store, self.hosts = resources.home.config, resources.home.store, resources.hosts
        self.reports, self.tracker = Reporter.of(crawler).reports, BoardTracker.of(crawler)
        self.fetcher, self.stop_switch = DetailFetcher(crawler), StopSwitch.of(crawler)
        self._on_demand_ids: set[str] = set()
        self._polling = asyncio.create_task(self._poll_on_demand())
        self.renew()

    def renew(self) -> None:
        """Start a new budget, and allow the requests that failed to be made again."""
        self._spent: Counter[str] = Counter()
        self._handled_ids: set[str] = set()
        self._over_budget: set[int] = set()  # board ids
        self.fetcher.done = 0

    @property
    def is_busy(self) -> bool:
        return bool(self.fetcher.in_progress)

    def schedule_for(self, listing: Listing) -> None:
        """Schedule a stored listing's detail requests, up to its board's share of the budget."""
        changes, board = listing.changes, listing.changes.board
        if self.stop_switch.stopping:
            return
        if any(map(needs_description, (*changes.added, *changes.revised))):
            boards_in_run = len(self.reports.keys() | self.tracker.in_progress.keys())
            self._over_budget.discard(board.id)
            priority = NEW_POSTING_PRIORITY if listing.board.good_at else BACKLOG_PRIORITY
            self._schedule([board], share=1 / boards_in_run, priority=priority)
        if board.kind.is_employers_own and has_lasting_problem(board, "partial"):
            for detail in self.fetcher.for_absent(board, changes.absent):
                self._send(detail, BACKLOG_PRIORITY)

    def schedule_remaining(self) -> None:
        """Spend all that is left of the budget. Scrapy warns of a signal's handler that has further arguments."""
        self.schedule_except(reserve=0)

    def schedule_except(self, reserve: float) -> None:
        """Spend what is left of the budget on the boards read so far, except for the fraction `reserve`."""
        if self.stop_switch.stopping:
            return
        self._schedule_on_demand()
        with self.store.read() as db:
            waiting = boards.by_ids(
                db, (pending.count_missing_descriptions(db).keys() & self.reports.keys()) - self._over_budget
            )
        self._schedule(waiting.values(), reserve=reserve)

    def close(self) -> None:
        """Stop polling, and add to each board's report how many of its descriptions were not requested."""
        self._polling.cancel()
        with self.store.read() as db:
            missing = pending.count_missing_descriptions(db) if self.config.enrichment.is_on else {}
        for board_id in missing.keys() & self.reports.keys():
            report = self.reports[board_id]
            report.enrichment_truncated = max(0, missing[board_id] - report.enrichment_failed)

    def _schedule(
        self, waiting: Iterable[Board], *, share: float = 1, reserve: float = 0, priority: int = BACKLOG_PRIORITY
    ) -> None:
        """Schedule one request for each board, round after round, until the budget or a board's `share` is spent."""
        plans = {board.id: self._requests_for(board) for board in waiting if self.config.enrichment.is_on}
        for round_number, details in enumerate(zip_longest(*plans.values()), 1):
            before = self._spent.total()
            for detail in filter(None, details):
                name, budget = self._budget(detail.host)
                if self._spent[name] >= budget * (1 - reserve):
                    self._over_budget.add(detail.board.id)
                elif round_number <= budget * share:
                    self._spent[name] += 1
                    self._send(detail, priority)
            if self._spent.total() == before:
                return

    def _requests_for(self, board: Board) -> Iterator[DetailRequest]:
        with self.store.read() as db:
            records = [
                record for record in pending.missing_descriptions(db, board.id) if record.id not in self._handled_ids
            ]
        for detail in self.fetcher.for_descriptions(board, records):
            if self._budget(detail.host)[1] and board.outcome in READABLE:
                yield detail
            else:
                self._handled_ids.update(detail.posting_ids)
                self.fetcher.record_failure(detail.posting_ids, failures=0, is_temporary=board.outcome not in READABLE)

    def _budget(self, host: str) -> tuple[str, float]:
        """Return the name of the budget that a request to `host` counts against, and how many requests it allows."""
        slot, gap = self.hosts.slot(host), self.hosts.gap(host)
        if self.config.public_index:
            return slot.name, MAX_INDEX_SECONDS / max(gap, 60 / slot.pace.per_minute)
        if slot.pace.gap >= SITE.gap:
            return "pages", self.config.enrichment.html_pages
        return "API", self.config.enrichment.api_requests

    async def _poll_on_demand(self) -> None:
        while True:
            await asyncio.sleep(ON_DEMAND_POLL_INTERVAL)
            if not self.stop_switch.stopping:
                self._schedule_on_demand()

    def _schedule_on_demand(self) -> None:
        """Schedule the descriptions that someone is waiting to read. They go first, and need not pass the filters."""
        with self.store.read() as db:
            requested = fetch_requests.pending(db)
            if requested == self._on_demand_ids:
                return
            records = postings.by_ids(db, requested - self._on_demand_ids)
            their_boards = boards.by_ids(db, (record.board_id for record in records))
        self._on_demand_ids = requested
        for record in records:
            for detail in self.fetcher.for_descriptions(their_boards[record.board_id], [record]):
                self._send(detail, ON_DEMAND_PRIORITY)

    def _send(self, detail: DetailRequest, priority: int) -> None:
        self._handled_ids.update(detail.posting_ids)
        self.fetcher.send(detail, priority)
