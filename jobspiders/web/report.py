"""/report."""

from datetime import timedelta
from threading import Lock
from weakref import WeakKeyDictionary

from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from jobspiders.items import utc_now
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState, State

KEPT_IN_PUBLIC = timedelta(hours=1)
KEPT_FOR_THE_OWNER = timedelta(minutes=1)

router = APIRouter(include_in_schema=False)


class _Cache:
    """A report reads every posting, so one visitor makes it while the others are given the last one."""

    def __init__(self) -> None:
        self._making = Lock()
        self._body, self._expires = Markup(), utc_now()

    def body(self, state: State) -> Markup:
        from jobspiders.reports import page, report

        if self._making.acquire(blocking=not self._body):
            try:
                if (now := utc_now()) >= self._expires:
                    self._body = page.body(report.tables(state.home, now, public=state.public))
                    self._expires = now + (KEPT_IN_PUBLIC if state.public else KEPT_FOR_THE_OWNER)
            finally:
                self._making.release()
        return self._body


_caches: WeakKeyDictionary[FastAPI, _Cache] = WeakKeyDictionary()


@router.get("/report")
def report_page(request: Request, state: SiteState) -> HTMLResponse:
    cache = _caches.setdefault(request.app, _Cache())
    return render(request, "report.html", body=cache.body(state))
