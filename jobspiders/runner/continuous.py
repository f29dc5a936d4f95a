"""The base of the crawls that go on for a while, and so score and deliver their matches as they come."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from typing import ClassVar, TypeVar

from scrapy import Request

from jobspiders.crawl.reporter import Reporter
from jobspiders.errors import StoreError
from jobspiders.items import utc_now
from jobspiders.pipelines import EnrichmentPipeline, ScoringPipeline
from jobspiders.rules.clock import is_recent
from jobspiders.rules.health import DEFAULT_INTERVAL
from jobspiders.spiders.base.spider import BaseSpider
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards

logger = logging.getLogger(__name__)
T = TypeVar("T")

POLL_INTERVAL = timedelta(seconds=3)
BUDGET_PERIOD = timedelta(minutes=10)  # limits and warnings that apply to each run start again after this
DELIVERY_GRACE = 3  # seconds that a digest which is being sent may delay a stop
MAX_CATCH_UP = timedelta(minutes=15)


class ContinuousSpider(BaseSpider):
    """Reads the boards that are due. A subclass polls `due_requests`, and runs `score_and_deliver` as a task."""

    scoring_interval: ClassVar[timedelta] = timedelta(seconds=15)
    min_read_interval: ClassVar[timedelta | None] = None
    announce: Callable[[], Awaitable[None]]  # delivers the matches so far
    _behind: frozenset[int] = frozenset()

    def due_requests(self, now: datetime) -> list[Request]:
        """Start the boards that are due, and return their first requests."""
        try:
            with self.resources.home.store.read() as db:
                due = boards.watched(db, catalogue().spiders, due_by=now)
        except StoreError as error:
            Reporter.of(self.crawler).store_error = error
            return []
        failed_at = self.tracker.failed_at
        if interval := self.min_read_interval:
            due = [board for board in due if not is_recent(board.read_at, interval, now)]
        return list(
            self.tracker.start(board for board in due if not is_recent(failed_at.get(board.id), DEFAULT_INTERVAL, now))
        )

    def start_catching_up(self, now: datetime) -> None:
        """Announce nothing until the boards that are being read have ended, so that they share one digest."""
        self._behind, self._behind_since = frozenset(self.tracker.in_progress), now

    async def score_and_deliver(self) -> None:
        """Fetch the missing descriptions, score and announce, again and again until cancelled."""
        enricher = self._pipeline(EnrichmentPipeline).enricher
        scorer, budget_started_at = self._pipeline(ScoringPipeline).scorer, utc_now()
        while True:
            await asyncio.sleep(self.scoring_interval.total_seconds())
            try:
                if not is_recent(budget_started_at, BUDGET_PERIOD, utc_now()) and not enricher.is_busy:
                    budget_started_at = utc_now()
                    enricher.renew()
                    scorer.renew()
                enricher.schedule_except(reserve=0.2)
                await scorer.score_pending()
                if not self._is_catching_up(details_pending=enricher.is_busy):
                    await self.announce()
            except StoreError as error:
                Reporter.of(self.crawler).store_error = error
            except Exception:
                logger.exception("A round of scoring and delivery failed, and is tried again")

    def _is_catching_up(self, *, details_pending: bool) -> bool:
        """Return whether the boards that `start_catching_up` noted, or any descriptions, are still being read."""
        still_reading = details_pending or not self._behind.isdisjoint(self.tracker.in_progress)
        if self._behind and not (still_reading and is_recent(self._behind_since, MAX_CATCH_UP, utc_now())):
            self._behind = frozenset()
        return bool(self._behind)

    def _pipeline(self, kind: type[T]) -> T:
        pipeline = self.crawler.get_item_pipeline(kind)
        assert pipeline is not None
        return pipeline
