"""Simulates hourly runs of the spiders, ingestion and digests, and compares the store with the true boards."""

import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.faults.machine import Machine
from benchmarks.faults.truth import SIZES, SPAM_WORD, Employer, fits
from jobspiders.errors import StoreError
from jobspiders.ingest.closing import remove_board
from jobspiders.items import Listing
from jobspiders.scoring.local import score_locally
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, postings
from tests.delivery.servers import Mail
from tests.delivery.test_faults import Choosy
from tests.spiders.driver import Driver

CHECKS = ("lost", "closed while listed", "announced twice", "never closed", "kept after removal")
PERIOD = 24  # cycles, in each of which the clock moves, a board is renumbered and one is removed
CLOCK_ERROR = 8  # hours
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
        self.machine, self.employers = self.set_up(folder, sources)
        self.announced, self.closed = Counter(), set()
        self.to_renumber, self.mailed_at = [], None
        self.mail_is_down, inbox.on_data = False, self._refusal

    def set_up(self, folder, sources):
        machine = Machine(folder / "home", self.inbox.settings() + NO_TEXTS, self.events)
        return machine, [Employer(source, self.rng, self.events, machine.now) for source in sources]

    def run(self, cycles, chance, advance):
        machine, rng = self.machine, self.rng
        for number in range(cycles):
            if number == cycles * 4 // 5:
                self.employers[0].shut_down()
            self.disturb(number)
            for employer in self.employers:
                employer.change(machine.now)
            self.mail_is_down = rng.random() < chance / 2
            machine.disk_is_full = number > 0 and rng.random() < (0.8 if machine.disk_is_full else chance / 4)
            self.cycle(chance)
            machine.wait(hours=30 if number % 97 == 96 else 1)  # now and then it sleeps
            advance()
        machine.disk_is_full = self.mail_is_down = False
        self._watch_all()
        for _ in range(5):
            machine.wait(days=1)
            self.cycle(chance=0)
        self.check_closed()

    def check_closed(self):
        for employer in self.employers:
            self.wrong["never closed"] |= self._stored(employer).keys() - self.closed - _keys(employer, employer.listed)

    def disturb(self, number):
        """Move the clock, renumber a board or remove one, each at its own point of the period."""
        employer = self.employers[number // PERIOD % len(self.employers)]
        match number % PERIOD:
            case 4:
                self.machine.wait(hours=CLOCK_ERROR)
            case 6:
                self.machine.wait(hours=-CLOCK_ERROR)
                self.events["clock moved back"] += 1
            case 12:
                self.to_renumber = self.rng.sample(self.employers, 3)
            case 17:
                self._remove(employer)
            case 22:
                self._watch_all()
        self.to_renumber = [each for each in self.to_renumber if not each.renumber(self.machine.now)]

    def cycle(self, chance):
        """Simulate one run. `chance` is that of a new fault at each board, and of a kill in each read and delivery."""
        with self.machine.home.store.read() as db:
            due = {board.source for board in boards.watched(db, due_by=self.machine.now)}
        for employer in self.employers:
            # A sound board is due every hour. If it is left out, the checks find what was missed.
            if not employer.is_watched or (employer.was_read and employer.board.ats not in due):
                continue
            employer.choose_fault(self.machine.now, chance)
            self.read(employer, self._kill_after(20, chance))
        self.check(delivered=self.deliver(self._kill_after(30, chance)))

    def read(self, employer, kill_after):
        machine = self.machine
        with machine.attempt("reading", kill_after) as failures:
            with machine.home.store.write() as db:
                board = boards.stored(db, catalogue().board_at(employer.board.url))
            listing = Driver(board).read(employer.answer)
            listing.read_at = machine.now
            self.events[f"read: {listing.outcome}"] += 1
            try:
                machine.intake.ingest(listing)
            except StoreError:
                with suppress(StoreError):  # as a crawl does
                    machine.intake.ingest(Listing(board, "not_run", "read, but not stored", read_at=machine.now))
                raise
        employer.was_read = not (failures or employer.fault)

    def deliver(self, kill_after):
        with self.machine.attempt("delivering", kill_after) as failures:
            score_locally(self.machine.home, claude_decides=False)
            self.machine.deliver()
        mails = self.take_mail(was_killed=failures == ["killed"])
        # After the clock has gone back, it can come again to the hour of the last digest, and the next then waits.
        must_wait = not mails and self.machine.now == self.mailed_at
        self.mailed_at = self.machine.now if mails else self.mailed_at
        return not (failures or self.mail_is_down or must_wait)

    def take_mail(self, *, was_killed=False):
        """Empty the inbox, count the jobs that its mails announce, and return the mails."""
        mails = [Mail(self.inbox.raw.pop(0)) for _ in range(len(self.inbox.raw))]
        sent = [self._job_at(link) for mail in mails for link in mail.links]
        refused = self._reported_as_refused(mails)
        self.announced.update(dict.fromkeys(refused, 0))
        self.events["reported as refused"] += len(refused)
        self.wrong["announced twice"] |= {job for job in sent if self.announced[job] or sent.count(job) > 1}
        # No sender can rule out a repeat after a kill between a message's acceptance and its record.
        self.announced.update(dict.fromkeys(sent, 0 if was_killed else 1))
        self.events["announced just before a kill" if was_killed else "announced"] += len(sent)
        return mails

    def check(self, *, delivered):
        for employer in self.employers:
            stored = self._stored(employer)
            closed = {job for job, record in stored.items() if record.closed_at}
            if employer.is_watched:
                self.wrong["closed while listed"] |= (closed - self.closed) & _keys(employer, employer.listed)
            else:
                self.wrong["kept after removal"] |= stored.keys() - closed
            self.events["closed"] += len(closed - self.closed)
            self.closed = self.closed - stored.keys() | closed
            for job in employer.expected_jobs(self.machine.now) if employer.was_read else ():
                key = employer.board.ats, job.number
                is_unannounced = delivered and fits(job) and key not in self.announced
                if key not in stored or stored[key].title != job.title or is_unannounced:
                    self.wrong["lost"].add(key)
                if key in closed:
                    self.wrong["closed while listed"].add(key)

    def _remove(self, employer):
        machine = self.machine
        machine.disk_is_full = False
        with machine.home.store.write() as db:
            remove_board(db, boards.stored(db, catalogue().board_at(employer.board.url)), machine.now)
        employer.is_watched = employer.was_read = False
        self.events["board removed"] += 1

    def _watch_all(self):
        """Mark every board as watched, so that the next read adds a removed board again."""
        for employer in self.employers:
            employer.is_watched = True

    def _refusal(self, mail):
        is_spam = SPAM_WORD.lower() in (mail.text + mail.page).lower()
        reply = "451 Try again later" if self.mail_is_down else "550 5.7.1 Spam" if is_spam else None
        self.events[f"mail: {(reply or '250')[:3]}"] += 1
        return reply

    def _reported_as_refused(self, mails):
        ids = [posting_id for mail in mails for posting_id in re.findall(r"jobspiders show (\w+)", mail.text)]
        with self.machine.home.store.read() as db:
            return [self._job_at(record.posting.url) for record in postings.by_ids(db, ids)]

    def _stored(self, employer):
        with self.machine.home.store.read() as db:
            rows = db.exec_driver_sql(
                "SELECT url, title, closed_at FROM postings WHERE source = ?", (employer.board.ats,)
            )
            numbered = [(employer.number_at.get(row.url.rstrip("/")), row) for row in rows]
        return {(employer.board.ats, number): row for number, row in numbered if number}

    def _job_at(self, link):
        url = re.sub(r"(/apply|/application|/c/new)?/?$", "", link)
        for employer in self.employers:
            if number := employer.number_at.get(url):
                return employer.board.ats, number
        raise LookupError(f"No board ever listed {link}")

    def _kill_after(self, steps, chance):
        return self.rng.randrange(steps) if self.rng.random() < chance else None


def simulate(cycles, seed, sources=tuple(SIZES), chance=0.12, advance=lambda: None):
    with TemporaryDirectory() as folder, Choosy() as inbox:
        simulation = Simulation(Path(folder), inbox, seed, sources)
        with patch("jobspiders.spiders.base.board.utc_now", lambda: simulation.machine.now):
            simulation.run(cycles, chance, advance)
        simulation.machine.home.close()
    return simulation.result


def _keys(employer, numbers):
    return {(employer.board.ats, number) for number in numbers}
