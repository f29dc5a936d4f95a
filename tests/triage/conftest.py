import time

import pytest

from jobspiders.ingest.listings import Intake
from jobspiders.items import Listing
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards


@pytest.fixture(autouse=True)
def zone():
    """Sets the reader's time zone, which is UTC until then."""
    with pytest.MonkeyPatch.context() as patch:

        def move(name):
            patch.setenv("TZ", name)
            time.tzset()

        move("UTC")
        yield move
    time.tzset()


@pytest.fixture
def read_board(home):
    """Takes in one read of a board, as a crawl would."""

    def read(*postings, url="https://boards.greenhouse.io/quillmark", outcome="ok", **more):
        with home.store.write() as db:
            board = boards.stored(db, catalogue().board_at(url))
        Intake(home, catalogue()).ingest(Listing(board, outcome, postings=list(postings), **more))

    return read
