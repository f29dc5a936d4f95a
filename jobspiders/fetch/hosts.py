"""How fast each host may be asked. Scrapy drops a slot after a minute's rest, so this is kept outside them."""

import math
import time
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Protocol

from scrapy.exceptions import IgnoreRequest

from jobspiders.items import utc_now
from jobspiders.store import Store, hosts

MAX_RESPONSE_BYTES = 64 * 2**20  # the largest real boards send 38 MB
LONGEST_WAIT = 60.0  # a host that wants more rest than this is put off to a later run
LONGEST_PAUSE = 24 * 3600.0
FAILURES_TO_STOP = 8  # requests in a row that fail for good, after which it is the host that is failing
STOP_FOR = 300.0
FIRST_BOT_CHECK_PAUSE = 1800.0  # it may yet be throttling, which on Workday lasts about 15 minutes
BOT_CHECK = "shows crawlers a bot check (HTTP 429); job lists and alert mail still bring its jobs"
MIN_PER_MINUTE = 15
LARGEST_ROBOTS = 512 * 1024  # what is read of a robots.txt


@dataclass(frozen=True)
class Pace:
    """At least `gap` seconds from one request to the next, and, once `burst` is spent, `per_minute` a minute.

    Hosts that name the same `slot` share one backend, and are paced as one.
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
    """We chose not to send a request. `excused` if that says nothing about the board's health."""

    def __init__(self, reason: str, *, excused: bool = False) -> None:
        super().__init__(reason)
        self.excused = excused


@dataclass
class Slot:
    """Times are on the monotonic clock."""

    name: str
    pace: Pace
    resume_at: float = 0
    paid_until: float = 0  # when the requests sent so far would have ended, at the steady rate
    quickest_answer: float = math.inf
    failures_in_a_row: int = 0
    throttled_in_a_row: int = 0
    has_served: bool = False  # it has given a good response since its last bot check

    def book(self) -> float:
        """Count one request, and return the earliest time at which it may go."""
        cost = 60 / self.pace.per_minute
        self.paid_until = max(self.paid_until, time.monotonic()) + cost
        return max(self.resume_at, self.paid_until - cost * (self.pace.burst + 1))

    def slow_down(self) -> None:
        """Halve the rate for the rest of this crawl, down to `MIN_PER_MINUTE`."""
        rate = min(self.pace.per_minute, 60 / self.pace.gap) / 2
        self.pace = replace(self.pace, per_minute=max(rate, MIN_PER_MINUTE), burst=0)

    def rest(self, seconds: float) -> None:
        self.resume_at = max(self.resume_at, time.monotonic() + seconds)


class Hosts:
    def __init__(self, sources: SourceLookup, store: Store) -> None:
        self.sources, self.store = sources, store
        self.crawl_delays: dict[str, float] = {}
        self.last_answer_at = 0.0  # on the wall clock, which goes on while a laptop sleeps
        self._slots: dict[str, Slot] = {}
        self._by_host: dict[str, Slot] = {}
        with store.read() as db:
            self._pauses = hosts.pauses_at(db, utc_now())

    def slot(self, host: str) -> Slot:
        if host not in self._by_host:
            spider = self.sources.spider_at(host)
            pace = spider.pace_at(host) if spider else SITE
            name = pace.slot or host
            self._by_host[host] = self._slots.setdefault(name, Slot(name, pace))
        return self._by_host[host]

    def gap(self, host: str) -> float:
        return max(self.slot(host).pace.gap, min(self.crawl_delays.get(host, 0), LONGEST_WAIT))

    @property
    def longest_gap(self) -> float:
        return max(map(self.gap, self._by_host), default=0)

    @property
    def seem_offline(self) -> bool:
        return abs(time.time() - self.last_answer_at) > 5 * LONGEST_WAIT

    def put_off(self, host: str, seconds: float, reason: str, *, remember: bool = True) -> None:
        name = self.slot(host).name
        now = utc_now()
        self._pauses[name] = hosts.Pause(now + timedelta(seconds=min(seconds, LONGEST_PAUSE)), reason, now)
        if remember:
            with self.store.write() as db:
                hosts.save_pause(db, name, self._pauses[name])

    def pause_for_bot_check(self, host: str) -> None:
        """Stop asking the host: briefly at first, and for a day if it has served nothing since its last bot check."""
        slot = self.slot(host)
        with self.store.read() as db:
            is_repeat = hosts.last_pause_reason(db, slot.name) == BOT_CHECK
        slot.has_served, slot.throttled_in_a_row = False, 0
        self.put_off(host, LONGEST_PAUSE if is_repeat else FIRST_BOT_CHECK_PAUSE, BOT_CHECK)

    def count_success(self, host: str) -> None:
        slot = self.slot(host)
        if slot.pace.has_bot_check and not slot.has_served:
            with self.store.read() as db:
                was_checked = hosts.last_pause_reason(db, slot.name) == BOT_CHECK
            if was_checked:
                with self.store.write() as db:
                    hosts.remove_pause(db, slot.name)
        slot.has_served, slot.throttled_in_a_row = True, 0

    def count_failure(self, host: str) -> None:
        slot = self.slot(host)
        slot.failures_in_a_row += 1
        if slot.failures_in_a_row >= FAILURES_TO_STOP:
            self.put_off(host, STOP_FOR, f"failed {slot.failures_in_a_row} requests in a row", remember=False)

    def refuse_if_put_off(self, host: str) -> None:
        name = self.slot(host).name
        if (pause := self._pauses.get(name)) and pause.is_active(utc_now()):
            raise Refused(f"{name} {pause.reason}; not asked before {pause.until:%Y-%m-%d %H:%M} UTC", excused=True)
