"""Decides when a backend has spare capacity for a look.

A backend is what several boards share: an ATS, or one of its data centres. Each board may have its own host.
"""

import re
import time
from datetime import timedelta
from urllib.parse import urlsplit

from scrapy.crawler import Crawler

from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.tracker import BoardTracker
from jobspiders.fetch.failures import Problem
from jobspiders.fetch.hosts import Slot
from jobspiders.items import Board, utc_now
from jobspiders.rules.scouting import PAUSE_PREFIX
from jobspiders.spiders.registry import catalogue
from jobspiders.store import hosts

POLL_INTERVAL = 0.5
REQUESTS_PER_LOOK = 3  # at most, as a rule, with robots.txt
MAX_SHARE_OF_BURST = 0.1  # the rest is kept for the watched boards
MAX_FAILURES_IN_A_ROW = 4
THROTTLE_STATUSES = (405, 429)
PAUSE_AFTER_THROTTLING, PAUSE_AFTER_FAILURES = timedelta(hours=1), timedelta(minutes=15)
PAUSE_WHEN_OFFLINE = timedelta(seconds=30)


def backend_of(board: Board) -> str:
    """Return the name of the board's backend."""
    return catalogue().spiders[board.source].pace_at(_host_of(board)).slot or board.source


def has_own_host(board: Board) -> bool:
    """Return whether the board's name is in its host, as in acme.recruitee.com, and not in its path."""
    return re.split(r"[./]", board.slug.lower())[0] in _host_of(board).split(".")


class Backends:
    """Knows which backends the watched boards need now, and which have asked scouting to pause."""

    def __init__(self, crawler: Crawler) -> None:
        resources = CrawlResources.of(crawler)
        self.store, self.hosts, self.tracker = resources.home.store, resources.hosts, BoardTracker.of(crawler)
        self._failures: dict[str, int] = {}
        self._paused: set[str] = set()
        self._in_use: set[str] = set()
        self._free_at: dict[str, float] = {}  # on the monotonic clock

    def refresh(self) -> None:
        """Load the pauses, and note the backends on which watched boards are being read."""
        with self.store.read() as db:
            self._paused = set(hosts.pauses_at(db, utc_now()))
        self._in_use = set(map(backend_of, self.tracker.in_progress.values()))

    def is_paused(self, backend: str) -> bool:
        return backend in self._paused or PAUSE_PREFIX + backend in self._paused

    def seconds_until_free(self, backend: str, board: Board) -> float:
        """Return how long a look at the board should wait before it asks again, or 0 if it may start."""
        if backend in self._in_use:
            return POLL_INTERVAL
        slot = self._slot_of(board)
        allowance = slot.pace.burst * MAX_SHARE_OF_BURST * 60 / slot.pace.per_minute
        free_at = max(slot.refilled_at - allowance, slot.resume_at, self._free_at.get(backend, 0))
        return max(0, free_at - time.monotonic())

    def record(self, backend: str, board: Board, problem: Problem | None) -> None:
        """Count how a look ended, and pause the whole backend if it throttles or keeps failing."""
        if not (pace := self._slot_of(board).pace).slot and has_own_host(board):
            # The fetch layer paces each of these hosts alone, which is enough for the few that are watched.
            self._free_at[backend] = time.monotonic() + max(pace.gap, REQUESTS_PER_LOOK * 60 / pace.per_minute)
        if problem is None or problem.status in (404, 410):
            self._failures[backend] = 0
        elif problem.status in THROTTLE_STATUSES:
            self._pause(backend, PAUSE_AFTER_THROTTLING, problem)
        else:
            self._failures[backend] = self._failures.get(backend, 0) + 1
            if self._failures[backend] >= MAX_FAILURES_IN_A_ROW:
                self._pause(backend, PAUSE_WHEN_OFFLINE if problem.excused else PAUSE_AFTER_FAILURES, problem)

    def _slot_of(self, board: Board) -> Slot:
        return self.hosts.slot(_host_of(board))

    def _pause(self, backend: str, length: timedelta, problem: Problem) -> None:
        now, self._failures[backend] = utc_now(), 0
        self._paused.add(PAUSE_PREFIX + backend)
        with self.store.write() as db:
            hosts.save_pause(db, PAUSE_PREFIX + backend, hosts.Pause(now + length, problem.reason, now))


def _host_of(board: Board) -> str:
    return urlsplit(board.url).hostname or ""
