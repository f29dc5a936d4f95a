"""Scores what is owed in a thread, since a pipeline that waits for Claude would stall every download."""

import asyncio
import logging

from scrapy.crawler import Crawler

from jobspiders.crawl.context import Context, postings_changed
from jobspiders.scoring.judge import Judge

logger = logging.getLogger(__name__)

GATHER_FOR = 3.0  # seconds, so that postings from several boards fill a batch


class BackgroundJudge:
    def __init__(self, crawler: Crawler) -> None:
        self.context = Context.of(crawler)
        self.judge = Judge(self.context.home, use_claude=not self.context.is_trial)
        self._round: asyncio.Task[None] | None = None
        self._nudged = False
        self._closing = asyncio.Event()
        crawler.signals.connect(self.nudge, postings_changed)

    def nudge(self) -> None:
        self._nudged = True
        if self._round is None or self._round.done():
            self._round = asyncio.create_task(self._work())

    async def finish(self) -> None:
        self._closing.set()
        if self._round:
            await self._round
        await self._judge(last=True)
        self.context.warnings += self.judge.warnings

    async def _work(self) -> None:
        while self._nudged:
            try:
                await asyncio.wait_for(self._closing.wait(), GATHER_FOR)
            except TimeoutError:
                self._nudged = False
                await self._judge(last=False)
            else:
                return

    async def _judge(self, *, last: bool) -> None:
        try:
            await asyncio.to_thread(self.judge.judge, last=last, progress=self.context.progress)
        except Exception:
            logger.exception("Scoring failed; the postings stay owed")
            self.context.warnings.append("Scoring failed, and is tried again in the next run. The log says why.")
