"""Scores postings with direct calls to Claude, a few at a time and within the daily cap."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection

from jobspiders.errors import message_of
from jobspiders.home import Home
from jobspiders.scoring import budget, prices
from jobspiders.scoring.failures import CallFailed, CapReached, Outage
from jobspiders.scoring.prompt import Call, Prompter
from jobspiders.scoring.replies import BadReply, Score, read_scores
from jobspiders.scoring.results import LEFT_OUT, Results, text_ids_of
from jobspiders.scoring.sibling_groups import SiblingGroup, after_failure, pack

if TYPE_CHECKING:
    # The SDK takes seconds to import.
    from anthropic.types import Message

    from jobspiders.scoring.client import Client

MAX_CONCURRENT_CALLS = 3
USUAL_TOKENS = 750, 90  # sent and received for one posting
LONG_POSTING = 20_000  # characters; such a posting may not fit the cap while many others still do


class Failure(NamedTuple):
    """Why a call gave no scores, and whether its postings may be the cause."""

    reason: str
    may_be_the_prompt: bool


class Caller:
    """Makes the calls of one run, and retries the postings of a failed call in smaller calls."""

    def __init__(self, home: Home, results: Results, is_stopping: Callable[[], bool] = lambda: False) -> None:
        self._is_stopping, self._is_interrupted = is_stopping, False
        self.store, self.settings, self.results = home.store, home.config.claude, results
        self.prompter = Prompter(home)
        self._concurrency = 1  # the first call goes alone: it fills the cache, and finds an outage for the price of one

    @cached_property
    def client(self) -> "Client":
        from jobspiders.scoring.client import Client  # slow to import

        return Client(self.settings, is_stopping=lambda: self._is_interrupted or self._is_stopping())

    def score(self, groups: list[SiblingGroup], cap: float, advance: Callable[[int], object]) -> None:
        """Score the groups, which come best first. Raise `CapReached` or `Outage` if some have to wait."""
        limit, has_skipped = len(groups), False
        while groups:
            chosen = groups[: min(limit, self.affordable(cap))]
            done = self._call_until_cap(chosen, cap, advance)
            if not done and len(chosen) == 1:
                if len(self.prompter.call(chosen).question) < LONG_POSTING:
                    raise CapReached
                done, limit, has_skipped = {chosen[0][0].id}, len(groups), True
            elif len(done) < len(chosen):
                limit = max(1, len(chosen) // 2)
            groups = [group for group in groups if group[0].id not in done]
        if has_skipped:
            raise CapReached

    def affordable(self, cap: float) -> int:
        """Estimate how many postings the cap still pays for.

        Only so many are regrouped by employer, so the best go first.
        """
        with self.store.read() as db:
            return max(1, int(budget.left_today(db, cap) / prices.cost(self.settings.model, *USUAL_TOKENS)))

    def calls(self, groups: list[SiblingGroup]) -> Iterator[Call]:
        """Yield the calls that would score these groups."""
        return (call for some in pack(groups) for call in self.prompter.calls(some))

    def _call_until_cap(self, groups: list[SiblingGroup], cap: float, advance: Callable[[int], object]) -> set[str]:
        """Make calls until one does not fit the cap. Return the first posting id of each group that is finished."""
        done, ready, later = set[str](), deque[Call](), self.calls(groups)
        while reserved := self._reserve(ready, later, cap):
            for call, reply in zip(reserved.values(), self._call_concurrently(reserved, cap), strict=True):
                if isinstance(reply, Failure) and len(call.groups) > 1:
                    ready.extend(self.calls(list(call.groups.values())))
                else:
                    done.update(group[0].id for group in call.groups.values())
                    advance(sum(map(len, call.groups.values())))
        return done

    def _reserve(self, ready: deque[Call], later: Iterator[Call], cap: float) -> dict[int, Call]:
        reserved: dict[int, Call] = {}
        while len(reserved) < self._concurrency and (call := ready.popleft() if ready else next(later, None)):
            with self.store.write() as db:
                call_id = budget.reserve(db, cap, call.request)
            if call_id is None:
                ready.appendleft(call)
                break
            reserved[call_id] = call
        return reserved

    def _call_concurrently(self, reserved: dict[int, Call], cap: float) -> list[dict[str, Score] | Failure]:
        with ThreadPoolExecutor(len(reserved)) as pool:
            try:
                replies = list(pool.map(self._call, [self.client] * len(reserved), reserved, reserved.values()))
            except KeyboardInterrupt:
                self._is_interrupted = True  # or the pool would wait for the calls to end
                raise
        failures = [reply for reply in replies if isinstance(reply, Failure)]
        if outage := next((failure for failure in failures if not failure.may_be_the_prompt), None):
            raise Outage(outage.reason)
        if len(failures) == len(reserved):
            self._check_that_claude_works(cap)
        self._concurrency = MAX_CONCURRENT_CALLS
        for call, reply in zip(reserved.values(), replies, strict=True):
            if isinstance(reply, Failure):
                self._count_failures(call.groups.values(), len(call.groups), reply.reason)
        return replies

    def _call(self, client: "Client", call_id: int, call: Call) -> dict[str, Score] | Failure:
        """Make one call, and commit its cost and its scores together."""
        try:
            with budget.send(self.store, client, call_id, call.request) as (db, message):
                return self._store_scores(db, call, message)
        except CallFailed as error:
            return Failure(message_of(error), error.may_be_the_prompt)

    def _store_scores(self, db: Connection, call: Call, message: "Message") -> dict[str, Score] | Failure:
        try:
            scores = read_scores(message, call.groups)
        except BadReply as error:
            return Failure(str(error), may_be_the_prompt=True)
        for label, group in call.groups.items():
            if label in scores:
                self.results.score(db, text_ids_of(group), scores[label])
            else:
                self.results.fail(db, text_ids_of(group), LEFT_OUT)
        return scores

    def _check_that_claude_works(self, cap: float) -> None:
        """Make a call with no postings, to tell an outage from a posting that makes its call fail."""
        call = self.prompter.call([])
        with self.store.write() as db:
            call_id = budget.reserve(db, cap, call.request)
        if call_id is None:
            raise CapReached
        if isinstance(reply := self._call(self.client, call_id, call), Failure):
            raise Outage(reply.reason)

    def _count_failures(self, groups: Iterable[SiblingGroup], call_size: int, reason: str) -> None:
        with self.store.write() as db:
            for group in groups:
                failures = after_failure(group, call_size)
                self.results.fail(db, text_ids_of(group), reason, failures)
                group[:] = [replace(record, claude_failures=failures) for record in group]
