"""Chooses the boards of each round, and scores what the nodes have stored.

Nodes neither score nor deliver, and a store has one coordinator at a time.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime

from jobspiders.config.cluster import NODE_FORM, URL_VARIABLE, node_url
from jobspiders.errors import InputError
from jobspiders.formatting import Progress
from jobspiders.home import Home
from jobspiders.ingest.refresh import refresh
from jobspiders.items import Board, utc_now
from jobspiders.rules.clock import is_in_future
from jobspiders.rules.health import DEFAULT_INTERVAL, is_paused
from jobspiders.runner.cluster.egg import Egg
from jobspiders.runner.cluster.rounds import Round
from jobspiders.runner.cluster.scrapyd import Node
from jobspiders.runner.continuous import BUDGET_PERIOD
from jobspiders.runner.finish import RunResult
from jobspiders.scoring.scorer import Scorer
from jobspiders.spiders.registry import catalogue
from jobspiders.spiders.selection import apply_config, check_files
from jobspiders.store import boards
from jobspiders.store.locks import Locks


@contextmanager
def coordinating(home: Home, node_urls: tuple[str, ...]) -> Iterator["Coordinator"]:
    """Take the run lock and yield a coordinator. `node_urls`, if any, replace the nodes in the config."""
    if not home.store.is_shared:
        raise InputError(f"Nodes share a PostgreSQL store. Run `jobspiders move URL`, and then set {URL_VARIABLE}.")
    if not all(map(node_url, node_urls)):
        raise InputError(f"A node {NODE_FORM}")
    if not (node_urls or home.config.cluster.nodes):
        raise InputError(f"Name the nodes' Scrapyd URLs, here or as nodes under [cluster] in {home.config_path}.")
    with home.run_lock() as run_lock:
        assert run_lock is not None
        yield Coordinator(home, node_urls, run_lock)


class Coordinator:
    def __init__(self, home: Home, node_urls: tuple[str, ...], run_lock: Locks) -> None:
        self.home, self._node_urls, self._run_lock, self._egg = home, node_urls, run_lock, Egg()
        self._scorer: Scorer | None = None
        self._scorer_created_at = 0.0
        self._assigned_at: dict[int, float] = {}  # by board, on the monotonic clock

    def round(self, progress: Progress, *, due_only: bool) -> RunResult:
        """Have the nodes read the boards once, and score the new postings."""
        home = self.home
        refresh(home, progress)
        warnings = apply_config(home)
        with ExitStack() as held:
            urls = dict.fromkeys(filter(None, map(node_url, self._node_urls or home.config.cluster.nodes)))
            nodes = [held.enter_context(closing(Node(url, home.config.cluster.login))) for url in urls]
            result = Round(home, self._egg, self._run_lock, progress).read(self._boards(due_only), nodes)
        result.warnings += warnings + self._score(progress)
        return result

    def reload(self) -> None:
        """Load the user's files again. If they have a mistake, raise InputError and keep the earlier ones."""
        home = Home(self.home.path, store=self.home.store)
        check_files(home)
        if (home.config, home.profile) != (self.home.config, self.home.profile):
            self._scorer = None
        self.home = home

    def _boards(self, due_only: bool) -> list[Board]:
        spiders, now = catalogue().spiders, utc_now()
        with self.home.store.read() as db:
            watched = boards.watched(db, spiders, due_by=now if due_only else None)
        chosen = [board for board in watched if not self._must_wait(board, now, spiders[board.source].min_interval)]
        self._assigned_at |= {board.id: time.monotonic() for board in chosen}
        return chosen

    def _must_wait(self, board: Board, now: datetime, min_interval: int) -> bool:
        # A node whose clock stays ahead would otherwise make its boards due in every round.
        if is_in_future(board.read_at, now) and board.id in self._assigned_at:
            return time.monotonic() - self._assigned_at[board.id] < max(DEFAULT_INTERVAL.total_seconds(), min_interval)
        return is_paused(board, now, min_interval)

    def _score(self, progress: Progress) -> list[str]:
        # A scorer stops after an outage or at the spending cap; a new one tries again.
        if self._scorer is None or time.monotonic() - self._scorer_created_at > BUDGET_PERIOD.total_seconds():
            self._scorer, self._scorer_created_at = Scorer(self.home), time.monotonic()
        self._scorer.score_all(last=True, progress=progress)
        return self._scorer.warnings
