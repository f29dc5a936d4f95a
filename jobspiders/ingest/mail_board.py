"""The board that holds the postings of imported alert mail."""

from datetime import timedelta

from jobspiders.home import Home
from jobspiders.ingest.listings import Intake
from jobspiders.items import Board, Kind, Listing, utc_now
from jobspiders.rules.clock import is_recent
from jobspiders.rules.sources import Sources
from jobspiders.store import boards

SAVED_MAIL = Board("alerts", "files", "", "Imported alert mail", kind=Kind.MAIL, watched=False)
AGE_CHECK_INTERVAL = timedelta(days=1)


def close_old_mail_postings(home: Home, sources: Sources) -> None:
    """Close the postings from imported mail that have grown too old. No crawl reads that mail again to do so."""
    with home.store.read() as db:
        board = boards.by_keys(db, [SAVED_MAIL.key]).get(SAVED_MAIL.key)
    if board and board.read_at and not is_recent(board.read_at, AGE_CHECK_INTERVAL, utc_now()):
        Intake(home, sources).ingest(Listing(board, "ok", read_at=utc_now()))
