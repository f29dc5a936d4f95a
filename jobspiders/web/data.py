"""The data endpoints, from which another installation makes a clone. Without an access key they respond with 404."""

import hashlib
import hmac
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import msgspec
from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request, Response

from jobspiders.exports.clone.groups import LocalSource
from jobspiders.exports.clone.protocol import GROUPS_PATH, JOBS_PATH, MAX_GROUP_SIZE, MAX_LINE_LENGTH, access_key
from jobspiders.store import postings, withholding
from jobspiders.web.limits import RateLimiter
from jobspiders.web.state import SiteState, State

MAX_REQUESTS_PER_MINUTE = 600
CACHE_TIME_FACTOR = 10  # the groups are kept for this many times as long as they took to make


class GroupCache:
    """Caches the groups of postings. It uses one thread, so two requests never build the groups at once."""

    def __init__(self, state: State) -> None:
        self.state, self.limiter, self.thread = state, RateLimiter(MAX_REQUESTS_PER_MINUTE), CapacityLimiter(1)
        self._source: LocalSource | None = None
        self._revision, self._expires_at = -1, 0.0
        self._takedowns: object = None

    def catalogue(self) -> bytes:
        """Return the list of groups as JSON, rebuilding it if the store has changed and the cache has expired."""
        with self.state.home.store.read() as db:
            revision, takedowns = postings.latest_revision(db), withholding.version(db)
        if takedowns != self._takedowns or (revision != self._revision and time.monotonic() >= self._expires_at):
            self._source, self._revision, self._takedowns = None, revision, takedowns
        return msgspec.json.encode(self._current().catalogue())

    def jobs(self, group: str, offset: int) -> bytes:
        return msgspec.json.encode(self._current().jobs(group, offset))

    def _current(self) -> LocalSource:
        if self._source is None:
            started = time.monotonic()
            self._source = LocalSource(self.state.home, public=True)
            self._expires_at = time.monotonic() + CACHE_TIME_FACTOR * (time.monotonic() - started)
        return self._source


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.group_cache = GroupCache(app.state.site)
    yield


async def _authorize(request: Request, state: SiteState) -> GroupCache:
    """Return the cache if the request has the access key and is within the rate limit."""
    if not (key := access_key()):
        raise HTTPException(404)
    group_cache: GroupCache = request.app.state.group_cache
    group_cache.limiter.check(state.address(request))
    # Hashed, so that the time taken does not tell the key's length either.
    given, wanted = request.headers.get("authorization", ""), f"Bearer {key}"
    if not hmac.compare_digest(_hash(given), _hash(wanted)):
        raise HTTPException(401, "This needs the access key, as a bearer token.", {"WWW-Authenticate": "Bearer"})
    return group_cache


AuthorizedCache = Annotated[GroupCache, Depends(_authorize)]
router = APIRouter(lifespan=_lifespan, include_in_schema=False)


@router.get(GROUPS_PATH)
async def groups(group_cache: AuthorizedCache) -> Response:
    return _json(await to_thread.run_sync(group_cache.catalogue, limiter=group_cache.thread))


@router.get(JOBS_PATH)
async def jobs(
    group_cache: AuthorizedCache,
    group: Annotated[str, Query(max_length=MAX_LINE_LENGTH)],
    offset: Annotated[int, Query(ge=0, le=MAX_GROUP_SIZE)] = 0,
) -> Response:
    return _json(await to_thread.run_sync(group_cache.jobs, group, offset, limiter=group_cache.thread))


def _json(body: bytes) -> Response:
    return Response(body, media_type="application/json", headers={"Cache-Control": "no-store"})


def _hash(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogateescape")).digest()
