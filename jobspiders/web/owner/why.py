"""The page that says why a job was or was not a match, and the form that applies its remedy."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Query, Request, Response

from jobspiders.errors import InputError
from jobspiders.items import utc_now
from jobspiders.parsing.urls import MAX_URL_LENGTH
from jobspiders.rules.entries import Entry
from jobspiders.spiders.registry import catalogue
from jobspiders.triage import lookup
from jobspiders.triage.tuning.remedies import remedy_for
from jobspiders.triage.tuning.undoable import change_conditions
from jobspiders.triage.why import explain
from jobspiders.web import jobs
from jobspiders.web.owner.current import CurrentHome
from jobspiders.web.owner.decisions import versions_of
from jobspiders.web.owner.forms import LastChange, changed
from jobspiders.web.rendering import render

router = APIRouter(prefix="/review/why")


@router.get("")
def why(
    request: Request, home: CurrentHome, last: LastChange, link: Annotated[str, Query(max_length=MAX_URL_LENGTH)] = ""
) -> Response:
    link, page = link.strip(), "owner/why.html"
    if not link:
        return render(request, page, link=link, last=last)
    with home.store.read() as db:
        try:
            record, findings = explain(home, db, link, catalogue)
        except InputError:
            return render(request, page, status_code=400, link=link, last=last, is_invalid=True)
        versions = versions_of(db, [record] if record else [])
    return render(
        request,
        page,
        link=link if lookup.is_url(link) or not record else record.id,
        last=last,
        findings=findings,
        entry=record and Entry([record], applied_earlier=False),
        versions=versions,
        remedy=record and remedy_for(home, record),
    )


@router.post("")
def apply_remedy(
    request: Request, home: CurrentHome, job: Annotated[str, Form()], label: Annotated[str, Form()]
) -> Response:
    """Apply the remedy that the page showed. Sent again, the form finds the job unfiltered and changes nothing."""
    remedy, back = remedy_for(home, jobs.stored(home, job)), f"/review/why?link={job}"
    if remedy is None:
        return changed(request, None, back)
    if remedy.label != label:
        raise HTTPException(409, "Your profile has changed since that page was loaded. Go back, and load it again.")
    description = f"Changed the profile: {remedy.label}"
    return changed(request, change_conditions(home, remedy.conditions, description, utc_now()), back)
