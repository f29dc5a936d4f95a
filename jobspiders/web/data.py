"""The data endpoints, from which another installation makes a clone. Without an access key they do not exist."""

import hashlib
import hmac
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import msgspec
from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request, Response

from jobspiders.exports.clone.groups import Library
from jobspiders.exports.clone.protocol import GROUPS_PATH, JOBS_PATH, LARGEST_GROUP, LONGEST_LINE, access_key
from jobspiders.store import postings
from jobspiders.web.limits import Limiter
from jobspiders.web.state import SiteState, State

PER_MINUTE = 600
REST = 10  # the groups are kept for this many times as long as they took to make


class Shelf:
    """Its one thread keeps two requests from making the groups at once, and leaves the other core to searches."""

    def __init__(self, state: State) -> None:
        self.state, self.limiter, self.thread = state, Limiter(PER_MINUTE), CapacityLimiter(1)
        self._library: Library | None = None
        self._revision, self._kept_until = -1, 0.0

    def catalogue(self) -> bytes:
        with self.state.home.store.read() as db:
            revision = postings.latest_revision(db)
        if revision != self._revision and time.monotonic() >= self._kept_until:
            self._library, self._revision = None, revision
        return msgspec.json.encode(self._current().catalogue())

    def jobs(self, group: str, offset: int) -> bytes:
        return msgspec.json.encode(self._current().jobs(group, offset))

    def _current(self) -> Library:
        if self._library is None:
            started = time.monotonic()
            self._library = Library(self.state.home, public=True)
            self._kept_until = time.monotonic() + REST * (time.monotonic() - started)
        return self._library


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.shelf = Shelf(app.state.site)
    yield


async def _admitted(request: Request, state: SiteState) -> Shelf:
    if not (key := access_key()):
        raise HTTPException(404)
    shelf: Shelf = request.app.state.shelf
    shelf.limiter.check(state.address(request))
    # Hashed, so that the time taken does not tell the key's length either.
    given, wanted = request.headers.get("authorization", ""), f"Bearer {key}"
    if not hmac.compare_digest(_hash(given), _hash(wanted)):
        raise HTTPException(401, "This needs the access key, as a bearer token.", {"WWW-Authenticate": "Bearer"})
    return shelf


Admitted = Annotated[Shelf, Depends(_admitted)]
router = APIRouter(lifespan=_lifespan, include_in_schema=False)


@router.get(GROUPS_PATH)
async def groups(shelf: Admitted) -> Response:
    return _json(await to_thread.run_sync(shelf.catalogue, limiter=shelf.thread))


@router.get(JOBS_PATH)
async def jobs(
    shelf: Admitted,
    group: Annotated[str, Query(max_length=LONGEST_LINE)],
    offset: Annotated[int, Query(ge=0, le=LARGEST_GROUP)] = 0,
) -> Response:
    return _json(await to_thread.run_sync(shelf.jobs, group, offset, limiter=shelf.thread))


def _json(body: bytes) -> Response:
    return Response(body, media_type="application/json", headers={"Cache-Control": "no-store"})


def _hash(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogateescape")).digest()
