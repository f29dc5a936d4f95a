"""A dependency that reloads the home when its files change, so that an edited profile needs no restart."""

from threading import Lock
from typing import Annotated

from fastapi import Depends

from jobspiders.errors import InputError, JobspidersError
from jobspiders.home import Home
from jobspiders.ingest.refresh import refresh
from jobspiders.web.state import SiteState

_refresh_lock = Lock()


def _current_home(state: SiteState) -> Home:
    with _refresh_lock:
        old = state.home
        mtimes = [path.stat().st_mtime_ns if path.exists() else 0 for path in old.user_files]
        try:
            home = old if mtimes == state.file_mtimes else Home(old.path, store=old.store)
            refresh(home)
        except InputError as error:
            raise JobspidersError(str(error)) from None  # the fault is the file's, and not the request's
        state.home, state.file_mtimes = home, mtimes
        return home


CurrentHome = Annotated[Home, Depends(_current_home)]
