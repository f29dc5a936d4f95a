"""What the components of one crawl share: the home, the hosts, and the boards under way."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.settings import Settings
from twisted.python.failure import Failure

from jobspiders import __version__
from jobspiders.config import environment
from jobspiders.crawl.report import BoardReport
from jobspiders.errors import JobspidersError, StoreError
from jobspiders.fetch.signals import store_lost, went_offline
from jobspiders.fetch.state import FetchState
from jobspiders.home import Home
from jobspiders.ingest.listings import Intake, Update
from jobspiders.items import Board, Kind, Listing, utc_now
from jobspiders.spiders import career_sites
from jobspiders.spiders.registry import catalogue
from jobspiders.store import Store, boards

if TYPE_CHECKING:
    from jobspiders.spiders.base.board import BoardSpider

logger = logging.getLogger(__name__)

# Signals. The first has a `task`, and how much of it is `done` and `left`; the second follows each change to postings.
progressed = object()
postings_changed = object()


class Context(FetchState):
    """An add-on, since those are built before every other component."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler
        self.cleanup = ExitStack()
        given: Home | None = getattr(crawler.spider, "home", None)
        self.home = given or Home()
        if given is None:
            self.cleanup.enter_context(environment.loaded(self.home.secrets_path))
        self.is_trial = bool(getattr(crawler.spider, "board", None)) or not self.home.exists()
        if self.is_trial:
            self.home.store = Store(Path(self.cleanup.enter_context(TemporaryDirectory()), "trial.db"))
            self.cleanup.callback(self.home.close)
        self.intake = Intake(self.home, catalogue())
        super().__init__(self.home, catalogue())
        self.under_way: dict[int, Board] = {}
        self.held_back: dict[int, datetime] = {}  # when each board's next due time could not be stored
        self.reports: dict[int, BoardReport] = {}
        self.warnings: list[str] = []
        self.offline = self.interrupted = False
        self.store_error: StoreError | None = None  # the last one that cost a listing
        self._stop: asyncio.Task[None] | None = None
        self._spiders: dict[str, BoardSpider] = {}
        self._instalments: dict[int, BoardReport] = {}  # what they have come to so far
        crawler.signals.connect(self._item_failed, signals.item_error)
        crawler.signals.connect(self._went_offline, went_offline)
        crawler.signals.connect(self._store_lost, store_lost)
        crawler.signals.connect(self.cleanup.close, signals.engine_stopped)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @staticmethod
    def of(crawler: Crawler) -> "Context":
        context = crawler.get_addon(Context)
        assert context is not None
        return context

    def update_settings(self, settings: Settings) -> None:
        config = self.home.config.crawl
        contact = f" (+{config.contact})" if config.contact else ""
        settings.set("USER_AGENT", f"jobspiders/{__version__}{contact}", "addon")
        settings.set("JOBSPIDERS_PROXY", config.proxy, "addon")

    def spider(self, source: str) -> "BoardSpider":
        """The spider that reads this source's boards, in this crawler."""
        if source not in self._spiders:
            wanted, running = catalogue().spiders[source], self.crawler.spider
            self._spiders[source] = running if isinstance(running, wanted) else wanted.from_crawler(self.crawler)
        return self._spiders[source]

    def begin(self, chosen: Iterable[Board]) -> Iterator[Request]:
        """The first request for each board that is not being read already."""
        fresh = {board.id: board for board in chosen if board.id not in self.under_way}
        self.under_way |= fresh
        self.progress("Reading boards", len(self.reports), len(self.under_way))
        return filter(None, map(self._first_request, fresh.values()))

    def _first_request(self, board: Board) -> Request | None:
        try:
            return self.spider(board.source).first_request(board)
        except Exception as error:
            logger.exception("No request can be made for %s", board.url)
            self._give_up(board, f"no request can be made from its URL ({error!r}); remove it, and add it again")
            return None

    def finish(self, update: Update) -> None:
        """Report a stored listing, and go on to the boards that it leads to."""
        report = BoardReport.of(update, self._instalments.pop(update.board.id, None))
        if update.listing.goes_on:
            self._instalments[update.board.id] = report
            return
        self.report(update.board, report)
        further = [] if self.is_trial else career_sites.pages_to_revisit(self.home, utc_now(), among=[update.board])
        if update.listing.discovered and (update.board.discovers or update.board.kind is Kind.PAGE):
            with self.home.store.write() as db:
                further += boards.add_discovered(db, update.listing.discovered)
        if update.board.kind is Kind.PAGE:
            career_sites.settle_page(self.home, update)
        if further and self.crawler.settings.getbool("JOBSPIDERS_FOLLOW", True):
            for request in self.begin(further):
                self.crawler.engine.crawl(request)

    def report(self, board: Board, report: BoardReport) -> None:
        self.under_way.pop(board.id, None)
        self.reports[board.id] = report
        level = logging.WARNING if report.reason else logging.DEBUG if report.outcome == "unchanged" else logging.INFO
        logger.log(level, "%s: %s%s", board.url, report.outcome, f" ({report.reason})" if report.reason else "")
        self.crawler.stats.inc_value(f"boards/{report.outcome}")
        self.progress("Reading boards", len(self.reports), len(self.under_way))

    def progress(self, task: str, done: int, left: int) -> None:
        self.crawler.signals.send_catch_log(progressed, task=task, done=done, left=left)

    def report_not_run(self, board: Board, reason: str, *, resting: bool = False) -> None:
        report = BoardReport(board.url, board.source, board.name, "not_run", reason, board.listed, resting=resting)
        self.report(board, report)

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)
            logger.warning("%s", warning)

    def stop(self, reason: str) -> None:
        """End the crawl now. What is under way stays owed."""
        self._stop = self._stop or asyncio.create_task(
            self.crawler.engine.close_spider_async(reason=reason, mode="fast")
        )

    @property
    def stopping(self) -> bool:
        return self._stop is not None

    def _went_offline(self, is_closing: bool) -> None:
        self.offline = True
        if not is_closing:
            self.stop("offline")

    def _store_lost(self) -> None:
        self.warn("The connection to the store was lost, so the crawl stopped. The next goes on from here.")
        self.stop("store_lost")

    def _item_failed(self, item: Any, failure: Failure) -> None:
        listing: Listing = getattr(item, "listing", item)
        error = failure.value
        why = str(error) if isinstance(error, JobspidersError) else f"a fault in jobspiders; see the log ({error!r})"
        if isinstance(error, StoreError):
            self.store_error = error
        self._give_up(listing.board, f"read, but not stored: {why}")

    def _give_up(self, board: Board, reason: str) -> None:
        self.held_back[board.id] = utc_now()
        self.report_not_run(board, reason)
        with suppress(StoreError):
            self.intake.take(Listing(board, "not_run", reason))
