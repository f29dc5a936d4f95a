"""Decides when a backend has spare capacity for a look.

A backend is what several boards share: an ATS, or one of its data centres. Each board may have its own host.
"""

import time
from datetime import timedelta
from functools import lru_cache
from urllib.parse import urlsplit

from scrapy.crawler import Crawler

from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.tracker import BoardTracker
from jobspiders.fetch.failures import Problem
from jobspiders.fetch.hosts import Slot
from jobspiders.items import Board, utc_now
from jobspiders.rules.scouting import PAUSE_PREFIX
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, hosts

DUE_SOON = timedelta(seconds=5)  # a look usually ends within this time
MAX_SHARE_OF_BURST = 0.1  # the rest is kept for the watched boards
MAX_FAILURES_IN_A_ROW = 4
THROTTLE_STATUSES = (405, 429)
PAUSE_AFTER_THROTTLING, PAUSE_AFTER_FAILURES = timedelta(hours=1), timedelta(minutes=15)
PAUSE_WHEN_OFFLINE = timedelta(seconds=30)


def backend_of(board: Board) -> str:
    """Return the name of the board's backend."""
    return catalogue().spiders[board.source].pace_at(urlsplit(board.url).hostname or "").slot or board.source


class Backends:
    """Knows which backends the watched boards need now, and which have asked scouting to pause."""

    def __init__(self, crawler: Crawler) -> None:
        resources = CrawlResources.of(crawler)
        self.store, self.hosts, self.tracker = resources.home.store, resources.hosts, BoardTracker.of(crawler)
        self._failures: dict[str, int] = {}
        self._paused: set[str] = set()
        self._due_soon: set[str] = set()

    def refresh(self) -> None:
        """Load the pauses, and which watched boards are about to be due."""
        now = utc_now()
        with self.store.read() as db:
            self._paused = set(hosts.pauses_at(db, now))
            due = boards.watched(db, catalogue().spiders, due_by=now + DUE_SOON)
        self._due_soon = {backend_of(board) for board in due if board.due_at and board.due_at > now}

    def is_paused(self, backend: str) -> bool:
        return backend in self._paused or PAUSE_PREFIX + backend in self._paused

    def seconds_until_free(self, backend: str, board: Board) -> float:
        """Return how long a look at the board should wait before it asks again, or 0 if it may start."""
        reading = (_backend_at(each.source, each.url) for each in self.tracker.in_progress.values())
        if backend in self._due_soon or backend in reading:
            return 0.25
        return _seconds_until_spare(self.hosts.slot(urlsplit(board.url).hostname or ""))

    def record(self, backend: str, problem: Problem | None) -> None:
        """Count how a look ended, and pause the whole backend if it throttles or keeps failing."""
        if problem is None or problem.status in (404, 410):
            self._failures[backend] = 0
        elif problem.status in THROTTLE_STATUSES:
            self._pause(backend, PAUSE_AFTER_THROTTLING, problem)
        else:
            self._failures[backend] = self._failures.get(backend, 0) + 1
            if self._failures[backend] >= MAX_FAILURES_IN_A_ROW:
                self._pause(backend, PAUSE_WHEN_OFFLINE if problem.excused else PAUSE_AFTER_FAILURES, problem)

    def _pause(self, backend: str, length: timedelta, problem: Problem) -> None:
        now, self._failures[backend] = utc_now(), 0
        self._paused.add(PAUSE_PREFIX + backend)
        with self.store.write() as db:
            hosts.save_pause(db, PAUSE_PREFIX + backend, hosts.Pause(now + length, problem.reason, now))


@lru_cache(maxsize=10_000)
def _backend_at(source: str, url: str) -> str:
    return backend_of(Board(source, "", url))


def _seconds_until_spare(slot: Slot) -> float:
    allowed = slot.pace.burst * MAX_SHARE_OF_BURST * 60 / slot.pace.per_minute
    return max(0, max(slot.refilled_at - allowed, slot.resume_at) - time.monotonic())
