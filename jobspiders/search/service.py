"""Runs searches, and keeps the word index and the title vectors up to date with the store."""

import logging
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from threading import Event
from typing import TYPE_CHECKING

import tantivy
from sqlalchemy import Connection

from jobspiders.errors import JobspidersError, Message, terminal_only
from jobspiders.formatting import Progress, no_progress
from jobspiders.home import Home
from jobspiders.items import Record
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.patterns import lazy_compile
from jobspiders.rules.entries import Entry
from jobspiders.rules.visibility import still_shown
from jobspiders.search import embeddings
from jobspiders.search.clauses import Clauses
from jobspiders.search.corruption import may_be_damage
from jobspiders.search.documents import LISTED
from jobspiders.search.index import WordIndex
from jobspiders.search.paging import Hits
from jobspiders.search.query import Query, Relaxation, Results
from jobspiders.search.reading import WORK, ParsedQuery
from jobspiders.search.suggestions import suggest
from jobspiders.store import postings, searchable
from jobspiders.store.entries import entries

if TYPE_CHECKING:
    from jobspiders.search.vectors import Vectors

logger = logging.getLogger(__name__)

_CATCH_UP_TIMEOUT = 1.0  # the seconds that a search may spend on catching up each index
_MAX_RELAXATIONS = 12
_LINK = lazy_compile(r"https?://\S+|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}/[\w-]+[/?]\S+", re.I)
_BEHIND = "The index is still catching up, so some postings are missing."
_NO_MODEL = "Searching by words only." + terminal_only(
    " To search by meaning too, run `jobspiders index`, which fetches the model."
)
_TITLES_BEHIND = "Some titles are found by their words only" + Message(
    ", until `jobspiders index` has embedded them.", " for now."
)

# Returns the posting that a URL leads to. Only the spiders know the forms that a link can take.
FindLink = Callable[[Connection, str], Record | None]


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

    def __init__(self, home: Home, *, public: bool, find_link: FindLink | None = None) -> None:
        self._home, self._public, self._folder = home, public, home.path / "index"
        self._words = WordIndex(self._folder, home)
        self._find_link = find_link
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
        started = time.perf_counter()
        if self._find_link and _LINK.fullmatch(query.text.strip()):
            return self._linked(query, self._find_link)
        try:
            results = self._run(query)
        except BaseException as error:
            if not may_be_damage(error) or self._words.is_intact():
                raise
            self._words.catch_up(no_progress, wait=_CATCH_UP_TIMEOUT, stop=_stop_after_timeout(), rebuild=True)
            results = self._run(query)
        results.took_ms = round((time.perf_counter() - started) * 1000, 1)
        return results

    def posting_ids(self, query: Query) -> list[str]:
        """Return the id of every posting that matches, whatever the query's page. The index is updated first."""
        self.index_words()
        view = self._words.view()
        return self._find(view.searcher, query, [])[1].posting_ids() if view else []

    def is_intact(self) -> bool:
        """Check the whole word index for damage, which can give wrong results without any error."""
        return self._words.is_intact()

    def status(self) -> Status:
        view, titles = self._words.view(), self._vectors()
        with self._home.store.read() as db:
            pending = partial(searchable.count_between, db, up_to=postings.latest_revision(db))
            return Status(
                results=Hits(view.searcher, Clauses(view.searcher, public=False).tagged(LISTED)).total if view else 0,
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

    def _run(self, query: Query) -> Results:
        view, notice = self._words.view(), None
        if not self._words.is_current(view):
            self._words.catch_up(no_progress, wait=0 if view else _CATCH_UP_TIMEOUT, stop=_stop_after_timeout())
            view = self._words.view()
            notice = None if self._words.is_current(view) else _BEHIND
        if view is None:
            return Results([], 0, [], notice=_BEHIND, is_incomplete=True)
        results = self._results(view.searcher, query)
        results.notice, results.is_incomplete = notice or results.notice, bool(notice)
        return results

    def _find(self, searcher: tantivy.Searcher, query: Query, asked: list[str]) -> tuple[ParsedQuery, Hits]:
        """Read the query, and find its hits. The words that were sought by their meaning are added to `asked`."""

        def similar_titles(text: str) -> Sequence[tuple[int, float]]:
            asked.append(text)
            if not (titles := self._vectors()):
                return []
            titles.catch_up(no_progress, wait=0, stop=_stop_after_timeout())
            return titles.nearest(text, public=self._public)

        clauses = Clauses(searcher, public=self._public)
        parsed = ParsedQuery(query, clauses, self._words.occupations(), self._skills, similar_titles)
        hits = Hits(searcher, parsed.query(mentions=query.mentions))
        if not hits.total and parsed.let_fields_override():
            hits = Hits(searcher, parsed.query(mentions=query.mentions))
        return parsed, hits

    def _results(self, searcher: tantivy.Searcher, query: Query) -> Results:
        asked = list[str]()
        parsed, hits = self._find(searcher, query, asked)
        order = "date" if query.sort == "newest" or not parsed.has_words else None
        with self._home.store.read() as db:
            found = self._entries(db, hits.page(query.offset, query.limit, order))
        has_mentions = parsed.wider is not None and not query.mentions
        return Results(
            entries=found,
            total=hits.total,
            reading=parsed.phrases(),
            facets=hits.facets() if query.facets else {},
            notice=self._embedding_notice() if asked else None,
            mentions=Hits(searcher, parsed.query(mentions=True)).total if has_mentions else 0,
            not_understood=parsed.not_understood,
            suggestion=suggest(query.text, parsed, Clauses(searcher, public=self._public), self._words.occupations()),
            relaxations=[] if hits.total or query.mentions else _relaxations(searcher, parsed),
            currency=parsed.pay.currency if parsed.pay else None,
        )

    def _linked(self, query: Query, find_link: FindLink) -> Results:
        """Return the posting that a link leads to. The owner finds it even if it has closed."""
        url = query.text.strip()
        with self._home.store.read() as db:
            records = list(filter(None, [find_link(db, url if "://" in url else f"https://{url}")]))
            found = entries(db, still_shown(records, public=True) if self._public else records, public=self._public)
        return Results(found[query.offset :], len(found), ["the job at this link"], is_link=True)

    def _entries(self, db: Connection, groups: list[list[str]]) -> list[Entry]:
        # The index may be a moment behind the store.
        shown = still_shown(postings.in_order(db, (each for ids in groups for each in ids)), public=self._public)
        return entries(db, shown, public=self._public)

    @cached_property
    def _skills(self) -> Lexicon:
        return self._home.load_skills()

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

    def _embedding_notice(self) -> str | None:
        """Return a notice for the owner if searching by meaning is switched on but is unavailable or out of date."""
        titles = self._titles
        if self._public or not self._home.config.search.embeddings or (titles and titles.is_current()):
            return None
        return _TITLES_BEHIND if titles else _NO_MODEL


def _relaxations(searcher: tantivy.Searcher, parsed: ParsedQuery) -> list[Relaxation]:
    """Return the conditions without which there are results. The role comes last, as the least likely to give up."""
    conditions = parsed.conditions[:_MAX_RELAXATIONS] if len(parsed.conditions) > 1 else []
    found = (
        Relaxation(each.key, each.words, Hits(searcher, parsed.query(leaving_out=each)).total, each.is_field)
        for each in conditions
    )
    return sorted((each for each in found if each.total), key=lambda each: (each.key == WORK, -each.total))


def _stop_after_timeout() -> Callable[[], bool]:
    end = time.monotonic() + _CATCH_UP_TIMEOUT
    return lambda: time.monotonic() > end
