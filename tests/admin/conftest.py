import pytest

from jobspiders.ingest.listings import Intake
from jobspiders.items import Listing, Posting, utc_now
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards


@pytest.fixture
def read(home):
    """Takes in one read of a Lever board, some time ago. `jobs` has each title's text; None is a failure."""
    intake = Intake(home, catalogue())

    def read(slug, jobs, ago):
        with home.store.write() as db:
            board = boards.stored(db, catalogue().board_at(f"https://jobs.lever.co/{slug}"))
        rows = [Posting(f"{slug}{t}", t, f"{board.url}/{t}", description_html=html) for t, html in (jobs or {}).items()]
        outcome, reason = ("ok", None) if jobs else ("not_run", "HTTP 500")
        intake.ingest(Listing(board, outcome, reason, rows, read_at=utc_now() - ago))

    return read
