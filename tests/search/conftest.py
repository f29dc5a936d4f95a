from contextlib import ExitStack, closing
from itertools import count

import pytest

from jobspiders.home import Home
from jobspiders.ingest.listings import Intake
from jobspiders.items import Board, Kind, Listing, Posting, utc_now
from jobspiders.rules.closure import set_listed
from jobspiders.search import Query, Search, service
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, listed, postings


class Shelf:
    """A home whose store is filled without a crawl."""

    def __init__(self, path, config="embeddings = false"):
        path.mkdir(exist_ok=True)
        (path / "config.toml").write_text(f"[search]\n{config}\n")
        self.stack, self.numbers = ExitStack(), count()
        self.home = self.stack.enter_context(closing(Home(path)))
        self.owner, self.public = (
            self.stack.enter_context(closing(Search(self.home, public=p))) for p in (False, True)
        )

    def add(self, *rows, source="lever", kind=Kind.ATS):
        """Each row is a title, or the fields of a posting."""
        made = []
        for row in rows:
            fields = {"company": "Quill"} | ({"title": row} if isinstance(row, str) else row)
            url = f"https://jobs.example.com/{next(self.numbers)}"
            made.append(Posting(source_id=url, url=url, **fields))
        with self.home.store.write() as db:
            board = boards.stored(db, Board(source, "quill", "", kind=kind))
        return Intake(self.home, catalogue()).ingest(Listing(board, "partial", postings=made)).added

    def close_postings(self, *records):
        for record in records:
            set_listed(record, "closed", utc_now())
        with self.home.store.write() as db:
            postings.save(db, records, *listed.FIELDS)

    def search(self, text="", public=False, **options):
        return (self.public if public else self.owner).search(Query(text, **options))

    def titles(self, text="", **options):
        return [entry.lead.posting.title for entry in self.search(text, **options).entries]


@pytest.fixture(autouse=True)
def _long_catch_up_timeout(monkeypatch):
    """However slow the machine, a search has the time to catch up."""
    monkeypatch.setattr(service, "_CATCH_UP_TIMEOUT", 90)


@pytest.fixture(scope="module")
def make_shelf(tmp_path_factory):
    with ExitStack() as stack:

        def make(*config):
            shelf = Shelf(tmp_path_factory.mktemp("home"), *config)
            stack.enter_context(shelf.stack)
            return shelf

        yield make


@pytest.fixture
def shelf(make_shelf):
    return make_shelf()
