"""What the routes share. A route asks for it with a parameter `state: SiteState`."""

import time
from collections.abc import Hashable
from dataclasses import replace
from threading import Event, Lock
from typing import Annotated, NamedTuple

from cachetools import TTLCache
from fastapi import Depends, Request

from jobspiders.home import Home
from jobspiders.search import Query, Results, Search
from jobspiders.web.limits import Limiter, client_address
from jobspiders.web.privacy import public_entries

KEPT_SEARCHES, KEPT_SECONDS, FRESH_SECONDS = 300, 300, 15


class Kept(NamedTuple):
    results: Results
    revision: int  # of the store
    at: float

    def is_fresh(self, revision: int) -> bool:
        """The index may have been behind the store, so age counts too."""
        return revision == self.revision and time.monotonic() - self.at < FRESH_SECONDS


class RecentSearches:
    """The public site's latest results."""

    def __init__(self) -> None:
        self._kept: TTLCache[Hashable, Kept] = TTLCache(KEPT_SEARCHES, KEPT_SECONDS)
        self._lock = Lock()

    def get(self, search: Hashable) -> Kept | None:
        with self._lock:
            return self._kept.get(search)

    def keep(self, search: Hashable, results: Results, revision: int) -> None:
        with self._lock:
            self._kept[search] = Kept(results, revision, time.monotonic())


class State:
    def __init__(self, home: Home, *, public: bool) -> None:
        self.home = home  # on the owner's site it is replaced when the profile changes, so do not keep it
        self.public = public
        self.search = Search(home, public=public)
        self._public_search = self.search if public else Search(home, public=True)
        self.navigation: dict[str, str] = {}  # labels by path
        self.recent = RecentSearches()
        self.search_limit = Limiter(home.config.site.searches_per_minute)
        self.api_limit = Limiter(home.config.site.api_per_minute)
        self.files_saved_at: list[int] = []  # when the config, profile and lexicon that `home` holds were written
        self.decided = Event()  # set while the tracker is behind

    def find_public(self, query: Query) -> Results:
        """What a visitor may find, and count, on either site."""
        results = self._public_search.search(query)
        with self.home.store.read() as db:
            return replace(results, entries=public_entries(db, results.entries))

    def close(self) -> None:
        for search in {self.search, self._public_search}:
            search.close()

    def address(self, request: Request) -> str:
        """The client, as a key for a `Limiter`."""
        return client_address(request, self.home.config.site.proxy_networks)

    def origin(self, request: Request) -> str:
        """What an absolute link to this site starts with."""
        return self.home.config.site.origin or f"{request.scope['scheme']}://{request.headers.get('host', '')}"


def state_of(request: Request) -> State:
    state: State = request.app.state.site
    return state


async def _state(request: Request) -> State:
    # A dependency that is not async would cost each request a turn in a thread.
    return state_of(request)


SiteState = Annotated[State, Depends(_state)]
