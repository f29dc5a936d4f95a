"""The home as its files are now, so that an edited profile needs no restart."""

from threading import Lock
from typing import Annotated

from fastapi import Depends

from jobspiders.errors import InputError, JobspidersError
from jobspiders.home import Home
from jobspiders.ingest.refresh import refresh
from jobspiders.web.state import SiteState

_refreshing = Lock()


def _current_home(state: SiteState) -> Home:
    with _refreshing:
        old = state.home
        paths = old.config_path, old.profile_path, old.skills_path
        saved_at = [path.stat().st_mtime_ns if path.exists() else 0 for path in paths]
        try:
            home = old if saved_at == state.files_saved_at else Home(old.path, store=old.store)
            refresh(home, lambda _done: None)
        except InputError as error:
            raise JobspidersError(str(error)) from None  # the fault is the file's, and not the request's
        state.home, state.files_saved_at = home, saved_at
        return home


CurrentHome = Annotated[Home, Depends(_current_home)]
