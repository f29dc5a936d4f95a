"""Runs searches, and keeps the word index and the title vectors up to date with the store."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

import tantivy
from sqlalchemy import Connection

from jobspiders.errors import JobspidersError
from jobspiders.formatting import Progress, no_progress
from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.parsing.places import country_name
from jobspiders.rules.entries import Entry
from jobspiders.rules.visibility import still_shown
from jobspiders.search import embeddings
from jobspiders.search.corruption import may_be_damage
from jobspiders.search.documents import FACETS
from jobspiders.search.index import WordIndex
from jobspiders.search.paging import Pager
from jobspiders.search.query import Query, Results
from jobspiders.search.query_builder import QueryBuilder
from jobspiders.search.query_parser import ParsedQuery, read
from jobspiders.store import postings, searchable
from jobspiders.store.entries import entries

if TYPE_CHECKING:
    from jobspiders.search.vectors import Vectors

logger = logging.getLogger(__name__)

_CATCH_UP_TIMEOUT = 1.0  # the seconds that a search may spend on catching up each index
_FACET_VALUES = 12
_BEHIND = "The index is still catching up, so some postings are missing."
_NO_MODEL = "Searching by words only. To search by meaning too, run `jobspiders index`, which fetches the model."
_TITLES_BEHIND = "Some titles are found by their words only, until `jobspiders index` has embedded them."
_PUBLIC_NOTICES = {
    _NO_MODEL: "Searching by words only.",
    _TITLES_BEHIND: None,
}


@dataclass
class Status:
    """The size of the indexes, and how far each is behind the store."""

    results: int  # a posting with its siblings is one
    postings_to_index: int
    model: str | None
    titles: int
    postings_to_embed: int | None
    bytes: int


class Search:
    """The search service. It is thread-safe. With `public`, it never finds or counts private postings, such as mail."""

    def __init__(self, home: Home, *, public: bool) -> None:
        self._home, self._public, self._folder = home, public, home.path / "index"
        self._words = WordIndex(self._folder, home.store)
        self._titles: Vectors | None = None
        self._closed = Event()
        self._tried_download = False

    def catch_up(self, progress: Progress = no_progress) -> None:
        """Do all pending work, however long it takes: index words, try once to fetch the model, and embed titles."""
        self.index_words(progress)
        if self._home.config.search.embeddings and not self._tried_download:
            self._tried_download = True
            try:
                embeddings.fetch(self._home)
            except JobspidersError as error:
                logger.warning("Searching by words only. %s", error)
        self.embed_titles(progress)

    def index_words(
        self, progress: Progress = no_progress, *, wait: float | None = None, rebuild: bool = False
    ) -> None:
        """Update the word index, waiting up to `wait` seconds for another process that is updating it."""
        self._words.catch_up(progress, wait=wait, stop=self._closed.is_set, rebuild=rebuild)

    def embed_titles(self, progress: Progress = no_progress, *, rebuild: bool = False) -> None:
        """Embed the titles that have no vector yet, if a model is available."""
        if titles := self._vectors():
            titles.catch_up(progress, wait=None, stop=self._closed.is_set, rebuild=rebuild)

    def search(self, query: Query) -> Results:
        """Return one page of results. A damaged index is rebuilt, and the search is then repeated."""
        started, parsed = time.perf_counter(), read(query)
        try:
            results = self._run(query, parsed)
        except BaseException as error:
            if not may_be_damage(error) or self._words.is_intact():
                raise
            self._words.catch_up(no_progress, wait=_CATCH_UP_TIMEOUT, stop=_stop_after_timeout(), rebuild=True)
            results = self._run(query, parsed)
        results.took_ms = round((time.perf_counter() - started) * 1000, 1)
        return results

    def is_intact(self) -> bool:
        """Check the whole word index for damage, which can give wrong results without any error."""
        return self._words.is_intact()

    def status(self) -> Status:
        view, titles = self._words.view(), self._vectors()
        with self._home.store.read() as db:
            pending = partial(searchable.count_between, db, up_to=postings.latest_revision(db))
            return Status(
                results=view.searcher.num_docs - 1 if view else 0,
                postings_to_index=pending(view.position.revision if view else 0),
                model=self._home.config.search.model if titles else None,
                titles=titles.state().count if titles else 0,
                postings_to_embed=pending(titles.revision()) if titles else None,
                bytes=sum(path.stat().st_size for path in self._folder.glob("*/*")),
            )

    def close(self) -> None:
        """Release the index, and stop any update in another thread at its next step."""
        self._closed.set()
        self._words.close()

    def _run(self, query: Query, parsed: ParsedQuery) -> Results:
        view, notice = self._words.view(), None
        if not self._words.is_current(view):
            self._words.catch_up(no_progress, wait=0 if view else _CATCH_UP_TIMEOUT, stop=_stop_after_timeout())
            view = self._words.view()
            notice = None if self._words.is_current(view) else _BEHIND
        if view is None:
            return Results([], 0, parsed.phrases(), notice=_BEHIND)
        titles = self._vectors() if parsed.alternatives else None
        if titles:
            titles.catch_up(no_progress, wait=0, stop=_stop_after_timeout())
        builder = QueryBuilder(view.searcher, parsed, utc_now(), public=self._public)
        index_query = builder.query(partial(titles.nearest, public=self._public) if titles else None)
        order = "date" if query.sort == "newest" or not parsed.alternatives else None
        with self._home.store.read() as db:
            ids, total = Pager(db, view.searcher, builder, index_query, order).page(query.offset, query.limit)
            found = self._entries(db, ids)
        return Results(
            entries=found,
            total=total,
            reading=parsed.phrases(),
            facets=_facets(view.searcher, index_query) if query.facets else {},
            notice=notice or (self._embedding_notice(titles) if parsed.alternatives else None),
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
                from jobspiders.search.vectors import Vectors  # numpy is slow to import

                self._titles = Vectors(self._folder, self._home.store, embedder)
        return self._titles

    def _embedding_notice(self, titles: "Vectors | None") -> str | None:
        """Return a notice if searching by meaning is switched on but is unavailable or out of date."""
        if not self._home.config.search.embeddings or (titles and titles.is_current()):
            return None
        notice = _TITLES_BEHIND if titles else _NO_MODEL
        return _PUBLIC_NOTICES[notice] if self._public else notice


def _facets(searcher: tantivy.Searcher, index_query: tantivy.Query) -> dict[str, list[tuple[str, int]]]:
    # Each segment reports its own top values, so a count is exact only if that list is long enough.
    terms = {name: {"terms": {"field": f"by_{name}", "size": _FACET_VALUES, "segment_size": 300}} for name in FACETS}
    facets = {
        name: sorted(((each["key"], each["doc_count"]) for each in found["buckets"]), key=lambda pair: (-pair[1], pair))
        for name, found in searcher.aggregate(index_query, terms).items()
    }
    facets["place"] = [(country_name(code), count) for code, count in facets["place"]]
    return {name: facets[name] for name in FACETS}


def _stop_after_timeout() -> Callable[[], bool]:
    end = time.monotonic() + _CATCH_UP_TIMEOUT
    return lambda: time.monotonic() > end
