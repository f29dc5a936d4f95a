"""The page that helps with applying for one job."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from jobspiders.errors import JobspidersError
from jobspiders.home import Home
from jobspiders.items import Record
from jobspiders.triage.applications.preparing import STATUS_NAMES, help_with, request_draft
from jobspiders.web import jobs
from jobspiders.web.owner.current import CurrentHome
from jobspiders.web.rendering import render
from jobspiders.web.wording import in_site_words

router = APIRouter()


@router.get("/job/{posting_id}/applying")
def show(request: Request, home: CurrentHome, posting_id: str) -> Response:
    record = jobs.stored(home, posting_id)
    jobs.fetch_missing_description(home, record)
    return _page(request, home, record)


@router.post("/job/{posting_id}/applying")
def ask(
    request: Request, home: CurrentHome, posting_id: str, replacing: Annotated[datetime | None, Form()] = None
) -> Response:
    record = jobs.stored(home, posting_id)
    try:
        request_draft(home, record, replacing=replacing)
    except JobspidersError as error:
        return _page(request, home, record, in_site_words(error))
    return RedirectResponse(f"/job/{record.id}/applying#draft", 303)


def _page(request: Request, home: Home, record: Record, error: str | None = None) -> Response:
    return render(
        request,
        "owner/applying.html",
        status_code=422 if error else 200,
        record=record,
        help=help_with(home, record),
        statuses=STATUS_NAMES,
        claude=home.config.claude,
        error=error,
    )
