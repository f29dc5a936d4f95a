"""The true state of the simulated boards, and their responses. Nothing here asks jobspiders what it has seen."""

import hashlib
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

from standin import Board, Job
from tests.spiders.driver import Reply, stand_in

# Workday pages by 20 and SmartRecruiters by 100.
SIZES = {
    "greenhouse": 8,
    "lever": 8,
    "ashby": 3,
    "personio": 5,
    "recruitee": 5,
    "workable": 5,
    "smartrecruiters": 105,
    "workday": 45,
}
FAULTS = (
    *("429", "500", "404", "challenge", "maintenance", "cut-short"),
    *("empty", "bad-row", "row-missing"),
)
MAX_FAULT_RUNS = 8  # cycles; a board that stays empty or 404 for 3 days is meant to lose its postings
FIRST_POSTED = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=2)
SPAM_WORD = "Casino"  # the mail server refuses any message that has it
ROLES = (*["Analyst"] * 12, *["Welder"] * 6, f"Analyst {SPAM_WORD}")


class Employer:
    """One simulated board. Its jobs are known by their first number, whatever id the board shows later."""

    def __init__(self, ats, rng, events: Counter, now, slug=None, first_number=5_000_000):
        self.board, self.rng, self.events = Board(ats, slug or f"firm{ats}"), rng, events
        self.numbers, self.size = count(first_number), SIZES[ats]
        self.number_at, self.changed_at, self.shown_number = {}, {}, {}
        self.title_numbers = count()  # only a repost shares its title with another job
        self.is_watched, self.is_renumbering = True, False
        self.board.jobs = [self._listed(self._new_job(), now) for _ in range(self.size)]
        self.board.jobs[-1] = self._listed(replace(self.board.jobs[-1], title=ROLES[-1]), now)
        self.removed: list[Job] = []
        self.fault, self.fault_runs_left, self.was_read = None, 0, False

    @property
    def listed(self):
        return {job.number for job in self.board.jobs}

    def change(self, now):
        jobs, rng = self.board.jobs, self.rng
        self.is_renumbering &= not self.was_read
        if not jobs or self.is_renumbering:  # a job that changes its id and its title at once is a new job
            return
        event = rng.choices(["none", "added", "removed", "renamed", "reposted", "returned"], [60, 11, 15, 6, 4, 4])[0]
        at = rng.randrange(len(jobs))
        if event == "added" and len(jobs) < self.size + 10:
            jobs.append(self._listed(self._new_job(), now))
        elif event == "removed" and len(jobs) > max(2, self.size - 3):
            self.removed.append(jobs.pop(at))
        elif event == "renamed":
            jobs[at] = self._listed(replace(jobs[at], title=self._title()), now)
        elif event == "reposted":
            self.removed.append(old := jobs.pop(at))
            jobs.append(self._listed(replace(self._new_job(), title=old.title, html=old.html), now))
        elif event == "returned" and self.removed:
            jobs.append(self._listed(self.removed.pop(-rng.randint(1, min(5, len(self.removed)))), now))
        else:
            return
        self.events[event] += 1

    def renumber(self, now):
        """Give every job a new id, provided that the last read knew them all as they are. Return whether it did."""
        if not (self.was_read and self.board.jobs and len(self.expected_jobs(now)) == len(self.board.jobs)):
            return False
        for job in self.board.jobs:
            self.shown_number[job.number] = next(self.numbers)
            self._listed(job, now)
        self.is_renumbering, self.was_read = True, False
        self.events["board renumbered"] += 1
        return True

    def shut_down(self):
        self.removed += self.board.jobs
        self.board.jobs, self.fault = [], "404"
        self.events["board shut down"] += 1

    def choose_fault(self, now, chance):
        """Choose the fault for the next read. A fault lasts several runs, with a good read between two faults."""
        if not self.board.jobs:
            return
        if self.fault_runs_left and chance:
            self.fault_runs_left -= 1
        elif not (self.was_read or self.is_renumbering) or self.rng.random() >= chance:
            self.fault, self.fault_runs_left = None, 0
        else:
            self.fault = self.rng.choice([*FAULTS, *["second-page-fails"] * (6 if self.size > 20 else 0)])
            self.fault_runs_left = 0 if self.fault == "row-missing" else self.rng.randrange(MAX_FAULT_RUNS)
        if self.is_renumbering and self.fault in ("bad-row", "row-missing"):  # nothing could tell which job that row is
            self.fault, self.fault_runs_left = None, 0
        if self.fault == "bad-row":
            self.changed_at[self.board.jobs[0].number] = now

    def expected_jobs(self, now):
        """Return the jobs that the store must have right after a good read.

        Past Workday's first page it has 6 hours.
        """
        jobs = sorted(self.board.jobs, key=lambda job: job.posted, reverse=True)
        at_once = 20 if self.board.ats == "workday" else len(jobs)
        return jobs[:at_once] + [
            job for job in jobs[at_once:] if now - self.changed_at[job.number] >= timedelta(hours=6)
        ]

    def answer(self, request):
        reply = stand_in(self.as_shown())(request)
        self.events[self.fault or "good answer"] += 1
        if reply.status != 200 or self.board.ats == "workday":
            return reply
        etag = hashlib.sha256(reply.body).hexdigest()
        validator = request.meta.get("validator")
        if validator and (validator.url, validator.etag) == (request.url, etag):
            self.events["304"] += 1
            return Reply(flags=["cached"])  # as the fetch layer hands a 304 on
        return replace(reply, headers=reply.headers | {"ETag": etag})

    def as_shown(self):
        jobs = [self._as_numbered(job) for job in self.board.jobs]
        match self.fault:
            case "empty":
                return replace(self.board, jobs=[])
            case "row-missing":  # from a listing that claims to be whole
                return replace(self.board, jobs=jobs[1:])
            case "bad-row":
                return replace(self.board, jobs=[replace(jobs[0], title=""), *jobs[1:]])
        return replace(self.board, jobs=jobs, fault=self.fault)

    def _as_numbered(self, job):
        return replace(job, number=self.shown_number[job.number]) if job.number in self.shown_number else job

    def _listed(self, job, now):
        url, self.changed_at[job.number] = self.board.job_url(self._as_numbered(job)).rstrip("/"), now
        self.number_at |= dict.fromkeys((url, url.removesuffix(f"-{job.title_slug}")), job.number)
        return job

    def _new_job(self):
        number = next(self.numbers)
        posted = FIRST_POSTED + timedelta(seconds=number % 1_000_000)
        return Job(self._title(), html=f"<p>Join team {number}.</p>", posted=posted, number=number)

    def _title(self):
        return f"{self.rng.choice(ROLES)} {self.rng.randrange(100)}-{next(self.title_numbers)}"


def fits(job):
    return job.title.startswith("Analyst")
