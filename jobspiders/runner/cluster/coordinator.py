"""Chooses the boards of each round, and scores what the nodes have stored.

Nodes neither score nor deliver, and a store has one coordinator at a time.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime

from jobspiders.config.cluster import NODE_FORM, URL_VARIABLE, node_url
from jobspiders.crawl.selection import apply_config, check_files
from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.ingest.refresh import refresh
from jobspiders.items import Board, utc_now
from jobspiders.rules.clock import is_in_future
from jobspiders.rules.health import USUAL, is_resting
from jobspiders.runner.cluster.egg import Egg
from jobspiders.runner.cluster.rounds import Round
from jobspiders.runner.cluster.scrapyd import Node
from jobspiders.runner.run import Cycle
from jobspiders.runner.watch import CYCLE
from jobspiders.scoring.scorer import Judge
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards
from jobspiders.store.locks import Locks


@contextmanager
def coordinating(home: Home, given: tuple[str, ...]) -> Iterator["Coordinator"]:
    """The `given` nodes take the place of the config's."""
    if not home.store.is_shared:
        raise InputError(f"Nodes share a PostgreSQL store. Run `jobspiders move URL`, and then set {URL_VARIABLE}.")
    if not all(map(node_url, given)):
        raise InputError(f"A node {NODE_FORM}")
    if not (given or home.config.cluster.nodes):
        raise InputError(f"Name the nodes' Scrapyd URLs, here or as nodes under [cluster] in {home.config_path}.")
    with home.sole_run() as lead:
        assert lead is not None
        yield Coordinator(home, given, lead)


class Coordinator:
    def __init__(self, home: Home, given: tuple[str, ...], lead: Locks) -> None:
        self.home, self._given, self._lead, self._egg = home, given, lead, Egg()
        self._judge: Judge | None = None
        self._judge_since = 0.0
        self._assigned_at: dict[int, float] = {}  # by board, on the monotonic clock

    def round(self, progress: Callable[..., None], *, due_only: bool) -> Cycle:
        home = self.home
        refresh(home, lambda done: progress("Applying the changed profile", done))
        warnings = apply_config(home)
        with ExitStack() as held:
            urls = dict.fromkeys(filter(None, map(node_url, self._given or home.config.cluster.nodes)))
            nodes = [held.enter_context(closing(Node(url, home.config.cluster.login))) for url in urls]
            cycle = Round(home, self._egg, self._lead, progress).read(self._boards(due_only), nodes)
        cycle.warnings += warnings + self._score(progress)
        return cycle

    def reload(self) -> None:
        """Take up changes to the user's files. If they have a mistake, raises InputError and keeps the earlier ones."""
        home = Home(self.home.path)
        home.store = self.home.store
        check_files(home)
        if (home.config, home.profile) != (self.home.config, self.home.profile):
            self._judge = None
        self.home = home

    def _boards(self, due_only: bool) -> list[Board]:
        spiders, now = catalogue().spiders, utc_now()
        with self.home.store.read() as db:
            watched = boards.watched(db, spiders, due_by=now if due_only else None)
        chosen = [board for board in watched if not self._must_wait(board, now, spiders[board.source].least_interval)]
        self._assigned_at |= {board.id: time.monotonic() for board in chosen}
        return chosen

    def _must_wait(self, board: Board, now: datetime, least_interval: int) -> bool:
        # A node whose clock stays ahead would otherwise make its boards due in every round.
        if is_in_future(board.read_at, now) and board.id in self._assigned_at:
            return time.monotonic() - self._assigned_at[board.id] < max(USUAL.total_seconds(), least_interval)
        return is_resting(board, now, least_interval)

    def _score(self, progress: Callable[..., None]) -> list[str]:
        # A judge that has met an outage or the cap stays quiet; a new one tries again.
        if self._judge is None or time.monotonic() - self._judge_since > CYCLE.total_seconds():
            self._judge, self._judge_since = Judge(self.home), time.monotonic()
        self._judge.judge(last=True, progress=progress)
        return self._judge.warnings
