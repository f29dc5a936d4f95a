"""Has the nodes read a list of boards once. Whatever a node leaves undone goes to the next that is free."""

import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import msgspec

from jobspiders.crawl.report import BoardReport
from jobspiders.errors import StoreError
from jobspiders.home import Home
from jobspiders.items import Board, utc_now
from jobspiders.rules.health import is_resting
from jobspiders.runner.cluster.egg import Egg
from jobspiders.runner.cluster.node import lock_name
from jobspiders.runner.cluster.node_config import Orders
from jobspiders.runner.cluster.scrapyd import Node, NodeError
from jobspiders.runner.cluster.splitting import slots_in, split
from jobspiders.runner.run import Cycle
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, locks, node_jobs, pending

LOOK_EVERY, START_WITHIN = 0.5, 120
NO_NODE = "no node could read it"
_COUNTS = ("new", "passed", "changed", "closed", "enriched", "enrichment_failed", "enrichment_truncated")


@dataclass
class Job:
    node: Node
    boards: list[Board]
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    scheduled_at: float = field(default_factory=time.monotonic)
    reported: int = 0


class Round:
    """`lead` holds the store's lock for one run at a time."""

    def __init__(self, home: Home, egg: Egg, lead: locks.Locks, progress: Callable[[str, int, int], object]) -> None:
        self.home, self.egg, self.lead, self.progress = home, egg, lead, progress
        self.slot_of = slots_in(home)
        self.free: list[Node] = []
        self.jobs: list[Job] = []
        self.waiting: list[Board] = []
        self.reports: dict[int, BoardReport] = {}
        self.warnings: list[str] = []

    def read(self, chosen: list[Board], nodes: list[Node]) -> Cycle:
        self._withdraw_all()  # an earlier coordinator may have been killed
        self.waiting = chosen
        self._deploy(nodes if chosen else [])
        try:
            while self.jobs or (self.waiting and self.free):
                self._hand_out()
                time.sleep(LOOK_EVERY)
                self._look()
        finally:
            for job in self.jobs:
                job.node.cancel(job.id)
            if self.jobs and self.lead.still_hold:
                self._withdraw_all()
        for board in self.waiting:
            unread = BoardReport(board.url, board.source, board.name, "not_run", NO_NODE, board.listed)
            self.reports.setdefault(board.id, unread)
        return Cycle(list(self.reports.values()), self.warnings, offline=False, interrupted=False)

    def _withdraw_all(self) -> None:
        with self.home.store.write() as db:
            node_jobs.withdraw_all(db)

    def _deploy(self, nodes: list[Node]) -> None:
        with ThreadPoolExecutor() as pool:
            attempts = [pool.submit(node.deploy, self.egg) for node in nodes]
            for done, (node, attempt) in enumerate(zip(nodes, attempts, strict=True)):
                self.progress("Deploying to nodes", done, len(nodes) - done)
                try:
                    attempt.result()
                    self.free.append(node)
                except NodeError as error:
                    self.warnings.append(f"{node.url} is left out: {error}.")
                self.progress("Deploying to nodes", done + 1, len(nodes) - done - 1)

    def _hand_out(self) -> None:
        if not (self.waiting and self.free):
            return
        parts, self.waiting = split(self.waiting, len(self.free), self.slot_of), []
        for part in parts:
            job = Job(self.free.pop(0), part)
            self.jobs.append(job)
            orders = Orders.of(self.home, [board.id for board in part], self.egg.digest)
            with self.home.store.write() as db:
                node_jobs.add(db, job.id, msgspec.to_builtins(orders))
            try:
                job.node.schedule(job.id)
            except NodeError as error:
                self._give_up(job, str(error))

    def _look(self) -> None:
        if not self.lead.still_hold:
            raise StoreError(f"The connection to {self.home.store.name} was lost. Start `jobspiders cluster` again.")
        for job in list(self.jobs):
            before = self._standing(job)
            doubt = self._doubt(job, before.state)
            # A job that has just begun, or just ended, looks like one that has died.
            standing = self._standing(job) if doubt else before
            job.reported = standing.reported
            if standing.state == "done":
                self._collect(job)
                self.free.append(job.node)
                self.warnings += [remark for remark in standing.remarks if remark not in self.warnings]
            elif standing.state == "failed":
                self._give_up(job, standing.remarks[0])
            elif doubt and standing.state == before.state:
                self._give_up(job, doubt)
        left = len(self.waiting) + sum(max(0, len(job.boards) - job.reported) for job in self.jobs)
        self.progress("Reading boards", len(self.reports) + sum(job.reported for job in self.jobs), left)

    def _standing(self, job: Job) -> node_jobs.Standing:
        with self.home.store.read() as db:
            return node_jobs.standing(db, job.id)

    def _doubt(self, job: Job, state: node_jobs.State) -> str | None:
        """Why the job seems dead. Once it runs, the store knows better than Scrapyd, which a job can outlive."""
        if state != "waiting":
            with self.home.store.read() as db:
                return None if locks.is_taken(db, lock_name(job.id)) else "its job died, or lost the database"
        if time.monotonic() - job.scheduled_at > START_WITHIN:
            return f"its job did not start within {START_WITHIN} s"
        try:
            return None if job.node.has_job(job.id) else f"its job could not start; see {job.node.log_url(job.id)}"
        except NodeError as error:
            return str(error)

    def _give_up(self, job: Job, why: str) -> None:
        """A board that it has read is handed on too if texts are still owed, unless its source wants a pause."""
        read = self._collect(job)
        job.node.cancel(job.id)
        with self.home.store.read() as db:
            owing = boards.by_ids(db, read & pending.text_debts(db).keys()).values()
        spiders, now = catalogue().spiders, utc_now()
        undone = [board for board in job.boards if board.id not in read]
        undone += [board for board in owing if not is_resting(board, now, spiders[board.source].least_interval)]
        self.waiting += undone
        self.warnings.append(f"{job.node.url} is left out: {why}. It left {len(undone):,} of its boards to others.")

    def _collect(self, job: Job) -> set[int]:
        """From here on the job can store no listing. Returns the boards that it has read."""
        with self.home.store.write() as db:
            reports = msgspec.convert(node_jobs.withdraw(db, job.id), dict[int, BoardReport])
        self.jobs.remove(job)
        for board_id, report in reports.items():
            if (first := self.reports.setdefault(board_id, report)) is not report:
                for name in _COUNTS:
                    setattr(first, name, getattr(first, name) + getattr(report, name))
        return set(reports)
