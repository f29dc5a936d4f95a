"""A few postings, and ways to put them in a home."""

import os
from contextlib import closing
from datetime import UTC, datetime
from unittest.mock import patch

from jobspiders.home import Home
from jobspiders.ingest.listings import Intake
from jobspiders.items import Board, Kind, Listing, Pay, Posting
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards

MARCH, APRIL = datetime(2026, 3, 1, tzinfo=UTC), datetime(2026, 4, 1, tzinfo=UTC)
QUILLMARK = Board("greenhouse", "quillmark", "https://job-boards.greenhouse.io/quillmark")
INBOX = Board("alerts", "inbox", "", kind=Kind.MAIL)
REMOTIVE = Board("remotive", "all", "https://remotive.com", kind=Kind.WINDOW)
TEXT = (
    "<p>Our zebrafish team writes Python and SQL.</p><p>Pay: $120,000 to $150,000 a year.</p>"
    "<p>You must live in the United States.</p><p>We cannot sponsor visas.</p>"
    "<p>You must be able to obtain a Secret clearance.</p><p>You have 5+ years of experience.</p>"
)


def job(number, title, **stated):
    return Posting(str(number), title, f"{QUILLMARK.url}/jobs/{number}", "Quillmark", **stated)


ENGINEER = job(5120001, "Data Engineer", location="Remote", description_html=TEXT, posted_at=MARCH)
COOK = job(5120002, "=Cook", location="Cambridge", countries=("GB",), pay=Pay(14.5, None, "GBP", "hour"))
CLERK = job(5120003, "Clerk", location="Köln, Deutschland")
FROM_MAIL = Posting("77", "Mailed Analyst", "https://www.linkedin.com/jobs/view/4000000077", "Fernhollow")
BARRED = Posting("88", "Barred Designer", "https://remotive.com/remote-jobs/design/barred-designer-88", "Oakmere")


def read(user, board, *postings, at=MARCH, times=1):
    """As a crawl that finds these on the board. Three reads without a posting close it."""
    with patch.dict(os.environ, user.env), closing(Home(user.home)) as home:
        intake = Intake(home, catalogue())
        for _ in range(times):
            with home.store.write() as db:
                stored = boards.stored(db, board)
            intake.ingest(Listing(stored, "ok", postings=list(postings), read_at=at))
