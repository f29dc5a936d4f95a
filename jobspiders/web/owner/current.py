"""A dependency that reloads the home when its files change, so that an edited profile needs no restart."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Annotated

from fastapi import Depends

from jobspiders.errors import InputError, JobspidersError, message_of
from jobspiders.home import Home
from jobspiders.ingest.refresh import refresh
from jobspiders.web.state import SiteState

_reload_lock, _refresh_lock = Lock(), Lock()


def reloaded_home(state: SiteState) -> Home:
    """Return the home as its files are now, without reading its profile. Pages that must always open use this."""
    with _reload_lock:
        old = state.home
        mtimes = [path.stat().st_mtime_ns if path.exists() else 0 for path in old.user_files]
        # The crawl may have downloaded the model, which changes the profile's hash.
        mtimes.append(bool(old.title_vectors and old.title_vectors.was_used))
        if mtimes != state.file_mtimes:
            home = Home(old.path, store=old.store, allow_download=False)  # a page must not wait for it
            with _as_site_error():
                _ = home.config
            state.home, state.file_mtimes = home, mtimes
        return state.home


def current_home(state: SiteState) -> Home:
    """Return the home, after applying its profile to the stored postings."""
    with _refresh_lock, _as_site_error():
        refresh(home := reloaded_home(state))
        return home


@contextmanager
def _as_site_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise JobspidersError(message_of(error)) from None  # the fault is the file's, and not the request's


CurrentHome = Annotated[Home, Depends(current_home)]
ReloadedHome = Annotated[Home, Depends(reloaded_home)]
