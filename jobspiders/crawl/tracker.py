"""Tracks each board from its first request until its read has ended."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from uuid import UUID

from scrapy import Request, signals
from scrapy.crawler import Crawler
from twisted.python.failure import Failure

from jobspiders.crawl.addon import Addon
from jobspiders.crawl.report import BoardReport
from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.signals import board_finished, listing_stored
from jobspiders.crawl.spider_factory import SpiderFactory
from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.errors import JobspidersError, StoreError
from jobspiders.items import Board, Listing, utc_now

logger = logging.getLogger(__name__)


class BoardTracker(Addon):
    """Starts boards, knows which are being read, and sends `board_finished` for each, however its read ends."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.reporter = Reporter.of(crawler)
        self.in_progress: dict[int, Board] = {}
        self.failed_at: dict[int, datetime] = {}  # by board id, since the store may lack such a board's next due time
        self.failed_reads: set[UUID] = set()  # the reads of which a batch was not stored
        self._stored_reads: dict[int, UUID] = {}  # each board's last read that was stored to its end
        self._batch_totals: dict[int, BoardReport] = {}
        crawler.signals.connect(self._listing_stored, listing_stored)
        crawler.signals.connect(self._item_failed, signals.item_error)
        crawler.signals.connect(self._item_dropped, signals.item_dropped)

    def start(self, boards: Iterable[Board]) -> Iterator[Request]:
        """Mark the boards as in progress, and return the first request of each that was not already."""
        new = {board.id: board for board in boards if board.id not in self.in_progress}
        self.in_progress |= new
        self._report_progress()
        return filter(None, map(self._first_request, new.values()))

    def finish_not_run(self, board: Board, reason: str, *, resting: bool = False) -> None:
        """Report that the board was not read. Nothing is stored."""
        report = BoardReport(board.url, board.source, board.name, "not_run", reason, board.listed, resting=resting)
        self._finish(board, report, None)

    def _first_request(self, board: Board) -> Request | None:
        try:
            return SpiderFactory.of(self.crawler).spider(board.source).first_request(board)
        except Exception as error:
            logger.exception("No request can be made for %s", board.url)
            self._fail(board, f"no request can be made from its URL ({error!r}); remove it, and add it again")
            return None

    def _listing_stored(self, listing: Listing) -> None:
        board = listing.changes.board
        report = BoardReport.of(listing, self._batch_totals.pop(board.id, None))
        if listing.has_more:
            self._batch_totals[board.id] = report
        else:
            self._stored_reads[board.id] = listing.read_id
            self._finish(board, report, listing)

    def _item_failed(self, item: Listing, failure: Failure) -> None:
        error = failure.value
        if isinstance(error, StoreError):
            self.reporter.store_error = error
        why = str(error) if isinstance(error, JobspidersError) else f"a pipeline failed; see the log ({error!r})"
        if item.changes.is_stored:
            self.reporter.warn(f"A pipeline failed after the postings were stored; see the log ({error!r}).")
        self._fail_read(item, why)

    def _item_dropped(self, item: Listing, exception: Exception) -> None:
        if not StopSwitch.of(self.crawler).stopping:
            self._fail_read(item, f"a pipeline dropped the listing ({exception})")

    def _fail_read(self, listing: Listing, why: str) -> None:
        """Fail the read that a listing belongs to, unless that read has already ended."""
        if listing.read_id in self.failed_reads or listing.read_id == self._stored_reads.get(listing.board.id):
            return
        if listing.has_more:
            self.failed_reads.add(listing.read_id)
        self._fail(listing.board, f"read, but not stored: {why}")

    def _fail(self, board: Board, reason: str) -> None:
        self.failed_at[board.id] = utc_now()
        self.finish_not_run(board, reason)
        with suppress(StoreError):
            CrawlResources.of(self.crawler).intake.ingest(Listing(board, "not_run", reason))

    def _finish(self, board: Board, report: BoardReport, listing: Listing | None) -> None:
        self.in_progress.pop(board.id, None)
        self._batch_totals.pop(board.id, None)
        self.crawler.signals.send_catch_log(board_finished, board=board, report=report, listing=listing)
        self._report_progress()

    def _report_progress(self) -> None:
        self.reporter.progress("Reading boards", len(self.reporter.reports), len(self.in_progress))
