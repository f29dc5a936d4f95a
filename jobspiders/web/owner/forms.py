"""Helpers shared by the owner's forms: the response to a change, and the notice that offers to undo it."""

from typing import Annotated
from urllib.parse import parse_qsl, urlencode, urlsplit

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse

from jobspiders.patterns import lazy_compile
from jobspiders.store import changes
from jobspiders.store.changes import Change
from jobspiders.web.state import SiteState, state_of

_LOCAL_PATH = lazy_compile(r"/(?![/\\])[!-~]*")


def local_path(path: str) -> str:
    """Return `path` if it is on this site, and otherwise the review queue's."""
    return path if _LOCAL_PATH.fullmatch(path) else "/review"


def changed(request: Request, change_id: int | None, back: str) -> Response:
    """Send the browser back to its page, which then offers to undo the change."""
    state_of(request).tracker_outdated.set()
    url = urlsplit(local_path(back))
    query = dict(parse_qsl(url.query)) | ({"change": str(change_id)} if change_id else {})
    return RedirectResponse(url._replace(query=urlencode(query)).geturl(), 303)


def _last_change(state: SiteState, change: int | None = None) -> Change | None:
    if change is None:
        return None
    with state.home.store.read() as db:
        found = changes.by_id(db, change)
    return None if found is None or found.is_undone else found


LastChange = Annotated[Change | None, Depends(_last_change)]
