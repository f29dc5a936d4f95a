"""The state that all routes share. A route gets it through a parameter `state: SiteState`."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from threading import Event, Lock
from typing import Annotated, NamedTuple

from cachetools import TTLCache
from fastapi import Depends, Request

from jobspiders.admin.crawling import Crawl
from jobspiders.home import Home
from jobspiders.search import Query, Results, Search
from jobspiders.spiders.registry import catalogue
from jobspiders.store import postings, withholding
from jobspiders.triage.lookup import link_finder
from jobspiders.web.limits import RateLimiter, client_address
from jobspiders.web.privacy import public_entries
from jobspiders.web.scouting_progress import ScoutingProgress

MAX_CACHED_SEARCHES, CACHE_TTL, FRESH_SECONDS = 300, 300, 15
SITE_PAGES = ("about", "contact", "privacy")


class CachedResults(NamedTuple):
    results: Results
    revision: int  # of the store
    at: float

    def is_fresh(self, revision: int) -> bool:
        """Return whether the results are current. Their age counts too, since the index may have lagged the store."""
        return revision == self.revision and time.monotonic() - self.at < FRESH_SECONDS


class RecentSearches:
    """A thread-safe cache of the public site's latest search results."""

    def __init__(self) -> None:
        self._cache: TTLCache[Hashable, CachedResults] = TTLCache(MAX_CACHED_SEARCHES, CACHE_TTL)
        self._lock = Lock()

    def get(self, search: Hashable) -> CachedResults | None:
        with self._lock:
            return self._cache.get(search)

    def put(self, search: Hashable, results: Results, revision: int) -> None:
        with self._lock:
            self._cache[search] = CachedResults(results, revision, time.monotonic())


class State:
    """The home, search services and rate limiters of one running site."""

    def __init__(self, home: Home, *, public: bool, crawl: Crawl | None = None) -> None:
        self.home = home  # on the owner's site it is replaced when the profile changes, so do not keep it
        self.public = public
        self.crawl = crawl or Crawl(home, continuous=False)  # it reads nothing unless its maker has entered it
        self.problems: Callable[[], Sequence[object]] = list  # for the top of each page
        self._first_home = home
        self.navigation: dict[str, str] = {}  # labels by path
        self.responses, self.response_seconds = Counter[int](), 0.0  # by status, and in all
        self.recent = RecentSearches()
        self.search_limit = RateLimiter(home.config.site.searches_per_minute)
        self.api_limit = RateLimiter(home.config.site.api_per_minute)
        self.file_mtimes: list[int] = []  # when the files that `home` has read were saved
        self.scouting = ScoutingProgress()
        self.tracker_outdated = Event()  # set while the tracker is behind

    @cached_property
    def search(self) -> Search:
        """The search service. It opens the store, which the pages that mend a home's files must do without."""
        return Search(self._first_home, public=self.public, find_link=link_finder(catalogue))

    @cached_property
    def _public_search(self) -> Search:
        return self.search if self.public else Search(self._first_home, public=True, find_link=link_finder(catalogue))

    def find_public(self, query: Query) -> Results:
        """Search only what a visitor may see, even on the owner's site."""
        results = self._public_search.search(query)
        with self.home.store.read() as db:
            return replace(results, entries=public_entries(db, results.entries))

    def find_cached(self, query: Query, address: str | None) -> Results:
        """Return public results, from the cache if possible. Without an address, no rate limit applies.

        A cache hit does not count against the rate limit. A client over the limit still gets slightly stale results,
        but none from before a takedown.
        """
        with self.home.store.read() as db:
            revision, key = postings.latest_revision(db), (query, withholding.version(db))
        cached = self.recent.get(key)
        if cached and (cached.is_fresh(revision) or (address and self.search_limit.wait(address))):
            return cached.results
        if address and not cached:
            self.search_limit.check(address)
        results = self.find_public(query)
        if results.total or not results.is_incomplete:
            self.recent.put(key, results, revision)
        return results

    def pages(self) -> dict[str, Path]:
        """Return the Markdown pages that the owner has written, by name."""
        files = self._site_files()
        return {name: files[f"{name}.md"] for name in SITE_PAGES if f"{name}.md" in files}

    def logo(self) -> Path | None:
        files = self._site_files()
        return next(filter(None, (files.get(f"logo.{kind}") for kind in ("png", "jpg", "jpeg", "webp", "svg"))), None)

    def _site_files(self) -> dict[str, Path]:
        return {path.name.lower(): path for path in (self.home.path / "site").glob("*.*")}

    def close(self) -> None:
        for search in {self.search, self._public_search}:
            search.close()

    def address(self, request: Request) -> str:
        """Return the client's address, as a key for a `RateLimiter`."""
        return client_address(request, self.home.config.site.proxy_networks)

    def origin(self, request: Request) -> str:
        """Return the scheme and host that absolute links to this site start with."""
        return self.home.config.site.origin or f"{request.scope['scheme']}://{request.headers.get('host', '')}"


def state_of(request: Request) -> State:
    state: State = request.app.state.site
    return state


async def _state(request: Request) -> State:
    # A dependency that is not async would be run in a worker thread for each request.
    return state_of(request)


SiteState = Annotated[State, Depends(_state)]
