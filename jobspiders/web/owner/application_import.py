"""The page on which the owner imports a spreadsheet of applications."""

from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response, UploadFile

from jobspiders.errors import InputError
from jobspiders.formatting import no_progress
from jobspiders.items import utc_now
from jobspiders.parsing.tables.dates import ORDER_OPTIONS
from jobspiders.spiders.registry import catalogue
from jobspiders.triage.opportunity import slug
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState

router = APIRouter()
MAX_PROBLEMS_SHOWN = 20


@router.get("/applications/import")
def form(request: Request) -> Response:
    return render(request, "owner/application_import.html", error=None, read=None)


@router.post("/applications/import")
def import_file(
    request: Request, state: SiteState, file: UploadFile, order: Annotated[Literal["", "dmy", "mdy"], Form()] = ""
) -> Response:
    from jobspiders.triage.ledger_file import read_ledger  # slow to import
    from jobspiders.triage.ledger_import import merge

    name = file.filename or "the file"
    with TemporaryDirectory() as folder:
        path = Path(folder) / (slug(name) or "file")  # a name such as "Saved jobs" says what the rows are
        with path.open("wb") as copy:
            copyfileobj(file.file, copy)
        try:
            read = read_ledger(path, order or None)
        except InputError as error:
            message = str(error).replace(str(path), name).replace(ORDER_OPTIONS, "the order of day and month below")
            return render(request, "owner/application_import.html", status_code=422, error=message, read=None)
    with state.home.store.write() as db:
        merged = merge(db, read.applications, catalogue(), utc_now(), no_progress)
    state.tracker_outdated.set()
    problems = [problem.replace(str(path), name) for problem in read.problems[:MAX_PROBLEMS_SHOWN]]
    return render(request, "owner/application_import.html", error=None, read=read, merged=merged, skipped=problems)
