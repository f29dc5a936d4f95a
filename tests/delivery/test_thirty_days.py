"""A simulated month of runs and digests, with every usual fault."""

import random
from collections import Counter
from contextlib import contextmanager, suppress
from datetime import timedelta

from sqlalchemy import column, event

from jobspiders.store import postings
from tests.delivery.radar import Radar, job

PROFILE = "---\nprefilter:\n  include_titles: [analyst]\n---\n"
BOARDS = ("quillmark", "fernwick", "tarnloom")


class Killed(BaseException):
    """Nothing may catch it, as nothing catches SIGKILL."""


class Month:
    def __init__(self, radar, inbox, rng):
        self.radar, self.inbox, self.rng = radar, inbox, rng
        self.listed = {slug: [self.new_job(slug) for _ in range(20)] for slug in BOARDS}
        self.gone, self.faults = {}, {}
        self.must_arrive, self.events = set(), Counter()

    def new_job(self, slug):
        return job(f"{self.rng.choice(['Analyst', 'Analyst', 'Welder'])} {self.rng.randrange(50)}", company=slug)

    def churn(self):
        """A job lasts until it has been through a cycle in which all went well."""
        for slug, jobs in self.listed.items():
            if self.rng.random() < 0.4:
                jobs.append(self.new_job(slug))
            if self.rng.random() < 0.4 and (old := self.rng.choice(jobs)).url in self.must_arrive:
                jobs.remove(old)
                self.gone[old.url] = old
                if self.rng.random() < 0.1:
                    jobs.append(job(old.title, company=slug))

    def fault(self, subject, kinds, longest):
        """Faults come in spells of up to `longest` hours."""
        kind, until = self.faults.get(subject, (None, self.radar.now))
        if until <= self.radar.now:
            kind = self.rng.choice(kinds) if kinds and self.rng.random() < 0.12 else None
            self.faults[subject] = kind, self.radar.now + timedelta(hours=self.rng.randint(1, longest) * bool(kind))
        self.events[kind] += 1
        return kind

    def read(self, slug, fault):
        jobs = self.listed[slug]
        if fault == "flicker":  # a listing that claims to be whole, and lacks a job for this once
            self.radar.read(jobs[1:], slug=slug)
            assert self.wrongly_closed() == set()
            self.radar.read(jobs, slug=slug)
        else:
            self.radar.read({None: jobs, "partial": jobs[::2]}.get(fault, []), fault or "ok", slug=slug)

    @contextmanager
    def kill_in(self, steps, name):
        """Dies at one of the next `steps` statements or commits, and starts again."""
        left = self.rng.randrange(steps)

        def strike(*_):
            nonlocal left
            if (left := left - 1) < 0 and len(self.inbox.raw) == mails:
                self.events[name] += 1
                raise Killed

        # After a message is accepted, a kill may repeat it; that is the one case that no sender can rule out.
        mails = len(self.inbox.raw)
        for moment in ("before_execute", "commit"):
            event.listen(self.radar.home.store.engine, moment, strike)
        with suppress(Killed):
            yield
        self.radar.restart()

    def cycle(self, *, calm):
        radar, rng = self.radar, self.rng
        kinds = [] if calm else ["not_run", "unparseable", "partial", "empty", "flicker"]
        faults = {slug: self.fault(slug, kinds, longest=30) for slug in BOARDS}
        self.inbox.fault = self.fault("mail", [] if calm else ["refuse", "hang up"], longest=20)
        self.inbox.room = 0 if self.inbox.fault else 100
        if not calm and rng.random() < 0.2:
            with self.kill_in(15, "killed reading"):
                self.read(slug := rng.choice(BOARDS), faults[slug])
        for slug in BOARDS:
            self.read(slug, faults[slug])
        if not calm and rng.random() < 0.1:
            with self.kill_in(15, "killed delivering"):
                radar.deliver()
        radar.deliver()
        if not self.inbox.fault:
            self.must_arrive |= {each.url for slug in BOARDS if not faults[slug] for each in self.listed[slug]}

    def wrongly_closed(self):
        with self.radar.home.store.read() as db:
            closed = postings.where(db, column("closed_at").is_not(None), column("url").not_in(list(self.gone)))
        return {record.posting.url for record in closed}


def test_every_match_arrives_once_and_nothing_listed_closes(tmp_path, inbox):
    radar = Radar(tmp_path / "home", inbox.settings(), PROFILE)
    month, end = Month(radar, inbox, random.Random(1)), radar.now + timedelta(days=30)
    while radar.now < end:
        month.churn()
        month.cycle(calm=False)
        assert month.wrongly_closed() == set()
        radar.wait(hours=30 if month.rng.random() < 0.01 else 3)  # now and then the machine sleeps
    for _ in range(4):
        radar.wait(days=2)
        month.cycle(calm=True)

    ever = [*month.gone.values(), *(each for jobs in month.listed.values() for each in jobs)]
    assert Counter(inbox.links) == {each.url: 1 for each in ever if each.title.startswith("Analyst")}
    assert {url for url, record in radar.records().items() if record.closed_at} == set(month.gone)
    assert len(month.gone) > 100
    assert any("failed" in subject for subject in inbox.subjects)
    assert set(month.events) - {None} == {
        *("not_run", "unparseable", "partial", "empty", "flicker"),
        *("refuse", "hang up", "killed reading", "killed delivering"),
    }
    radar.home.close()
