"""Has the nodes read a list of boards once. Boards that one node leaves unread go to the next free one."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import msgspec

from jobspiders.crawl.report import COUNTS, BoardReport
from jobspiders.errors import StoreError
from jobspiders.formatting import Progress
from jobspiders.home import Home
from jobspiders.items import Board, utc_now
from jobspiders.rules.health import is_paused
from jobspiders.runner.cluster.egg import Egg
from jobspiders.runner.cluster.node import lock_name
from jobspiders.runner.cluster.node_config import NodeConfig
from jobspiders.runner.cluster.scrapyd import Node, NodeError
from jobspiders.runner.cluster.splitting import slots_in, split
from jobspiders.runner.finish import RunResult
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, locks, node_jobs, pending

POLL_INTERVAL, START_TIMEOUT = 0.5, 120
NO_NODE = "no node could read it"


@dataclass
class Job:
    """The coordinator's record of a job that it has scheduled on a node."""

    node: Node
    boards: list[Board]
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    scheduled_at: float = field(default_factory=time.monotonic)
    reported: int = 0


class Round:
    """One pass over the boards. `run_lock` holds the store's lock that allows one run at a time."""

    def __init__(self, home: Home, egg: Egg, run_lock: locks.Locks, progress: Progress) -> None:
        self.home, self.egg, self.run_lock, self.progress = home, egg, run_lock, progress
        self.slot_of = slots_in(home)
        self.free: list[Node] = []
        self.jobs: list[Job] = []
        self.waiting: list[Board] = []
        self.reports: dict[int, BoardReport] = {}
        self.warnings: list[str] = []

    def read(self, chosen: list[Board], nodes: list[Node]) -> RunResult:
        """Deploy to the nodes, give them the boards, and wait until all are read or no node is left."""
        self._withdraw_all()  # an earlier coordinator may have been killed
        self.waiting = chosen
        self._deploy(nodes if chosen else [])
        try:
            while self.jobs or (self.waiting and self.free):
                self._assign_boards()
                time.sleep(POLL_INTERVAL)
                self._poll_jobs()
        finally:
            for job in self.jobs:
                job.node.cancel(job.id)
            if self.jobs and self.run_lock.still_hold:
                self._withdraw_all()
        for board in self.waiting:
            unread = BoardReport(board.url, board.source, board.name, "not_run", NO_NODE, board.listed)
            self.reports.setdefault(board.id, unread)
        return RunResult(list(self.reports.values()), self.warnings, offline=False, interrupted=False)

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

    def _assign_boards(self) -> None:
        if not (self.waiting and self.free):
            return
        parts, self.waiting = split(self.waiting, len(self.free), self.slot_of), []
        for part in parts:
            job = Job(self.free.pop(0), part)
            self.jobs.append(job)
            config = NodeConfig.of(self.home, [board.id for board in part], self.egg.code_hash)
            with self.home.store.write() as db:
                node_jobs.add(db, job.id, msgspec.to_builtins(config))
            try:
                job.node.schedule(job.id)
            except NodeError as error:
                self._reassign(job, str(error))

    def _poll_jobs(self) -> None:
        """Collect the jobs that have finished, reassign the boards of those that failed, and report progress."""
        if not self.run_lock.still_hold:
            raise StoreError(f"The connection to {self.home.store.name} was lost. Start `jobspiders cluster` again.")
        for job in list(self.jobs):
            before = self._status(job)
            why_dead = self._why_dead(job, before.state)
            # A job that has just begun, or just ended, looks like one that has died.
            status = self._status(job) if why_dead else before
            job.reported = status.reported
            if status.state == "done":
                self._collect(job)
                self.free.append(job.node)
                self.warnings += [message for message in status.messages if message not in self.warnings]
            elif status.state == "failed":
                self._reassign(job, status.messages[0])
            elif why_dead and status.state == before.state:
                self._reassign(job, why_dead)
        left = len(self.waiting) + sum(max(0, len(job.boards) - job.reported) for job in self.jobs)
        self.progress("Reading boards", len(self.reports) + sum(job.reported for job in self.jobs), left)

    def _status(self, job: Job) -> node_jobs.JobStatus:
        with self.home.store.read() as db:
            return node_jobs.status(db, job.id)

    def _why_dead(self, job: Job, state: node_jobs.State) -> str | None:
        """Return why the job seems dead, or None. A running job can outlive Scrapyd, so its lock decides."""
        if state != "waiting":
            with self.home.store.read() as db:
                return None if locks.is_taken(db, lock_name(job.id)) else "its job died, or lost the database"
        if time.monotonic() - job.scheduled_at > START_TIMEOUT:
            return f"its job did not start within {START_TIMEOUT} s"
        try:
            return None if job.node.has_job(job.id) else f"its job could not start; see {job.node.log_url(job.id)}"
        except NodeError as error:
            return str(error)

    def _reassign(self, job: Job, why: str) -> None:
        """Drop the job's node, and queue its unread boards again.

        A board with pending descriptions is queued too, unless its source asks for a pause.
        """
        read = self._collect(job)
        job.node.cancel(job.id)
        with self.home.store.read() as db:
            incomplete = boards.by_ids(db, read & pending.count_missing_descriptions(db).keys()).values()
        spiders, now = catalogue().spiders, utc_now()
        undone = [board for board in job.boards if board.id not in read]
        undone += [board for board in incomplete if not is_paused(board, now, spiders[board.source].min_interval)]
        self.waiting += undone
        self.warnings.append(f"{job.node.url} is left out: {why}. It left {len(undone):,} of its boards to others.")

    def _collect(self, job: Job) -> set[int]:
        """Withdraw the job, so that it can store no more listings, and return the ids of the boards it has read."""
        with self.home.store.write() as db:
            reports = msgspec.convert(node_jobs.withdraw(db, job.id), dict[int, BoardReport])
        self.jobs.remove(job)
        for board_id, report in reports.items():
            if (first := self.reports.setdefault(board_id, report)) is not report:
                for name in COUNTS:
                    setattr(first, name, getattr(first, name) + getattr(report, name))
        return set(reports)
