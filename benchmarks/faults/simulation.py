"""Takes the spiders, the intake and the digests through hourly cycles, and holds the store against the truth."""

import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.faults.machine import Machine
from benchmarks.faults.truth import SIZES, Employer, fits
from jobspiders.crawl.catalogue import catalogue
from jobspiders.errors import StoreError
from jobspiders.items import Listing
from jobspiders.scoring.weighing import weigh_owed
from jobspiders.store import boards
from tests.delivery.servers import Inbox, Mail
from tests.spiders.driver import Driver

CHECKS = ("lost", "closed while listed", "announced twice", "never closed")
NO_TEXTS = "[enrichment]\nconcurrency = 0\n"


@dataclass
class Result:
    events: Counter = field(default_factory=Counter)
    wrong: dict[str, set] = field(default_factory=lambda: {check: set() for check in CHECKS})  # (source, job number)

    @property
    def counts(self):
        return {check: len(jobs) for check, jobs in self.wrong.items()}


class Simulation:
    def __init__(self, folder, inbox, seed, sources):
        self.rng, self.inbox, self.result = random.Random(seed), inbox, Result()
        self.events, self.wrong = self.result.events, self.result.wrong
        self.machine = Machine(folder / "home", inbox.settings() + NO_TEXTS, self.events)
        self.employers = [Employer(source, self.rng, self.events, self.machine.now) for source in sources]
        self.announced, self.closed = Counter(), set()

    def run(self, cycles, chance, advance):
        machine, rng = self.machine, self.rng
        for number in range(cycles):
            if number == cycles * 4 // 5:
                self.employers[0].shut_down()
            for employer in self.employers:
                employer.change(machine.now)
            machine.disk_is_full = number > 0 and rng.random() < (0.8 if machine.disk_is_full else chance / 4)
            self.cycle(chance)
            machine.wait(hours=30 if number % 97 == 96 else 1)  # now and then it sleeps
            advance()
        machine.disk_is_full = False
        for _ in range(5):
            machine.wait(days=1)
            self.cycle(chance=0)
        for employer in self.employers:
            self.wrong["never closed"] |= self._stored(employer).keys() - self.closed - _keys(employer, employer.listed)

    def cycle(self, chance):
        """`chance` is that of a new fault at each board, and of a kill in each read and delivery."""
        for employer in self.employers:
            employer.choose_fault(self.machine.now, chance)
            self.read(employer, self._kill_after(20, chance))
        self.check(delivered=self.deliver(self._kill_after(30, chance)))

    def read(self, employer, kill_after):
        machine = self.machine
        with machine.attempt("reading", kill_after) as mishaps:
            with machine.home.store.write() as db:
                board = boards.stored(db, catalogue().board_at(employer.board.url))
            listing = Driver(board).read(employer.answer)
            listing.read_at = machine.now
            self.events[f"read: {listing.outcome}"] += 1
            try:
                machine.intake.take(listing)
            except StoreError:
                with suppress(StoreError):  # as a crawl does
                    machine.intake.take(Listing(board, "not_run", "read, but not stored", read_at=machine.now))
                raise
        employer.was_read = not (mishaps or employer.fault)

    def deliver(self, kill_after):
        with self.machine.attempt("delivering", kill_after) as mishaps:
            weigh_owed(self.machine.home, claude_decides=False)
            self.machine.deliver()
        sent = [self._job_at(link) for raw in self.inbox.raw for link in Mail(raw).links]
        self.inbox.raw.clear()
        self.wrong["announced twice"] |= {job for job in sent if self.announced[job] or sent.count(job) > 1}
        # No sender can rule out a repeat after a kill between a message's acceptance and its record.
        excused = mishaps == ["killed"]
        self.announced.update(dict.fromkeys(sent, 0 if excused else 1))
        self.events["announced just before a kill" if excused else "announced"] += len(sent)
        return not mishaps

    def check(self, *, delivered):
        for employer in self.employers:
            stored = self._stored(employer)
            closed = {job for job, record in stored.items() if record.closed_at}
            self.wrong["closed while listed"] |= (closed - self.closed) & _keys(employer, employer.listed)
            self.events["closed"] += len(closed - self.closed)
            self.closed = self.closed - stored.keys() | closed
            for job in employer.owed(self.machine.now) if employer.was_read else ():
                key = employer.board.ats, job.number
                is_unannounced = delivered and fits(job) and key not in self.announced
                if key not in stored or stored[key].title != job.title or is_unannounced:
                    self.wrong["lost"].add(key)
                if key in closed:
                    self.wrong["closed while listed"].add(key)

    def _stored(self, employer):
        with self.machine.home.store.read() as db:
            rows = db.exec_driver_sql(
                "SELECT url, title, closed_at FROM postings WHERE source = ?", (employer.board.ats,)
            )
            return {(employer.board.ats, employer.number_at[row.url.rstrip("/")]): row for row in rows}

    def _job_at(self, link):
        url = re.sub(r"(/apply|/application|/c/new)?/?$", "", link)
        for employer in self.employers:
            if number := employer.number_at.get(url):
                return employer.board.ats, number
        raise LookupError(f"No board ever listed {link}")

    def _kill_after(self, steps, chance):
        return self.rng.randrange(steps) if self.rng.random() < chance else None


def simulate(cycles, seed, sources=tuple(SIZES), chance=0.12, advance=lambda: None):
    with TemporaryDirectory() as folder, Inbox() as inbox:
        simulation = Simulation(Path(folder), inbox, seed, sources)
        with patch("jobspiders.basespiders.board.utc_now", lambda: simulation.machine.now):
            simulation.run(cycles, chance, advance)
        simulation.machine.home.close()
    return simulation.result


def _keys(employer, numbers):
    return {(employer.board.ats, number) for number in numbers}
