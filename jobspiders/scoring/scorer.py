"""Works off the judgements that are owed."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from jobspiders.home import Home
from jobspiders.items import Record, utc_now
from jobspiders.scoring import batches
from jobspiders.scoring.calls import Caller
from jobspiders.scoring.criteria import weigh_owed
from jobspiders.scoring.failures import CapReached, Outage
from jobspiders.scoring.profile_text import wishes
from jobspiders.scoring.results import Results
from jobspiders.scoring.sibling_groups import CALL_SIZES, MOST_FAILURES, Case, cases_of, failures_of
from jobspiders.store import pending, spend, unscored

Progress = Callable[[str, int, int], None]

MOST_AT_HAND = 20_000  # postings in one round
PATIENCE = 60.0  # seconds that a posting waits for others to fill its call
EARLY_SHARE = 0.5  # of the cap; the rest is kept until the run has shown which postings are the most promising
TASK = "Scoring with Claude"


class Judge:
    """One for each run."""

    def __init__(self, home: Home, *, use_claude: bool = True, is_stopping: Callable[[], bool] = lambda: False) -> None:
        self._is_stopping = is_stopping
        self.home, self.settings = home, home.config.claude
        wanted = use_claude and self.settings.is_set_up
        self.use_claude = wanted and bool(wishes(home.profile))
        self.results = Results(home.profile.scoring)
        self.trouble: str | None = None  # once set, this run makes no more calls
        self._nothing_to_judge_against = wanted and not self.use_claude
        self._early_share_spent = False
        self._waiting_since: float | None = None
        self._done = 0

    @property
    def warnings(self) -> list[str]:
        """What the user must hear, each once."""
        found = [self.trouble] if self.trouble else []
        if self._nothing_to_judge_against:
            found.append(f"Claude was not asked: describe the job that you want in {self.home.profile_path}.")
        if (failed := self.results.failed) and not self.trouble:
            reason = next(iter(failed.values()))
            found.append(f"Claude left {_postings(len(failed))} unscored: {reason} The next run tries again.")
        if given_up := self.results.given_up:
            found.append(
                f"Claude keeps failing on {_postings(len(given_up))} ({', '.join(each.id for each in given_up[:5])}), "
                "so each is queued unscored, or keeps an earlier score. `jobspiders rescore` tries again."
            )
        return found

    @cached_property
    def caller(self) -> Caller:
        return Caller(self.home, self.results, self._is_stopping)

    def judge(self, *, last: bool, progress: Progress) -> None:
        """Judge what is owed now. Unless this is the `last` call of the run, more postings may follow."""
        if last and not self.use_claude:
            with self.home.store.write() as db:
                pending.stop_waiting(db)
                spend.clear_trouble(db)
        weigh_owed(self.home, claude_decides=self.use_claude)
        if not self.use_claude or self.trouble:
            return
        try:
            # One process calls at a time, so none pays for what another has asked.
            while not self._is_stopping():
                with self.home.turn_at("claude", wait=1 if last else 0) as ours:
                    if ours:
                        (self._judge_all if last else self._judge_early)(progress)
                if ours or not last:
                    return
        except Outage as outage:
            self._stop("outage", f"Claude cannot score: {outage} Postings wait, and are scored once it can.")
        except CapReached:
            self._stop(
                "cap",
                f"Claude's daily cap of ${self.settings.daily_cap:g} allows no further call. The other postings wait "
                "for midnight UTC, or for a higher `daily_cap` under [claude] in config.toml.",
            )
        except Exception:
            self._stop("outage", "Scoring met an unexpected error, and postings wait. `jobspiders score` shows it.")
            raise

    def next_cases(self) -> list[Case]:
        """What would be asked next, best first."""
        with self.home.store.read() as db:
            return cases_of(unscored.fresh(db, MOST_FAILURES, MOST_AT_HAND) or unscored.to_rescore(db, MOST_AT_HAND))

    def _judge_early(self, progress: Progress) -> None:
        if self._early_share_spent or not (records := self._fresh()):
            return
        self._waiting_since = self._waiting_since or time.monotonic()
        if time.monotonic() - self._waiting_since < PATIENCE:
            with self.home.store.read() as db:
                arriving = pending.text_debts(db)
            # The rest of such a board will share much of its text with these.
            records = [record for record in records if record.board_id not in arriving]
            if len(records) < CALL_SIZES[0]:
                return
        self._waiting_since = None
        try:
            self._score(cases_of(records), EARLY_SHARE * self.settings.daily_cap, progress)
        except CapReached:
            self._early_share_spent = True

    def _judge_all(self, progress: Progress) -> None:
        with self.home.store.read() as db:
            hopeless, batched = unscored.hopeless(db, MOST_FAILURES), unscored.in_batches(db)
        if hopeless:
            with self.home.store.write() as db:
                self.results.give_up(db, hopeless)
        if batched:
            batches.collect(self.caller, batched)
        while records := self._fresh():
            self._score(cases_of(records), self.settings.daily_cap, progress)
        self._rescore(progress)
        with self.home.store.write() as db:
            spend.clear_trouble(db)

    def _fresh(self) -> list[Record]:
        """What has no score and cannot take a sibling's. One that was dismissed may have had the wrong place."""
        with self.home.store.read() as db:
            records = unscored.fresh(db, MOST_FAILURES, MOST_AT_HAND + len(self.results.failed))
            siblings = unscored.queued_siblings(db, {each.sibling_key for each in records if each.sibling_key})
        heirs = {each.id: each for each in records if each.sibling_key in siblings and not each.repost_of}
        if heirs:
            with self.home.store.write() as db:
                self.results.inherit(db, ((heir, siblings[heir.sibling_key]) for heir in heirs.values()))
        return [each for each in records if each.id not in heirs and each.id not in self.results.failed]

    def _rescore(self, progress: Progress) -> None:
        with self.home.store.read() as db:
            records, has_batch = unscored.to_rescore(db, MOST_AT_HAND), bool(unscored.in_batches(db))
        cases = cases_of(record for record in records if record.id not in self.results.failed)
        untried = [case for case in cases if not failures_of(case)]
        if has_batch:  # it holds much of the cap, and hands most of that back when it ends
            return
        if self.settings.takes_batches and len(untried) >= batches.LARGE_SET:
            with suppress(CapReached):  # single calls can use the last of the cap
                batches.submit(self.caller, untried)
                return
        if cases:
            self._score(cases, self.settings.daily_cap, progress)

    def _score(self, cases: list[Case], cap: float, progress: Progress) -> None:
        total = self._done + sum(map(len, cases))

        def advance(amount: int) -> None:
            self._done += amount
            progress(TASK, self._done, total - self._done)

        advance(0)
        self.caller.score(cases, cap, advance)

    def _stop(self, kind: spend.TroubleKind, message: str) -> None:
        self.trouble = message
        with self.home.store.write() as db:
            spend.note_trouble(db, kind, message, utc_now())


def _postings(number: int) -> str:
    return f"{number:,} posting{'s' * (number != 1)}"
