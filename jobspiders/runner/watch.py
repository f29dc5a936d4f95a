"""Reads each board whenever it is due, until stopped. No board waits for a slower one."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import datetime, timedelta
from typing import TypeVar

from scrapy import Request

from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.errors import JobspidersError, StoreError
from jobspiders.fetch.host_locks import HostLocks
from jobspiders.items import utc_now
from jobspiders.pipelines import EnrichmentPipeline, ScoringPipeline
from jobspiders.rules.clock import is_recent
from jobspiders.rules.health import DEFAULT_INTERVAL
from jobspiders.runner.watch_settings import KeptSettings
from jobspiders.spiders.base.spider import BaseSpider
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards

logger = logging.getLogger(__name__)
T = TypeVar("T")

POLL_INTERVAL = timedelta(seconds=3)
SCORING_INTERVAL = timedelta(seconds=15)
BUDGET_PERIOD = timedelta(minutes=10)  # limits and warnings that apply to each run start again after this
RESTART_INTERVAL = timedelta(hours=6)  # a new process gives the old one's memory back
MIN_SLEEP = timedelta(minutes=2)  # a longer gap between polls means that the computer was asleep
MAX_CATCH_UP = timedelta(minutes=15)


class WatchSpider(BaseSpider):
    """Reads due boards continuously. It ends, to be restarted, every few hours and when the user's files change."""

    name = "watch"
    custom_settings = {"JOBSPIDERS_OFFLINE_CHECK": False}  # noqa: RUF012
    checks_files = False  # it runs on settings that have been checked
    announce: Callable[[], Awaitable[None]]
    kept_settings: KeptSettings

    async def start(self) -> AsyncIterator[Request]:
        self._behind: set[int] = set()
        self._behind_since = started_at = utc_now()
        self._error_logged_at = started_at - BUDGET_PERIOD
        self._in_use = self._last_seen = self._refused = self.kept_settings.kept()
        rounds, last_tick = asyncio.create_task(self._score_and_deliver()), started_at - MIN_SLEEP
        try:
            while not self._should_restart(started_at):
                now = utc_now()
                requests = self._due_requests(now)
                if not is_recent(last_tick, MIN_SLEEP, now):
                    self._behind, self._behind_since = set(self.tracker.in_progress), now
                last_tick = now
                self._log_store_error(now)
                for request in requests:
                    yield request
                await asyncio.sleep(POLL_INTERVAL.total_seconds())
        finally:
            rounds.cancel()
        StopSwitch.of(self.crawler).stop("restart")

    def _log_store_error(self, now: datetime) -> None:
        reporter = Reporter.of(self.crawler)
        error, reporter.store_error = reporter.store_error, None
        if error and not is_recent(self._error_logged_at, BUDGET_PERIOD, now):
            self._error_logged_at = now
            logger.error("%s What could not be stored will be read again.", error)

    def _due_requests(self, now: datetime) -> list[Request]:
        try:
            with self.resources.home.store.read() as db:
                due = boards.watched(db, catalogue().spiders, due_by=now)
        except StoreError as error:
            Reporter.of(self.crawler).store_error = error
            return []
        failed_at = self.tracker.failed_at
        return list(
            self.tracker.start(board for board in due if not is_recent(failed_at.get(board.id), DEFAULT_INTERVAL, now))
        )

    async def _score_and_deliver(self) -> None:
        enricher = self._pipeline(EnrichmentPipeline).enricher
        scorer, budget_started_at = self._pipeline(ScoringPipeline).scorer, utc_now()
        while True:
            await asyncio.sleep(SCORING_INTERVAL.total_seconds())
            try:
                if not is_recent(budget_started_at, BUDGET_PERIOD, utc_now()) and not enricher.is_busy:
                    budget_started_at = utc_now()
                    enricher.renew()
                    scorer.renew()
                enricher.schedule_remaining(reserve=0.2)
                await scorer.score_pending()
                if not self._is_catching_up(details_pending=enricher.is_busy):
                    await self.announce()
            except StoreError as error:
                Reporter.of(self.crawler).store_error = error
            except Exception:
                logger.exception("A round of scoring and delivery failed, and is tried again")

    def _is_catching_up(self, *, details_pending: bool) -> bool:
        """Return whether boards missed before a start or a sleep are still being read. They share one digest."""
        still_reading = details_pending or not self._behind.isdisjoint(self.tracker.in_progress)
        if not still_reading or not is_recent(self._behind_since, MAX_CATCH_UP, utc_now()):
            self._behind = set()
        return bool(self._behind)

    def _should_restart(self, started_at: datetime) -> bool:
        age = abs(utc_now() - started_at)
        if (host_locks := self.crawler.get_addon(HostLocks)) and not host_locks.locks.still_hold:
            return True  # the connection to the store was lost, and with it the run lock
        return self._keep_new_settings() or (
            age > RESTART_INTERVAL and (not self.tracker.in_progress or age > 2 * RESTART_INTERVAL)
        )

    def _keep_new_settings(self) -> bool:
        """Keep the user's files if they have changed and have no mistake, and return whether they were kept."""
        contents = self.kept_settings.current()
        # An editor may empty a file before it writes it, so a change counts once it has been seen twice.
        is_settled, self._last_seen = contents == self._last_seen, contents
        if not is_settled:
            self._refused = self._in_use
        elif contents != self._refused:
            try:
                return self.kept_settings.keep(contents)
            except (JobspidersError, OSError) as error:
                logger.error("%s Until then, the earlier settings hold.", error)
                self._refused = contents
        return False

    def _pipeline(self, kind: type[T]) -> T:
        pipeline = self.crawler.get_item_pipeline(kind)
        assert pipeline is not None
        return pipeline
