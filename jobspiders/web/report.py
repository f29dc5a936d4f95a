"""The report page."""

from datetime import timedelta
from threading import Lock
from weakref import WeakKeyDictionary

from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from jobspiders.items import utc_now
from jobspiders.store import withholding
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState, State

PUBLIC_TTL = timedelta(hours=1)
OWNER_TTL = timedelta(minutes=1)

router = APIRouter(include_in_schema=False)


class _Cache:
    """Caches the report, which reads every posting. While one request rebuilds it, the others get the old one."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._takedowns: object = None
        self._body, self._expires = Markup(), utc_now()

    def body(self, state: State) -> Markup:
        from jobspiders.reports import page, report  # numpy is slow to import

        with state.home.store.read() as db:
            takedowns = withholding.version(db)
        if self._lock.acquire(blocking=takedowns != self._takedowns):
            try:
                if (now := utc_now()) >= self._expires or takedowns != self._takedowns:
                    self._body = page.body(report.tables(state.home, now, public=state.public))
                    self._expires = now + (PUBLIC_TTL if state.public else OWNER_TTL)
                    self._takedowns = takedowns
            finally:
                self._lock.release()
        return self._body


_caches: WeakKeyDictionary[FastAPI, _Cache] = WeakKeyDictionary()


@router.get("/report")
def report_page(request: Request, state: SiteState) -> HTMLResponse:
    cache = _caches.setdefault(request.app, _Cache())
    return render(request, "report.html", body=cache.body(state))
