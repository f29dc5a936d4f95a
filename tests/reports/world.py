"""Boards that are read at chosen times, through the real intake."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from jobspiders.ingest.duplicates import groups
from jobspiders.ingest.listings import Intake
from jobspiders.items import Board, Kind, Listing, Posting
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, posting_json, postings
from jobspiders.triage.decisions import decide

NOW = datetime(2027, 3, 1, 12, tzinfo=UTC)
KINDS = {"greenhouse": Kind.ATS, "lever": Kind.ATS, "feed": Kind.WINDOW, "mail": Kind.MAIL, "import": Kind.FILE}
HOSTS = {"feed": "www.indeed.com", "mail": "www.linkedin.com"}


def ago(days):
    return NOW - timedelta(days=days)


def job(name, title="Data Engineer", text=None, place="Austin, TX", company="Quillmark", posted=None, url="", **rest):
    """Tests know a posting by `name`, which is its source id."""
    return Posting(name, title, url, company, place, text, None if posted is None else ago(posted), **rest)


class World:
    def __init__(self, home):
        self.home = home

    def read(self, source, days_ago, *jobs, outcome=None):
        with self.home.store.write() as db:
            board = boards.stored(db, Board(source, "quillmark", f"https://{source}.example", kind=KINDS[source]))
        host = HOSTS.get(source, f"{source}.example")
        rows = [replace(each, url=each.url or f"https://{host}/job?id={each.source_id}") for each in jobs]
        listing = Listing(board, outcome or ("ok" if rows else "empty"), postings=rows, read_at=ago(days_ago))
        Intake(self.home, catalogue()).ingest(listing)

    def records(self):
        with self.home.store.read() as db:
            return {
                each.posting.source_id: each for batch in postings.everything(db, closed_too=True) for each in batch
            }

    def apply(self, name, days_ago):
        record = self.records()[name]
        with self.home.store.write() as db:
            decide(db, record, "applied", None, NOW, on=ago(days_ago))

    def exported(self, public=False):
        groups.catch_up(self.home)
        with self.home.store.read() as db:
            rows = posting_json.as_json(db, list(self.records().values()), public=public)
            return {row["source_id"]: row for row in rows}

    def clusters(self):
        """Such as "a+b c"."""
        found = {}
        for name, row in sorted(self.exported().items()):
            found.setdefault(row["cluster_id"], []).append(name)
        return " ".join(map("+".join, found.values()))

    def originals(self, public=False):
        rows = self.exported(public)
        names = {row["id"]: name for name, row in rows.items()}
        assert all(row["is_duplicate"] is bool(row["duplicate_of"]) for row in rows.values())
        return {name: names[row["duplicate_of"]] for name, row in rows.items() if row["duplicate_of"]}
