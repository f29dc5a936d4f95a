"""Reads each board whenever it is due, until stopped. No board waits for a slower one, as it would in cycles."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from datetime import datetime, timedelta
from typing import TypeVar

from scrapy import Request

from jobspiders.errors import JobspidersError, StoreError
from jobspiders.fetch.host_locks import Turns
from jobspiders.items import utc_now
from jobspiders.pipelines import EnrichmentPipeline, ScoringPipeline
from jobspiders.rules.clock import is_recent
from jobspiders.rules.health import USUAL
from jobspiders.runner.watch_settings import KeptSettings
from jobspiders.spiders.base.spider import CycleSpider
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards

logger = logging.getLogger(__name__)
T = TypeVar("T")

TICK = timedelta(seconds=3)
ROUND = timedelta(seconds=15)  # of scoring and delivery
CYCLE = timedelta(minutes=10)  # what budgets and warnings "for each run" are for
SHIFT = timedelta(hours=6)  # after which the process starts afresh, and gives its memory back
ASLEEP_AFTER, LONGEST_CATCH_UP = timedelta(minutes=2), timedelta(minutes=15)


class WatchSpider(CycleSpider):
    """Ends by itself when its shift is over or the user's files have changed, to be started again."""

    name = "watch"
    custom_settings = {"JOBSPIDERS_OFFLINE_CHECK": False}  # noqa: RUF012
    checks_files = False  # it runs on settings that have been checked
    announce: Callable[[], None]
    kept_settings: KeptSettings

    async def start(self) -> AsyncIterator[Request]:
        self._behind: set[int] = set()
        self._behind_since = started_at = utc_now()
        self._told_at = started_at - CYCLE
        self._in_use = self._last_seen = self._refused = self.kept_settings.kept()
        rounds, last_tick = asyncio.create_task(self._rounds()), started_at - ASLEEP_AFTER
        try:
            while not self._shift_is_over(started_at):
                now = utc_now()
                requests = self._due_requests(now)
                if not is_recent(last_tick, ASLEEP_AFTER, now):
                    self._behind, self._behind_since = set(self.context.under_way), now
                last_tick = now
                self._tell_of_store_error(now)
                for request in requests:
                    yield request
                await asyncio.sleep(TICK.total_seconds())
        finally:
            rounds.cancel()
        self.context.stop("shift_over")

    def _tell_of_store_error(self, now: datetime) -> None:
        error, self.context.store_error = self.context.store_error, None
        if error and not is_recent(self._told_at, CYCLE, now):
            self._told_at = now
            logger.error("%s What could not be stored will be read again.", error)

    def _due_requests(self, now: datetime) -> list[Request]:
        try:
            with self.context.home.store.read() as db:
                due = boards.watched(db, catalogue().spiders, due_by=now)
        except StoreError as error:
            self.context.store_error = error
            return []
        held_back = self.context.held_back
        return list(self.context.begin(board for board in due if not is_recent(held_back.get(board.id), USUAL, now)))

    async def _rounds(self) -> None:
        enricher = self._pipeline(EnrichmentPipeline).enricher
        judge, cycle_began = self._pipeline(ScoringPipeline).judge, utc_now()
        while True:
            await asyncio.sleep(ROUND.total_seconds())
            try:
                if not is_recent(cycle_began, CYCLE, utc_now()) and not enricher.is_busy:
                    cycle_began = utc_now()
                    enricher.renew()
                    judge.renew()
                enricher.deal_the_rest(reserve=0.2)
                await judge.catch_up()
                if not self._is_catching_up(texts_owed=enricher.is_busy):
                    await asyncio.to_thread(self.announce)
            except StoreError as error:
                self.context.store_error = error
            except Exception:
                logger.exception("A round of scoring and delivery failed, and is tried again")

    def _is_catching_up(self, *, texts_owed: bool) -> bool:
        """After a start or a sleep, everything that was missed goes into one digest."""
        still_reading = texts_owed or not self._behind.isdisjoint(self.context.under_way)
        if not still_reading or not is_recent(self._behind_since, LONGEST_CATCH_UP, utc_now()):
            self._behind = set()
        return bool(self._behind)

    def _shift_is_over(self, started_at: datetime) -> bool:
        age = abs(utc_now() - started_at)
        if (turns := self.crawler.get_addon(Turns)) and not turns.locks.still_hold:
            return True  # the connection to the store was lost, and with it the run lock
        return self._keep_new_settings() or (age > SHIFT and (not self.context.under_way or age > 2 * SHIFT))

    def _keep_new_settings(self) -> bool:
        """Return whether the user's files have changed, and have no mistake."""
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
