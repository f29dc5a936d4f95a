from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from jobspiders.cli.run_summary import new_matches
from jobspiders.home import Home
from jobspiders.ingest.listings import Intake
from jobspiders.items import Board, CacheValidator, Kind, Listing, Posting
from jobspiders.scoring.local import score_locally
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, postings


class Desk:
    """Hands listings to a real store, with the time passed in."""

    ATS = catalogue().board_at("https://boards.greenhouse.io/quillmark")
    LIST = Board("a-list", "a-list", "https://list.example", kind=Kind.LIST)
    WINDOW = Board("a-window", "a-window", "https://window.example", kind=Kind.WINDOW)

    def __init__(self, path):
        path.mkdir()
        (path / "profile.md").touch()
        self.home, self.now = Home(path), datetime(2027, 3, 1, tzinfo=UTC)

    def set_profile(self, front_matter):
        self.home.close()
        self.home.profile_path.write_text(f"---\n{front_matter}\n---\n")
        self.home = Home(self.home.path)

    @staticmethod
    def job(number, title="Systems Analyst", location="Tulsa, OK", **more):
        more = {"company": "Quillmark", "description_html": "<p>Analyse.</p>", "location": location} | more
        return Posting(
            str(number), title, more.pop("url", f"https://boards.greenhouse.io/quillmark/jobs/{number}"), **more
        )

    def board(self, board=ATS):
        with self.home.store.write() as db:
            return boards.stored(db, board)

    def read(self, *rows, outcome="ok", board=ATS, after=timedelta(minutes=10), **more):
        self.now += after
        validator = CacheValidator("url", "mark", self.now + timedelta(days=7), "etag") if outcome == "ok" else None
        rows = [replace(row) for row in rows]
        listing = Listing(self.board(board), outcome, postings=rows, validator=validator, read_at=self.now, **more)
        return Intake(self.home, catalogue()).ingest(listing)

    def complete(self, details):
        Intake(self.home, catalogue()).add_details(details)

    def records(self):
        with self.home.store.read() as db:
            return {record.posting.source_id: record for record in postings.with_text(db, postings.where(db))}

    def closed(self):
        return {source_id for source_id, record in self.records().items() if record.closed_at}

    def announce(self):
        """The source ids of the matches that are new."""
        score_locally(self.home, claude_decides=False)
        with new_matches(self.home) as new:
            return {record.posting.source_id for record in new.matches}


@pytest.fixture
def desk(tmp_path, either_database):
    desk = Desk(tmp_path / "desk")
    yield desk
    desk.home.close()
