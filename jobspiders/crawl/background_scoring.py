"""Scores what is owed in a thread, since a pipeline that waits for Claude would stall every download."""

import asyncio
import logging

from scrapy.crawler import Crawler

from jobspiders.crawl.context import Context, postings_changed
from jobspiders.errors import StoreError
from jobspiders.scoring.failures import Stopped
from jobspiders.scoring.scorer import Judge

logger = logging.getLogger(__name__)

GATHER_FOR = 3.0  # seconds, so that postings from several boards fill a batch


class BackgroundJudge:
    def __init__(self, crawler: Crawler) -> None:
        self.context = Context.of(crawler)
        self._turn = asyncio.Lock()
        self._gathering: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self.renew()
        crawler.signals.connect(self.nudge, postings_changed)

    def renew(self) -> None:
        """A judge that has met an outage or the cap stays quiet; a new one tries again."""
        context = self.context
        self.judge = Judge(context.home, use_claude=not context.is_trial, is_stopping=lambda: context.interrupted)
        self.context.warnings.clear()

    def nudge(self) -> None:
        self._gathering = self._gathering or asyncio.get_running_loop().call_later(GATHER_FOR, self._begin)

    async def catch_up(self) -> None:
        """Judge all that is owed, without waiting for full batches."""
        await self._judge(last=True)

    def _begin(self) -> None:
        task = asyncio.create_task(self._judge(last=False))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _judge(self, *, last: bool) -> None:
        async with self._turn:
            if self._gathering:
                self._gathering.cancel()
            self._gathering = None
            if self.context.stopping:
                return
            try:
                await asyncio.to_thread(self.judge.judge, last=last, progress=self._progress)
            except Stopped:
                return
            except StoreError as error:
                self.context.store_error = error
            except Exception:
                logger.exception("Scoring failed")
                self.context.warn("Scoring failed, and is tried again in the next run. The log says why.")
            for warning in self.judge.warnings:
                self.context.warn(warning)

    def _progress(self, task: str, done: int, left: int) -> None:
        if self.context.stopping:
            raise Stopped
        self.context.progress(task, done, left)
