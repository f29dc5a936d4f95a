"""Changes the boards, moves the clock and causes faults around a running `start`, and checks its store and mail."""

import signal
import time
from collections import Counter
from dataclasses import replace
from datetime import timedelta

from benchmarks.faults.simulation import CLOCK_ERROR, Simulation
from benchmarks.faults.truth import Employer, fits
from benchmarks.months.computer import Computer
from jobspiders.items import READABLE, utc_now
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, scouting
from standin import directory
from tests.delivery.test_thirty_days import PROFILE

MAX_FAULT_ROUNDS = 3  # a board that stays empty or 404 for 3 days is meant to lose its postings
MAX_ROUNDS_UNREAD, MAX_ROUNDS_UNANNOUNCED = 4, 2  # without a fault
AWAKE_WEEKDAYS, QUIET_DAYS = (0, 1, 3), 4
CLOCK_TOLERANCE = timedelta(seconds=30)  # between this process and the crawl
FAULT_CHANCE = 0.12
TIMEOUT = 60  # real seconds, for what a round has to do
# The directory's employers: the ATS, the day on which it is first listed, and the days on which it has a match.
UNNAMED = [
    ("greenhouse", 0, range(91)),
    ("ashby", 0, [*range(3), *range(77, 91)]),  # it goes back to the directory between these
    ("lever", 0, range(20, 91)),
    ("personio", 30, range(30, 91)),
    ("recruitee", 0, range(50, 91)),
    *((ats, 0, ()) for ats in ("greenhouse", "ashby", "lever", "personio", "workable")),
]


class DatedEmployer(Employer):
    """An employer whose new jobs have the simulated date."""

    def _new_job(self):
        return replace(super()._new_job(), posted=utc_now().replace(microsecond=0))


class UnnamedEmployer(DatedEmployer):
    """An employer that only the directory lists, and that has a fitting job only on certain days."""

    def __init__(self, listed_from, hiring_days, *arguments):
        super().__init__(*arguments)
        self.listed_from, self.hiring_days, self.is_watched = listed_from, hiring_days, False

    def begin_day(self, day, now):
        fitting = [job for job in self.board.jobs if fits(job)]
        if day not in self.hiring_days:
            self.board.jobs = [job for job in self.board.jobs if not fits(job)]
        elif not fitting:
            job = self._new_job()
            self.board.jobs.append(self._listed(replace(job, title=f"Analyst {job.number}"), now))
        self.removed.clear()

    def _title(self):
        return f"Welder {next(self.title_numbers)}"


class Months(Simulation):
    """The computer is used on three days a week. Each has a round after its sleep, and another some hours later."""

    def __init__(self, folder, inbox, web, seed, sources):
        self.web, self.day = web, 0
        super().__init__(folder, inbox, seed, sources)
        self.unread, self.unannounced, self.usage = Counter(), Counter(), {}
        self.wrong |= {"not scouted": set(), "site failed": set()}

    def set_up(self, folder, sources):
        computer, common = Computer(folder, self.web.env), (self.rng, self.events, utc_now())
        self.named = [DatedEmployer(source, *common) for source in sources]
        self.unnamed = [
            UnnamedEmployer(listed_from, days, ats, *common, f"unnamed{number}", (6 + number) * 10**6)
            for number, (ats, listed_from, days) in enumerate(UNNAMED)
        ]
        (computer.path / "profile.md").write_text(PROFILE)
        (computer.path / "config.toml").write_text(f"{self.inbox.settings()}[scouting]\nenabled = true\n")
        (folder / "boards.txt").write_text("\n".join(each.board.url for each in self.named))
        computer("boards", "import", folder / "boards.txt")
        return computer, self.named + self.unnamed

    def run(self, days, advance):
        computer, began_at = self.machine, self.machine.now
        self.round(0, computer.start)
        for self.day in range(1, days + 1):
            is_quiet = self.day > days - QUIET_DAYS
            if self.day == days * 4 // 5:
                self.named[0].shut_down()
            if is_quiet or self.day % 7 in AWAKE_WEEKDAYS:
                night = (began_at + timedelta(days=self.day) - computer.now) / timedelta(hours=1)
                self.live_day(night, is_quiet=is_quiet)
            advance()
        self.check_closed()
        self.wrong["lost"] |= {job for job in self._owed() if self.unannounced[job]}
        for employer in self.unnamed:
            wanted = {(employer.board.ats, job.number) for job in employer.board.jobs if fits(job)}
            self.wrong["not scouted"] |= wanted - self.announced.keys()

    def live_day(self, night, *, is_quiet):
        computer, rng = self.machine, self.rng
        if is_quiet:
            self.round(night, chance=0)
        else:
            self.round(night, rng.choice([None] * 6 + [self.fill_disk, self.refuse_mail]))
            self.round(rng.uniform(1.1, 5), rng.choice([None] * 3 + [self.kill, self.fill_disk, self.refuse_mail]))
            self.disturb(self.day)
        try:
            computer.visit("/review", "/boards", "/?q=analyst")
        except OSError as error:
            self.wrong["site failed"].add((self.day, str(error)))
        self.usage[self.day] = computer.usage()

    def disturb(self, day):
        """Do what happens only every few weeks."""
        computer, employer = self.machine, self.named[-1 - day // 28]
        if day % 7 == 1:
            self.to_renumber = self.rng.sample(self.named, 2)
        if day % 35 == 3:
            self.round(CLOCK_ERROR)
            self.round(-CLOCK_ERROR)
            self.events["clock moved back"] += 1
        if day % 28 in (7, 10):
            employer.is_watched, employer.was_read = day % 28 == 10, False
            computer("boards", "add" if employer.is_watched else "remove", employer.board.url)
            self.events["board added again" if employer.is_watched else "board removed"] += 1
        if day in (8, 15, 22, 29):  # the site then runs for two months, so that a leak can show
            how = signal.SIGKILL if day % 2 else signal.SIGTERM
            computer.stop(how)
            self.events[f"start ended by {how.name}"] += 1
            self.round(2, computer.start)

    def round(self, hours, action=None, chance=FAULT_CHANCE):
        """Change the world, move the clock, do `action`, and check the store once the crawl has caught up."""
        computer = self.machine
        self._change_world(computer.now + timedelta(hours=hours), chance)
        if action in (self.fill_disk, self.refuse_mail):
            action()
        self.web.hits.clear()
        computer.wait(hours)
        began_at = computer.now
        if action == self.fill_disk:
            _wait_until(lambda: self.web.hits, 8)
            time.sleep(2)
            computer.free_disk()
            computer.wait(hours=0.25)
        elif action and action != self.refuse_mail:
            action()
        if not _wait_until(lambda: self._has_caught_up(began_at), TIMEOUT):
            self.events["round timed out"] += 1
        self._note_reads(began_at)
        offered = self.inbox.offered
        if self._owed() and not self.inbox.raw:
            _wait_until(lambda: self.inbox.raw or (self.mail_is_down and self.inbox.offered > offered), 10)
        self.take_mail()
        self.check(delivered=False)
        self.unannounced.update(() if self.mail_is_down else self._owed())
        self.wrong["lost"] |= {job for job in self._owed() if self.unannounced[job] > MAX_ROUNDS_UNANNOUNCED}
        self.mail_is_down = False
        self.events.update({"round": 1, "request": len(self.web.hits)})
        self.events["304"] += sum(hit.status == 304 for hit in self.web.hits)

    def kill(self):
        """Kill the crawl while it reads the boards."""
        requests = self.rng.randrange(1, 12)
        _wait_until(lambda: len(self.web.hits) >= requests, 5)
        self.take_mail()
        self.machine.kill_crawl()
        self.take_mail(was_killed=True)
        self.events["crawl killed"] += 1

    def fill_disk(self):
        self.machine.fill_disk()
        self.events["disk filled"] += 1

    def refuse_mail(self):
        self.mail_is_down = True

    def _change_world(self, now, chance):
        self.to_renumber = [each for each in self.to_renumber if not each.renumber(now)]
        for employer in self.named if chance else ():
            employer.change(now)
            employer.change(now)
        for employer in self.unnamed:
            employer.begin_day(self.day, now)
        for employer in self.employers:
            employer.choose_fault(now, chance)
            employer.fault_runs_left = min(employer.fault_runs_left, MAX_FAULT_ROUNDS - 1)
            self.events["board with a fault"] += bool(employer.fault)
        self.web.boards = [employer.as_shown() for employer in self.employers]
        self.web.pages = directory.pages(each.board for each in self.unnamed if each.listed_from <= self.day)

    def _has_caught_up(self, began_at):
        now = self.machine.now
        with self.machine.home.store.read() as db:
            due = boards.watched(db, due_by=now)
            looks = scouting.count_due(db, now) if now - began_at < timedelta(seconds=8) else ()
        return not looks and all(_was_read_between(board, began_at, now) for board in due)

    def _note_reads(self, began_at):
        """Note which boards were read without a fault. One that is left unread for too long has lost its jobs."""
        with self.machine.home.store.read() as db:
            watched = {board.key: board for board in boards.watched(db)}
        for employer in self.employers:
            board = watched.get(catalogue().board_at(employer.board.url).key)
            if employer in self.unnamed and employer.is_watched != bool(board):
                employer.is_watched = bool(board)
                self.events["watched by scouting" if board else "returned to the directory"] += 1
            is_sound = employer.is_watched and not employer.fault
            is_fresh = bool(board) and _was_read_between(board, began_at, self.machine.now)
            employer.was_read = is_sound and is_fresh and board.outcome in READABLE
            self.unread[employer] = self.unread[employer] + 1 if is_sound and not employer.was_read else 0
            if self.unread[employer] > MAX_ROUNDS_UNREAD:
                self.wrong["lost"] |= {(employer.board.ats, number) for number in employer.listed}

    def _owed(self):
        """Return the fitting jobs that the last round has read, and that have not been announced."""
        return {
            (employer.board.ats, job.number)
            for employer in self.employers
            if employer.was_read
            for job in employer.expected_jobs(self.machine.now)
            if fits(job)
        } - self.announced.keys()


def _was_read_between(board, start, end):
    return bool(board.read_at) and start - CLOCK_TOLERANCE <= board.read_at <= end + CLOCK_TOLERANCE


def _wait_until(condition, seconds):
    ends_at = time.monotonic() + seconds
    while not (is_met := condition()) and time.monotonic() < ends_at:
        time.sleep(0.1)
    return is_met
