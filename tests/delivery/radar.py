"""A home that is handed listings and the time, with no crawl."""

import itertools
from datetime import UTC, datetime, timedelta

from jobspiders.delivery import deliver
from jobspiders.home import Home
from jobspiders.ingest.listings import Intake
from jobspiders.items import Board, Kind, Listing, Posting
from jobspiders.rules.sources import Sources
from jobspiders.scoring.local import score_locally
from jobspiders.spiders.lever import LeverSpider
from jobspiders.store import boards, postings
from jobspiders.triage.decisions import decide

_numbers = itertools.count(1)


def job(title=None, **stated):
    number = next(_numbers)
    usual = {"url": f"https://careers.example/jobs/{number}", "company": "Quillmark", "location": "Denver, CO"}
    return Posting(str(number), title or f"Analyst {number}", **usual | stated)


def urls(jobs):
    return sorted(each.url for each in jobs)


class Radar:
    def __init__(self, path, config="", profile=""):
        path.mkdir(exist_ok=True)
        (path / "profile.md").write_text(profile)
        self.home, self.now = Home(path), datetime(2027, 3, 1, 9, tzinfo=UTC)
        self.configure(config)

    def configure(self, config):
        self.home.config_path.write_text(config)
        self.restart()

    def restart(self):
        self.home.close()
        self.home = Home(self.home.path)
        self.intake = Intake(self.home, Sources([LeverSpider]))

    def wait(self, **time):
        self.now += timedelta(**time)

    def read(self, jobs=(), outcome="ok", slug="quillmark", source="lever", kind=Kind.ATS, **more):
        with self.home.store.write() as db:
            board = boards.stored(db, Board(source, slug, f"https://{source}.example/{slug}", kind=kind))
        self.intake.ingest(Listing(board, outcome, postings=list(jobs), read_at=self.now, **more))
        score_locally(self.home, claude_decides=False)

    def find(self, jobs, **board):
        """As news: on a board that has been read before."""
        self.read(outcome="empty", **board)
        self.read(jobs, **board)
        return jobs

    def deliver(self, force=False):
        return deliver(self.home, self.now, force=force)

    def records(self):
        with self.home.store.read() as db:
            return {record.posting.url: record for record in postings.where(db)}

    def set_fields(self, posting, **values):
        record = self.records()[posting.url]
        for name, value in values.items():
            setattr(record, name, value)
        with self.home.store.write() as db:
            postings.save(db, [record], *values)

    def mark(self, posting, decision):
        record = self.records()[posting.url]
        with self.home.store.write() as db:
            decide(db, record, decision, None, self.now)
