"""Answers queries, and keeps the indexes that it needs for that in step with the store."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

import tantivy
from sqlalchemy import Connection

from jobspiders.errors import JobspidersError, install_command
from jobspiders.formatting import Progress, no_progress
from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.parsing.embeddings import is_installed
from jobspiders.parsing.places import country_name
from jobspiders.rules.entries import Entry
from jobspiders.rules.visibility import still_shown
from jobspiders.search import embeddings
from jobspiders.search.corruption import may_be_damage
from jobspiders.search.documents import FACETS
from jobspiders.search.index import WordIndex
from jobspiders.search.paging import Pager
from jobspiders.search.query import Query, Results
from jobspiders.search.query_builder import Matcher
from jobspiders.search.query_parser import Reading, read
from jobspiders.store import postings, searchable
from jobspiders.store.entries import entries

if TYPE_CHECKING:
    from jobspiders.search.vectors import Vectors

logger = logging.getLogger(__name__)

_MOMENT = 1.0  # the seconds that a search may spend on catching up each index
_FACET_VALUES = 12
_BEHIND = "The index is still catching up, so some postings are missing."
_NO_LIBRARIES = f"Searching by words only. To search by meaning too: {install_command('embeddings')}"
_NO_MODEL = "Searching by words only. To search by meaning too, run `jobspiders index`, which fetches the model."
_TITLES_BEHIND = "Some titles are found by their words only, until `jobspiders index` has embedded them."
_PUBLIC_NOTICES = {
    _NO_LIBRARIES: "Searching by words only.",
    _NO_MODEL: "Searching by words only.",
    _TITLES_BEHIND: None,
}


@dataclass
class Status:
    results: int  # a posting with its siblings is one
    postings_to_index: int
    model: str | None
    titles: int
    postings_to_embed: int | None
    bytes: int


class Search:
    """Safe to share between threads. With `public`, it knows nothing of private postings, such as mail."""

    def __init__(self, home: Home, *, public: bool) -> None:
        self._home, self._public, self._folder = home, public, home.path / "index"
        self._words = WordIndex(self._folder, home.store)
        self._titles: Vectors | None = None
        self._closed = Event()
        self._tried_download = False

    def catch_up(self, progress: Progress = no_progress) -> None:
        """All that is owed, however long it takes: the words, one try at fetching the model, and the titles."""
        self.index_words(progress)
        if self._home.config.search.embeddings and is_installed() and not self._tried_download:
            self._tried_download = True
            try:
                embeddings.fetch(self._home)
            except JobspidersError as error:
                logger.warning("Searching by words only. %s", error)
        self.embed_titles(progress)

    def index_words(self, progress: Progress = no_progress, *, wait: float | None = None, afresh: bool = False) -> None:
        """`wait` is how many seconds to give another process that is doing the same."""
        self._words.catch_up(progress, wait=wait, stop=self._closed.is_set, afresh=afresh)

    def embed_titles(self, progress: Progress = no_progress, *, afresh: bool = False) -> None:
        if titles := self._vectors():
            titles.catch_up(progress, wait=None, stop=self._closed.is_set, afresh=afresh)

    def search(self, query: Query) -> Results:
        started, reading = time.perf_counter(), read(query)
        try:
            results = self._answer(query, reading)
        except BaseException as error:
            if not may_be_damage(error) or self._words.is_intact():
                raise
            self._words.catch_up(no_progress, wait=_MOMENT, stop=_after_a_moment(), afresh=True)
            results = self._answer(query, reading)
        results.took_ms = round((time.perf_counter() - started) * 1000, 1)
        return results

    def is_intact(self) -> bool:
        """Reads the whole word index, for the kind of damage that gives wrong results and no error."""
        return self._words.is_intact()

    def status(self) -> Status:
        view, titles = self._words.view(), self._vectors()
        with self._home.store.read() as db:
            owed = partial(searchable.count_between, db, up_to=postings.latest_revision(db))
            return Status(
                results=view.searcher.num_docs - 1 if view else 0,
                postings_to_index=owed(view.position.revision if view else 0),
                model=self._home.config.search.model if titles else None,
                titles=titles.state().count if titles else 0,
                postings_to_embed=owed(titles.revision()) if titles else None,
                bytes=sum(path.stat().st_size for path in self._folder.glob("*/*")),
            )

    def close(self) -> None:
        """Also ends, at its next step, a catch-up in another thread."""
        self._closed.set()
        self._words.close()

    def _answer(self, query: Query, reading: Reading) -> Results:
        view, notice = self._words.view(), None
        if not self._words.is_current(view):
            self._words.catch_up(no_progress, wait=0 if view else _MOMENT, stop=_after_a_moment())
            view = self._words.view()
            notice = None if self._words.is_current(view) else _BEHIND
        if view is None:
            return Results([], 0, reading.phrases(), notice=_BEHIND)
        titles = self._vectors() if reading.wishes else None
        if titles:
            titles.catch_up(no_progress, wait=0, stop=_after_a_moment())
        matcher = Matcher(view.searcher, reading, utc_now(), public=self._public)
        asked = matcher.query(partial(titles.nearest, public=self._public) if titles else None)
        order = "date" if query.sort == "newest" or not reading.wishes else None
        with self._home.store.read() as db:
            ids, total = Pager(db, view.searcher, matcher, asked, order).page(query.offset, query.limit)
            found = self._entries(db, ids)
        return Results(
            entries=found,
            total=total,
            reading=reading.phrases(),
            facets=_facets(view.searcher, asked) if query.facets else {},
            notice=notice or (self._notice_on_meaning(titles) if reading.wishes else None),
        )

    def _entries(self, db: Connection, ids: list[str]) -> list[Entry]:
        # The index may be a moment behind the store.
        shown = still_shown(postings.in_order(db, ids), public=self._public)
        return entries(db, shown, public=self._public)

    def _vectors(self) -> "Vectors | None":
        if self._titles is None:
            try:
                embedder = embeddings.load_model(self._home)
            except JobspidersError:
                return None  # the notice leads to `jobspiders index`, which says what is wrong with the model
            if embedder:
                from jobspiders.search.vectors import Vectors

                self._titles = Vectors(self._folder, self._home.store, embedder)
        return self._titles

    def _notice_on_meaning(self, titles: "Vectors | None") -> str | None:
        if not self._home.config.search.embeddings or (titles and titles.is_current()):
            return None
        notice = _TITLES_BEHIND if titles else _NO_MODEL if is_installed() else _NO_LIBRARIES
        return _PUBLIC_NOTICES[notice] if self._public else notice


def _facets(searcher: tantivy.Searcher, asked: tantivy.Query) -> dict[str, list[tuple[str, int]]]:
    # Each segment reports its own top values, so a count is exact only if that list is long enough.
    terms = {name: {"terms": {"field": f"by_{name}", "size": _FACET_VALUES, "segment_size": 300}} for name in FACETS}
    facets = {
        name: sorted(((each["key"], each["doc_count"]) for each in found["buckets"]), key=lambda pair: (-pair[1], pair))
        for name, found in searcher.aggregate(asked, terms).items()
    }
    facets["place"] = [(country_name(code), count) for code, count in facets["place"]]
    return {name: facets[name] for name in FACETS}


def _after_a_moment() -> Callable[[], bool]:
    end = time.monotonic() + _MOMENT
    return lambda: time.monotonic() > end
