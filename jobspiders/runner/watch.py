"""Reads each board whenever it is due, until stopped. No board waits for a slower one."""

import asyncio
import logging
from collections.abc import AsyncIterator
from datetime import datetime, timedelta

from scrapy import Request

from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.errors import JobspidersError
from jobspiders.fetch.host_locks import HostLocks
from jobspiders.fetch.scrapy_internals import all_responses_parsed
from jobspiders.ingest import deferred
from jobspiders.items import utc_now
from jobspiders.rules.clock import is_recent
from jobspiders.runner.continuous import BUDGET_PERIOD, POLL_INTERVAL, ContinuousSpider
from jobspiders.runner.scouting.scout import Scout
from jobspiders.runner.watch_settings import KeptSettings

logger = logging.getLogger(__name__)

RESTART_INTERVAL = timedelta(hours=6)  # a new process gives the old one's memory back
MIN_SLEEP = timedelta(minutes=2)  # a longer gap between polls means that the computer was asleep
IDLE_CHECK_INTERVAL, IDLE_PAUSE = 30, 0.2  # seconds between batches of pending facts, without and with a backlog


class WatchSpider(ContinuousSpider):
    """Reads due boards continuously. It ends, to be restarted, every few hours and when the user's files change."""

    name = "watch"
    custom_settings = {"JOBSPIDERS_OFFLINE_CHECK": False}  # noqa: RUF012
    kept_settings: KeptSettings

    async def start(self) -> AsyncIterator[Request]:
        started_at = utc_now()
        self._error_logged_at = started_at - BUDGET_PERIOD
        self._in_use = self._last_seen = self._refused = self.kept_settings.kept()
        rounds, last_tick = asyncio.create_task(self.score_and_deliver()), started_at - MIN_SLEEP
        scouting, idle_work = asyncio.create_task(self._scout()), asyncio.create_task(self._use_idle_time())
        try:
            while not self._should_restart(started_at):
                now = utc_now()
                requests = self.due_requests(now)
                if not is_recent(last_tick, MIN_SLEEP, now):
                    self.start_catching_up(now)
                last_tick = now
                self._log_store_error(now)
                for request in requests:
                    yield request
                await asyncio.sleep(POLL_INTERVAL.total_seconds())
        finally:
            rounds.cancel()
            scouting.cancel()
            idle_work.cancel()
        StopSwitch.of(self.crawler).stop("restart")

    async def _scout(self) -> None:
        if self.config.scouting.enabled:
            await Scout(self.crawler).run_forever()

    async def _use_idle_time(self) -> None:
        """Save the pending facts, a few at a time, whenever no response is waiting to be stored."""
        has_more = False
        while True:
            await asyncio.sleep(IDLE_PAUSE if has_more else IDLE_CHECK_INTERVAL)
            try:
                if all_responses_parsed(self.crawler, except_for=len(self.resources.awaiting_commit)):
                    has_more = await asyncio.to_thread(deferred.step, self.resources.home)
            except JobspidersError as error:
                has_more = False
                logger.info("Pending facts are left for later: %s", error)

    def _log_store_error(self, now: datetime) -> None:
        reporter = Reporter.of(self.crawler)
        error, reporter.store_error = reporter.store_error, None
        if error and not is_recent(self._error_logged_at, BUDGET_PERIOD, now):
            self._error_logged_at = now
            logger.error("%s What could not be stored will be read again.", error)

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
