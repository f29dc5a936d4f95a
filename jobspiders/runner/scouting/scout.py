"""Looks at the boards that are due, within the day's budget, and starts watching those with a match."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from functools import cached_property

from scrapy import Request, signals
from scrapy.crawler import Crawler

from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.tracker import BoardTracker
from jobspiders.errors import StoreError
from jobspiders.items import Board, utc_now
from jobspiders.rules.scouting import Look
from jobspiders.runner.scouting import planning
from jobspiders.runner.scouting.backends import Backends
from jobspiders.runner.scouting.looking import look_at
from jobspiders.runner.scouting.matching import Matcher
from jobspiders.store import scouting, spend

logger = logging.getLogger(__name__)

PROGRESS_TASK = "Scouting"
BATCH_SIZE = 50
SAVE_INTERVAL = 2.0  # seconds; a kill loses the looks of this long, and they are repeated
PASS_INTERVAL = timedelta(minutes=1)


class Scout:
    """Scouts inside a running crawler. Each backend has one task, which looks at one board at a time.

    With `reads_matches`, a board that becomes watched is read at once. Otherwise it is only due.
    """

    def __init__(self, crawler: Crawler, *, reads_matches: bool = True) -> None:
        self.crawler, self.reads_matches = crawler, reads_matches
        self.home, self.reporter = CrawlResources.of(crawler).home, Reporter.of(crawler)
        self.backends = Backends(crawler)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._unsaved: list[Look] = []
        self._unsaved_requests = self._budget = self._min_promise = self._done = self._left = 0
        crawler.signals.connect(self._count_request, signals.request_reached_downloader)

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.home)

    async def run_once(self, minutes: float | None = None, *, everything: bool = False) -> None:
        """Scout until no board may be looked at now, or the time is up. `everything` first makes every board due."""
        half = (minutes or 0) * 60 / 2
        halfway = None if minutes is None else time.monotonic() + half
        with self._handling_errors(), self._stopping_tasks():
            await planning.prepare(self.crawler, everything=everything, deadline=halfway)
            # However slow the directory was, the boards get the other half of the time.
            seconds = None if halfway is None else half + max(0, halfway - time.monotonic())
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._run_pass(until_idle=True)

    async def run_forever(self) -> None:
        """Scout whenever boards are due, until cancelled."""
        while True:
            with self._handling_errors(), self._stopping_tasks():
                while True:
                    await planning.prepare(self.crawler)
                    await self._run_pass(until_idle=False)
            await asyncio.sleep(PASS_INTERVAL.total_seconds())

    @contextmanager
    def _handling_errors(self) -> Iterator[None]:
        """Report an error instead of raising it, since the watched boards must still be read."""
        try:
            yield
        except StoreError as error:
            self.reporter.store_error = error
        except Exception:
            logger.exception("Scouting failed")
            self.reporter.warn("Scouting failed, and is tried again later. The log says why.")

    @contextmanager
    def _stopping_tasks(self) -> Iterator[None]:
        try:
            yield
        finally:
            while self._tasks:
                self._tasks.popitem()[1].cancel()
            self._save()

    async def _run_pass(self, *, until_idle: bool) -> None:
        """Keep the backends' tasks going and save their looks: until they have all ended, or else for a while."""
        loop = asyncio.get_running_loop()
        started_at = loop.time()
        self._start_tasks()
        while self._tasks if until_idle else loop.time() - started_at < PASS_INTERVAL.total_seconds():
            if self._tasks:
                await asyncio.wait(self._tasks.values(), timeout=SAVE_INTERVAL)
                self._save()
                self.backends.refresh()
                self.reporter.progress(PROGRESS_TASK, self._done, max(0, self._left - self._done))
            else:
                await asyncio.sleep(SAVE_INTERVAL)
            for backend in [backend for backend, task in self._tasks.items() if task.done()]:
                self._tasks.pop(backend).result()

    def _start_tasks(self) -> None:
        """Start a task for each backend with due boards, and keep what is left of the budget for the best of them."""
        self._save()
        now = utc_now()
        with self.home.store.read() as db:
            self._budget = self.home.config.scouting.daily_requests - scouting.requests_on(db, spend.start_of_day(now))
            due = scouting.count_due(db, now) if self._budget > 0 else []
        if due:
            self.backends.refresh()
        due = [each for each in due if not self.backends.is_paused(each.backend)]
        self._min_promise = _lowest_affordable_promise(due, self._budget)
        self._done, self._left = 0, sum(each.boards for each in due)
        for backend in {each.backend for each in due} - self._tasks.keys():
            self._tasks[backend] = asyncio.create_task(self._scout_backend(backend))

    async def _scout_backend(self, backend: str) -> None:
        while True:
            self._save()
            with self.home.store.read() as db:
                batch = scouting.due(db, backend, utc_now(), self._min_promise, BATCH_SIZE)
            if not batch:
                return
            for board, look in batch:
                while seconds := self.backends.seconds_until_free(backend, board):
                    await asyncio.sleep(seconds)
                if self._budget <= 0 or self.backends.is_paused(backend):
                    return
                await self._look(backend, board, look)

    async def _look(self, backend: str, board: Board, last: Look) -> None:
        look, problem = await look_at(self.crawler, self.matcher, replace(board, validator=last.validator), last)
        self.backends.record(backend, board, problem)
        self._done += 1
        if look.outcome == "match":
            self._watch(board, look)
        else:
            self._unsaved.append(look)

    def _watch(self, board: Board, look: Look) -> None:
        with self.home.store.write() as db:
            scouting.save(db, [look])
            stored = scouting.start_watching(db, board, utc_now())
        if stored and self.reads_matches:
            for request in BoardTracker.of(self.crawler).start([stored]):
                self.crawler.engine.crawl(request)

    def _count_request(self, request: Request) -> None:
        if request.meta.get("scouting"):
            self._budget -= 1
            self._unsaved_requests += 1

    def _save(self) -> None:
        if self._unsaved or self._unsaved_requests:
            with self.home.store.write() as db:
                scouting.save(db, self._unsaved)
                scouting.add_requests(db, spend.start_of_day(utc_now()), self._unsaved_requests)
            self._unsaved, self._unsaved_requests = [], 0


def _lowest_affordable_promise(due: list[scouting.DueCount], budget: int) -> int:
    """Return the promise down to which the budget reaches, at one request a board.

    Without this limit, a fast backend would spend on its worst boards what a slow one needs for its best.
    """
    boards = Counter[int]()
    for each in due:
        boards[each.promise] += each.boards
    for promise in sorted(boards, reverse=True):
        budget -= boards[promise]
        if budget <= 0:
            return promise
    return 0
