"""Scores pending postings in a thread, since a pipeline that waits for Claude would stall every download."""

import asyncio
import logging

from scrapy.crawler import Crawler

from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.signals import postings_changed
from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.errors import StoreError
from jobspiders.scoring.failures import Stopped
from jobspiders.scoring.scorer import Scorer

logger = logging.getLogger(__name__)

SCORING_DELAY = 3.0  # seconds, so that postings from several boards fill a batch


class BackgroundScorer:
    def __init__(self, crawler: Crawler) -> None:
        self.resources, self.reporter = CrawlResources.of(crawler), Reporter.of(crawler)
        self.stop_switch = StopSwitch.of(crawler)
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self.renew()
        crawler.signals.connect(self.schedule, postings_changed)

    def renew(self) -> None:
        """Replace the scorer, which stops calling Claude after an outage or at the spending cap."""
        home, use_claude = self.resources.home, not self.resources.uses_temp_store
        self.scorer = Scorer(home, use_claude=use_claude, is_stopping=lambda: self.stop_switch.interrupted)
        self.reporter.warnings.clear()

    def schedule(self) -> None:
        """Score the pending postings after a short delay."""
        self._timer = self._timer or asyncio.get_running_loop().call_later(SCORING_DELAY, self._start_task)

    async def score_pending(self) -> None:
        """Score all pending postings now, without waiting for full batches."""
        await self._score(last=True)

    def _start_task(self) -> None:
        task = asyncio.create_task(self._score(last=False))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _score(self, *, last: bool) -> None:
        async with self._lock:
            if self._timer:
                self._timer.cancel()
            self._timer = None
            if self.stop_switch.stopping:
                return
            try:
                await asyncio.to_thread(self.scorer.score_all, last=last, progress=self._progress)
            except Stopped:
                return
            except StoreError as error:
                self.reporter.store_error = error
            except Exception:
                logger.exception("Scoring failed")
                self.reporter.warn("Scoring failed, and is tried again in the next run. The log says why.")
            for warning in self.scorer.warnings:
                self.reporter.warn(warning)

    def _progress(self, task: str, done: int, left: int | None = None) -> None:
        if self.stop_switch.stopping:
            raise Stopped
        self.reporter.progress(task, done, left)
