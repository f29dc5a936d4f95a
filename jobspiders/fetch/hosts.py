"""Each host's rate limit and pauses.

Scrapy drops a downloader slot that has been idle for a minute, so this state is kept outside its slots.
"""

import math
import time
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Protocol

from scrapy.exceptions import IgnoreRequest

from jobspiders.items import utc_now
from jobspiders.store import Store, hosts

MAX_RESPONSE_BYTES = 64 * 2**20  # the largest real boards send 38 MB
MAX_WAIT = 60.0  # a host that asks for a longer wait is paused until a later run
MAX_PAUSE = 24 * 3600.0
MAX_FAILURES_IN_A_ROW = 8  # requests that fail even after their retries; the host is then paused
PAUSE_AFTER_FAILURES = 300.0
FIRST_BOT_CHECK_PAUSE = 1800.0  # it may yet be throttling, which on Workday lasts about 15 minutes
BOT_CHECK = "shows crawlers a bot check (HTTP 429); job lists and alert mail still bring its jobs"
MIN_PER_MINUTE = 15
MAX_ROBOTS_BYTES = 512 * 1024  # what is read of a robots.txt


@dataclass(frozen=True)
class Pace:
    """A host's rate limit: at least `gap` seconds between requests, and `per_minute` after the first `burst`.

    Hosts that name the same `slot` share one backend, and so one rate limit.
    """

    gap: float
    slot: str | None = None
    per_minute: float = math.inf
    burst: int = 0
    has_bot_check: bool = False  # a 429 that does not clear is a bot check, and no rate limit


API, SITE = Pace(0.2), Pace(2.0)


class RateLimitedSource(Protocol):
    def pace_at(self, host: str, /) -> Pace:
        """Return the rate limit for one of this source's hosts."""


class SourceLookup(Protocol):
    def spider_at(self, host: str, /) -> RateLimitedSource | None:
        """Return the source that owns this host, if any does."""


class Refused(IgnoreRequest):
    """We chose not to send or finish a request. `excused` is true if that says nothing about the board's health."""

    def __init__(self, reason: str, *, excused: bool = False) -> None:
        super().__init__(reason)
        self.excused = excused


@dataclass
class Slot:
    """The state of one rate limit, which one or more hosts use. Its times are on the monotonic clock."""

    name: str
    pace: Pace
    resume_at: float = 0
    refilled_at: float = 0  # when the whole burst is available again
    min_latency: float = math.inf
    failures_in_a_row: int = 0
    throttled_in_a_row: int = 0
    timeouts_in_a_row: int = 0  # of first tries
    has_served: bool = False  # it has given a good response since its last bot check

    def reserve(self) -> float:
        """Count one request, and return the earliest time at which it may go."""
        cost = 60 / self.pace.per_minute
        self.refilled_at = max(self.refilled_at, time.monotonic()) + cost
        return max(self.resume_at, self.refilled_at - cost * (self.pace.burst + 1))

    def slow_down(self) -> None:
        """Halve the rate for the rest of this crawl, down to `MIN_PER_MINUTE`."""
        rate = min(self.pace.per_minute, 60 / self.pace.gap) / 2
        self.pace = replace(self.pace, per_minute=max(rate, MIN_PER_MINUTE), burst=0)

    def back_off(self, seconds: float) -> None:
        """Send no request for the next `seconds`."""
        self.resume_at = max(self.resume_at, time.monotonic() + seconds)


class Hosts:
    """The rate limits and pauses of all hosts in one crawl."""

    def __init__(self, sources: SourceLookup, store: Store) -> None:
        self.sources, self.store = sources, store
        self.crawl_delays: dict[str, float] = {}
        self.last_response_at = 0.0  # on the wall clock, which goes on while a laptop sleeps
        self._slots: dict[str, Slot] = {}
        self._by_host: dict[str, Slot] = {}
        with store.read() as db:
            self._pauses = hosts.pauses_at(db, utc_now())

    def slot(self, host: str) -> Slot:
        """Return the slot whose rate limit applies to this host. A host that no source owns is treated as a site."""
        if host not in self._by_host:
            spider = self.sources.spider_at(host)
            pace = spider.pace_at(host) if spider else SITE
            name = pace.slot or host
            self._by_host[host] = self._slots.setdefault(name, Slot(name, pace))
        return self._by_host[host]

    def gap(self, host: str) -> float:
        """Return the minimum number of seconds between requests to this host, with its Crawl-delay."""
        return max(self.slot(host).pace.gap, min(self.crawl_delays.get(host, 0), MAX_WAIT))

    @property
    def max_gap(self) -> float:
        return max(map(self.gap, self._by_host), default=0)

    @property
    def seem_offline(self) -> bool:
        """Return whether no host has responded in the last five minutes."""
        return abs(time.time() - self.last_response_at) > 5 * MAX_WAIT

    def pause(self, host: str, seconds: float, reason: str, *, remember: bool = True) -> None:
        """Refuse requests to the host for `seconds`. With `remember`, the pause is stored for later runs too."""
        name = self.slot(host).name
        now = utc_now()
        self._pauses[name] = hosts.Pause(now + timedelta(seconds=min(seconds, MAX_PAUSE)), reason, now)
        if remember:
            with self.store.write() as db:
                hosts.save_pause(db, name, self._pauses[name])

    def pause_for_bot_check(self, host: str) -> None:
        """Stop asking the host: briefly at first, and for a day if it has served nothing since its last bot check."""
        slot = self.slot(host)
        with self.store.read() as db:
            is_repeat = hosts.last_pause_reason(db, slot.name) == BOT_CHECK
        slot.has_served, slot.throttled_in_a_row = False, 0
        self.pause(host, MAX_PAUSE if is_repeat else FIRST_BOT_CHECK_PAUSE, BOT_CHECK)

    def count_success(self, host: str) -> None:
        """Record a good response, which clears the host's earlier bot check."""
        slot = self.slot(host)
        if slot.pace.has_bot_check and not slot.has_served:
            with self.store.read() as db:
                was_checked = hosts.last_pause_reason(db, slot.name) == BOT_CHECK
            if was_checked:
                with self.store.write() as db:
                    hosts.remove_pause(db, slot.name)
        slot.has_served, slot.throttled_in_a_row = True, 0

    def count_failure(self, host: str) -> None:
        """Record a request that failed for good, and pause the host after too many in a row."""
        slot = self.slot(host)
        slot.failures_in_a_row += 1
        if slot.failures_in_a_row >= MAX_FAILURES_IN_A_ROW:
            slot.timeouts_in_a_row = 0
            self.pause(host, PAUSE_AFTER_FAILURES, f"failed {slot.failures_in_a_row} requests in a row", remember=False)

    def check_not_paused(self, host: str) -> None:
        """Raise `Refused` if the host is paused."""
        name = self.slot(host).name
        if (pause := self._pauses.get(name)) and pause.is_active(utc_now()):
            raise Refused(f"{name} {pause.reason}; not asked before {pause.until:%Y-%m-%d %H:%M} UTC", excused=True)
