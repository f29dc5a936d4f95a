"""Collects what a crawl has to tell the user."""

import logging

from scrapy.crawler import Crawler

from jobspiders.crawl.addon import Addon
from jobspiders.crawl.report import BoardReport
from jobspiders.crawl.signals import board_finished, progressed
from jobspiders.errors import StoreError
from jobspiders.fetch.signals import store_lost
from jobspiders.items import Board

logger = logging.getLogger(__name__)


class Reporter(Addon):
    """Keeps and logs each board's report and the crawl's warnings, and announces progress."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.reports: dict[int, BoardReport] = {}  # by board id
        self.warnings: list[str] = []
        self.store_error: StoreError | None = None  # the last one that kept something from being stored
        crawler.signals.connect(self._board_finished, board_finished)
        crawler.signals.connect(self._store_lost, store_lost)

    def progress(self, task: str, done: int, left: int | None = None) -> None:
        self.crawler.signals.send_catch_log(progressed, task=task, done=done, left=left)

    def warn(self, warning: str) -> None:
        """Log a warning and keep it for the end of the run, unless it has been given already."""
        if warning not in self.warnings:
            self.warnings.append(warning)
            logger.warning("%s", warning)

    def _board_finished(self, board: Board, report: BoardReport) -> None:
        self.reports[board.id] = report
        level = logging.WARNING if report.reason else logging.DEBUG if report.outcome == "unchanged" else logging.INFO
        logger.log(level, "%s: %s%s", board.url, report.outcome, f" ({report.reason})" if report.reason else "")
        self.crawler.stats.inc_value(f"boards/{report.outcome}")

    def _store_lost(self) -> None:
        self.warn("The connection to the store was lost, so the crawl stopped. The next one continues from here.")
