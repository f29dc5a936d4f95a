"""The report page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from jobspiders.items import utc_now
from jobspiders.web.rendering import render
from jobspiders.web.slow_cache import SlowCache
from jobspiders.web.state import SiteState, State

PUBLIC_CACHE_SECONDS, OWNER_CACHE_SECONDS = 3600, 60

router = APIRouter(include_in_schema=False)


def _make_body(state: State) -> Markup:
    from jobspiders.reports import page, report  # numpy is slow to import

    return page.body(report.tables(state.home, utc_now(), public=state.public))


_body = SlowCache(_make_body, lambda state, _: PUBLIC_CACHE_SECONDS if state.public else OWNER_CACHE_SECONDS)


@router.get("/report")
def report_page(request: Request, state: SiteState) -> HTMLResponse:
    return render(request, "report.html", body=_body.get(state))
