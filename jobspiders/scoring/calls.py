"""Has cases scored now, a few calls at a time and within the cap."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from jobspiders.home import Home
from jobspiders.scoring import budget, prices
from jobspiders.scoring.failures import CallFailed, CapReached, Outage
from jobspiders.scoring.prompt import Call, Prompter
from jobspiders.scoring.replies import BadReply, Score, read_scores
from jobspiders.scoring.results import LEFT_OUT, Results, text_ids_of
from jobspiders.scoring.sibling_groups import Case, after_failure, pack
from jobspiders.store import spend

if TYPE_CHECKING:
    from jobspiders.scoring.client import Client

AT_ONCE = 3
USUAL_TOKENS = 750, 90  # sent and received for one posting
UNUSUALLY_LONG = 20_000  # characters; such a posting may not fit the cap while many others still do


class Failure(NamedTuple):
    reason: str
    may_be_the_prompt: bool


class Caller:
    def __init__(self, home: Home, results: Results, is_stopping: Callable[[], bool] = lambda: False) -> None:
        self._is_stopping, self._is_interrupted = is_stopping, False
        self.store, self.settings, self.results = home.store, home.config.claude, results
        self.prompter = Prompter(home)
        self._width = 1  # the first call goes alone: it fills the cache, and finds an outage for the price of one

    @cached_property
    def client(self) -> "Client":
        from jobspiders.scoring.client import Client

        return Client(self.settings, is_stopping=lambda: self._is_interrupted or self._is_stopping())

    def score(self, cases: list[Case], cap: float, advance: Callable[[int], object]) -> None:
        """`cases` come best first. Raises `CapReached` or `Outage` if some have to wait."""
        most, passed_over = len(cases), False
        while cases:
            chosen = cases[: min(most, self.affordable(cap))]
            done = self._work(chosen, cap, advance)
            if not done and len(chosen) == 1:
                if len(self.prompter.call(chosen).question) < UNUSUALLY_LONG:
                    raise CapReached
                done, most, passed_over = {chosen[0][0].id}, len(cases), True
            elif len(done) < len(chosen):
                most = max(1, len(chosen) // 2)
            cases = [case for case in cases if case[0].id not in done]
        if passed_over:
            raise CapReached

    def affordable(self, cap: float) -> int:
        """About how many postings the cap still pays for. Only within those may the order give way to sharing."""
        with self.store.read() as db:
            return max(1, int(budget.left_today(db, cap) / prices.cost(self.settings.model, *USUAL_TOKENS)))

    def calls(self, cases: list[Case]) -> Iterator[Call]:
        return (call for some in pack(cases) for call in self.prompter.calls(some))

    def _work(self, cases: list[Case], cap: float, advance: Callable[[int], object]) -> set[str]:
        """Call until a call does not fit the cap. Returns the first id of each case that has had its turn."""
        done, ready, later = set[str](), deque[Call](), self.calls(cases)
        while wave := self._reserve(ready, later, cap):
            for call, answer in zip(wave.values(), self._make(wave, cap), strict=True):
                if isinstance(answer, Failure) and len(call.cases) > 1:
                    ready.extend(self.calls(list(call.cases.values())))
                else:
                    done.update(case[0].id for case in call.cases.values())
                    advance(sum(map(len, call.cases.values())))
        return done

    def _reserve(self, ready: deque[Call], later: Iterator[Call], cap: float) -> dict[int, Call]:
        wave: dict[int, Call] = {}
        while len(wave) < self._width and (call := ready.popleft() if ready else next(later, None)):
            with self.store.write() as db:
                call_id = budget.reserve(db, cap, call.request)
            if call_id is None:
                ready.appendleft(call)
                break
            wave[call_id] = call
        return wave

    def _make(self, wave: dict[int, Call], cap: float) -> list[dict[str, Score] | Failure]:
        with ThreadPoolExecutor(len(wave)) as pool:
            try:
                answers = list(pool.map(self._ask, [self.client] * len(wave), wave, wave.values()))
            except KeyboardInterrupt:
                self._is_interrupted = True  # or the pool would wait for the calls to end
                raise
        failures = [answer for answer in answers if isinstance(answer, Failure)]
        if outage := next((failure for failure in failures if not failure.may_be_the_prompt), None):
            raise Outage(outage.reason)
        if len(failures) == len(wave):
            self._check_that_claude_works(cap)
        self._width = AT_ONCE
        for call, answer in zip(wave.values(), answers, strict=True):
            if isinstance(answer, Failure):
                self._blame(call.cases.values(), len(call.cases), answer.reason)
        return answers

    def _ask(self, client: "Client", call_id: int, call: Call) -> dict[str, Score] | Failure:
        """One call, with its cost and its scores committed together."""
        try:
            message = client.ask(call.request)
        except CallFailed as error:
            if not error.maybe_charged:
                with self.store.write() as db:
                    spend.release(db, call_id)
            return Failure(str(error), error.may_be_the_prompt)
        with self.store.write() as db:
            budget.settle(db, call_id, message.usage)
            try:
                scores = read_scores(message, call.cases)
            except BadReply as error:
                return Failure(str(error), may_be_the_prompt=True)
            for label, case in call.cases.items():
                if label in scores:
                    self.results.score(db, text_ids_of(case), scores[label])
                else:
                    self.results.fail(db, text_ids_of(case), LEFT_OUT)
        return scores

    def _check_that_claude_works(self, cap: float) -> None:
        """A call with no postings tells a posting that spoils its call from a day on which every call fails."""
        call = self.prompter.call([])
        with self.store.write() as db:
            call_id = budget.reserve(db, cap, call.request)
        if call_id is None:
            raise CapReached
        if isinstance(answer := self._ask(self.client, call_id, call), Failure):
            raise Outage(answer.reason)

    def _blame(self, cases: Iterable[Case], call_size: int, reason: str) -> None:
        with self.store.write() as db:
            for case in cases:
                failures = after_failure(case, call_size)
                self.results.fail(db, text_ids_of(case), reason, failures)
                case[:] = [replace(record, claude_failures=failures) for record in case]
