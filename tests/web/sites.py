"""A small home, and clients of its two sites."""

from contextlib import closing, contextmanager
from datetime import UTC, datetime

from fastapi.testclient import TestClient
from selectolax.lexbor import LexborHTMLParser

from jobspiders.home import Home
from jobspiders.ingest.listings import Intake
from jobspiders.ingest.refresh import refresh
from jobspiders.items import Board, Kind, Listing, Posting
from jobspiders.search import Search
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, postings
from jobspiders.web.app import create_app
from jobspiders.web.login import site_token
from tests.exports.indexes import make_index

MONDAY = datetime(2026, 3, 2, 9, tzinfo=UTC)
WORDS_ONLY = "[search]\nembeddings = false\n"
PAID = "<p>Pipelines in Python.</p><p>The salary is €80,000 to €95,000 a year.</p>"


def job(title, location="Berlin, Germany", text=PAID, company="Quillmark", **stated):
    name = "".join(filter(str.isalnum, title + location))
    stated.setdefault("url", f"https://quillmark.example/jobs/{name}")
    return Posting(name, title, company=company, location=location, description_html=text, **stated)


class Sites:
    def __init__(self, path):
        path.mkdir(exist_ok=True)
        self.home, self.apps = Home(path), []
        self.configure("")

    def configure(self, text):
        self.home.config_path.write_text(WORDS_ONLY + text, encoding="utf-8")
        vars(self.home).pop("config", None)

    def list(self, *jobs, source="lever", kind=Kind.ATS, at=MONDAY, outcome="ok"):
        """One read of a board. Returns the ids of the new postings."""
        with self.home.store.write() as db:
            board = boards.stored(db, Board(source, "quillmark", f"https://jobs.{source}.co/quillmark", kind=kind))
        update = Intake(self.home, catalogue()).ingest(Listing(board, outcome, postings=list(jobs), read_at=at))
        refresh(self.home)
        return [record.id for record in update.added]

    def record(self, posting_id):
        with self.home.store.read() as db:
            return postings.by_ids(db, [posting_id])[0]

    @contextmanager
    def changing(self, posting_id, *names):
        record = self.record(posting_id)
        yield record
        with self.home.store.write() as db:
            postings.save(db, [record], *names)

    def index(self):
        """A running site indexes in the background, and meanwhile answers with what is there."""
        with closing(Search(self.home, public=False)) as search:
            search.index_words()

    def app(self, *, public):
        if public:
            make_index(self.home.path)
            vars(self.home).pop("config", None)
        self.index()
        self.apps.append(create_app(self.home, public=public))
        return self.apps[-1]

    def owner(self):
        client = TestClient(self.app(public=False), base_url="http://localhost:8000")
        client.get("/", params={"token": site_token(self.home)}, follow_redirects=False)
        return client

    def public(self, peer="198.51.100.7"):
        return TestClient(self.app(public=True), base_url="https://jobs.example", client=(peer, 4711))

    def close(self):
        for app in self.apps:
            app.state.site.close()
        self.home.close()


def texts(response, selector):
    return [" ".join(node.text().split()) for node in LexborHTMLParser(response.text).css(selector)]


def attributes(response, selector, name):
    return [node.attributes[name] for node in LexborHTMLParser(response.text).css(selector)]


def fields_of(response, form):
    """Return the fields that a browser would send with this form."""
    tree = LexborHTMLParser(response.text)
    inputs = {node.attributes["name"]: node.attributes["value"] or "" for node in tree.css(f"{form} input")}
    return inputs | {node.attributes["name"]: node.text() for node in tree.css(f"{form} textarea")}
