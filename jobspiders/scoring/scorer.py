"""Scores the postings that have no score yet."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import cached_property

from jobspiders.config.claude import DAILY_CAP
from jobspiders.errors import Message, message_of
from jobspiders.formatting import Progress, count
from jobspiders.home import Home
from jobspiders.items import Record, utc_now
from jobspiders.scoring import batches
from jobspiders.scoring.calls import Caller
from jobspiders.scoring.failures import CapReached, Outage
from jobspiders.scoring.local import score_locally
from jobspiders.scoring.profile_text import describe_profile
from jobspiders.scoring.results import Results
from jobspiders.scoring.sibling_groups import CALL_SIZES, MAX_FAILURES, SiblingGroup, failures_of, group_siblings
from jobspiders.scoring.verdicts import VERDICT_FIELDS, queue_if_strong
from jobspiders.store import pending, postings, spend, unscored

MAX_POSTINGS_PER_ROUND = 20_000  # postings in one round
FILL_TIMEOUT = 60.0  # seconds that a posting waits for others to fill its call
EARLY_CAP_FRACTION = 0.5  # of the cap; the rest is kept until the run has shown which postings are the most promising
MAX_WAIT = timedelta(hours=6)  # for Claude to become available, before strong fits are delivered without its score
TASK = "Scoring with Claude"
_FALLBACK = "After six hours, strong fits are delivered without its score."


class Scorer:
    """Scores the pending postings of one run. After an outage, or at the daily cap, it makes no more calls."""

    def __init__(self, home: Home, *, use_claude: bool = True, is_stopping: Callable[[], bool] = lambda: False) -> None:
        self._is_stopping = is_stopping
        self.home, self.settings = home, home.config.claude
        wanted = use_claude and self.settings.is_set_up
        self.use_claude = wanted and bool(describe_profile(home.profile))
        self.results = Results(home.profile)
        self.fault: str | None = None  # once set, this run makes no more calls
        self._profile_is_empty = wanted and not self.use_claude
        self._early_cap_reached = False
        self._waiting_since: float | None = None
        self._done = 0

    @property
    def warnings(self) -> list[str]:
        """The warnings to show to the user, each once."""
        found = [self.fault] if self.fault else []
        if self._profile_is_empty:
            found.append(f"Claude was not asked: describe the job that you want in {self.home.profile_path}.")
        if (failed := self.results.failed) and not self.fault:
            reason = next(iter(failed.values()))
            found.append(f"Claude left {count(len(failed), 'posting')} unscored: {reason} The next run tries again.")
        if given_up := self.results.given_up:
            ids = ", ".join(each.id for each in given_up[:5])
            found.append(
                f"Claude keeps failing on {count(len(given_up), 'posting')} ({ids}), "
                "so each is queued unscored, or keeps an earlier score. `jobspiders rescore` tries again."
            )
        return found

    @cached_property
    def caller(self) -> Caller:
        return Caller(self.home, self.results, self._is_stopping)

    def score_all(self, *, last: bool, progress: Progress) -> None:
        """Score the pending postings. Unless this is the `last` call of the run, some may wait to fill a call."""
        if last and not self.use_claude:
            with self.home.store.write() as db:
                pending.stop_waiting(db)
                spend.clear_fault(db)
        score_locally(self.home, claude_decides=self.use_claude)
        if self.use_claude and not self.fault:
            self._ask_claude(last, progress)
        elif self.fault:
            self._queue_strong_fits()

    def _ask_claude(self, last: bool, progress: Progress) -> None:
        try:
            # One process calls at a time, so none pays for what another has asked.
            while not self._is_stopping():
                with self.home.task_lock("claude", wait=1 if last else 0) as is_locked:
                    if is_locked:
                        (self._score_all if last else self._score_early)(progress)
                if is_locked or not last:
                    return
        except Outage as outage:
            effect = f" Postings wait, and are scored once it can. {_FALLBACK}"
            self._stop("outage", "Claude cannot score: " + message_of(outage) + effect)
        except CapReached:
            self._stop(
                "cap",
                f"Claude's daily cap of ${self.settings.daily_cap:g} allows no further call. The other postings wait "
                "for midnight UTC, or until you raise " + DAILY_CAP + ".",
            )
        except Exception:
            advice = Message("`jobspiders score` shows it.", "It is tried again shortly.")
            self._stop("outage", "Scoring met an unexpected error, and postings wait. " + advice)
            raise

    def next_groups(self) -> list[SiblingGroup]:
        """Return the sibling groups that would be scored next, best first."""
        with self.home.store.read() as db:
            return group_siblings(
                unscored.fresh(db, MAX_FAILURES, MAX_POSTINGS_PER_ROUND)
                or unscored.to_rescore(db, MAX_POSTINGS_PER_ROUND)
            )

    def _score_early(self, progress: Progress) -> None:
        if self._early_cap_reached or not (records := self._unscored()):
            return
        self._waiting_since = self._waiting_since or time.monotonic()
        if time.monotonic() - self._waiting_since < FILL_TIMEOUT:
            with self.home.store.read() as db:
                arriving = pending.count_missing_descriptions(db)
            # The rest of such a board will share much of its text with these.
            records = [record for record in records if record.board_id not in arriving]
            if len(records) < CALL_SIZES[0]:
                return
        self._waiting_since = None
        try:
            self._score(group_siblings(records), EARLY_CAP_FRACTION * self.settings.daily_cap, progress)
        except CapReached:
            self._early_cap_reached = True

    def _score_all(self, progress: Progress) -> None:
        with self.home.store.read() as db:
            failed_too_often, batched = unscored.failed_too_often(db, MAX_FAILURES), unscored.in_batches(db)
        if failed_too_often:
            with self.home.store.write() as db:
                self.results.give_up(db, failed_too_often)
        if batched:
            batches.collect(self.caller, batched)
        while records := self._unscored():
            self._score(group_siblings(records), self.settings.daily_cap, progress)
        self._rescore(progress)
        with self.home.store.write() as db:
            spend.clear_fault(db)

    def _unscored(self) -> list[Record]:
        """Return the unscored postings, after copying scores from queued siblings.

        A dismissed sibling's score is not copied, since its location may have been the reason.
        """
        with self.home.store.read() as db:
            records = unscored.fresh(db, MAX_FAILURES, MAX_POSTINGS_PER_ROUND + len(self.results.failed))
            siblings = unscored.queued_siblings(db, {each.sibling_key for each in records if each.sibling_key})
        copies = {each.id: each for each in records if each.sibling_key in siblings and not each.repost_of}
        if copies:
            with self.home.store.write() as db:
                self.results.copy_from_siblings(db, ((each, siblings[each.sibling_key]) for each in copies.values()))
        return [each for each in records if each.id not in copies and each.id not in self.results.failed]

    def _rescore(self, progress: Progress) -> None:
        with self.home.store.read() as db:
            records, has_batch = unscored.to_rescore(db, MAX_POSTINGS_PER_ROUND), bool(unscored.in_batches(db))
        groups = group_siblings(record for record in records if record.id not in self.results.failed)
        untried = [group for group in groups if not failures_of(group)]
        if has_batch:  # it holds much of the cap, and hands most of that back when it ends
            return
        if self.settings.takes_batches and len(untried) >= batches.MIN_BATCH_SIZE:
            with suppress(CapReached):  # single calls can use the last of the cap
                batches.submit(self.caller, untried)
                return
        if groups:
            self._score(groups, self.settings.daily_cap, progress)

    def _score(self, groups: list[SiblingGroup], cap: float, progress: Progress) -> None:
        total = self._done + sum(map(len, groups))

        def advance(amount: int) -> None:
            self._done += amount
            progress(TASK, self._done, total - self._done)

        advance(0)
        self.caller.score(groups, cap, advance)

    def _stop(self, kind: spend.FaultKind, message: str) -> None:
        self.fault = str(message)
        with self.home.store.write() as db:
            spend.record_fault(db, kind, message, utc_now())
        self._queue_strong_fits()

    def _queue_strong_fits(self) -> None:
        """Queue the strong fits if Claude has been unavailable for too long. It still judges them when it is back."""
        with self.home.store.read() as db:
            fault = spend.current_fault(db)
        if fault and utc_now() - fault.since >= MAX_WAIT:
            with self.home.store.write() as db:
                waiting = pending.best_with_verdict(db, "waiting", MAX_POSTINGS_PER_ROUND)
                postings.save(
                    db, [each for each in waiting if queue_if_strong(each, self.home.profile)], *VERDICT_FIELDS
                )
