"""The page on which the owner imports a spreadsheet of applications."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response, UploadFile

from jobspiders.errors import InputError
from jobspiders.formatting import no_progress
from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue
from jobspiders.store import changes
from jobspiders.web.owner.uploads import MAX_UPLOAD_BYTES, uploaded
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState
from jobspiders.web.wording import in_site_words

router = APIRouter(max_body_size=MAX_UPLOAD_BYTES)
MAX_PROBLEMS_SHOWN = 20


@router.get("/applications/import")
def form(request: Request) -> Response:
    return _page(request)


@router.post("/applications/import")
def import_file(
    request: Request, state: SiteState, file: UploadFile, order: Annotated[Literal["", "dmy", "mdy"], Form()] = ""
) -> Response:
    from jobspiders.triage.ledger_file import read_ledger  # slow to import
    from jobspiders.triage.ledger_import import merge

    name = file.filename or "the file"
    try:
        with uploaded(file, name) as path:
            read = read_ledger(path, order or None)
    except InputError as error:
        return _page(request, 422, error=error)
    with state.home.store.write() as db:
        merged = merge(db, read.applications, catalogue(), utc_now(), no_progress)
        last = changes.by_id(db, merged.change_id) if merged.change_id else None
    state.tracker_outdated.set()
    skipped = [in_site_words(problem.replace(str(path), name)) for problem in read.problems[:MAX_PROBLEMS_SHOWN]]
    return _page(request, read=read, merged=merged, skipped=skipped, last=last)


def _page(request: Request, status_code: int = 200, **given: object) -> Response:
    context = {"error": None, "read": None, "last": None, "max_bytes": MAX_UPLOAD_BYTES}
    return render(request, "owner/application_import.html", status_code=status_code, **context | given)
