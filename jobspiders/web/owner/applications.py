"""The page that lists the owner's applications by stage."""

from fastapi import APIRouter, Request, Response

from jobspiders.store import ledger, postings
from jobspiders.triage.decisions import STAGES
from jobspiders.web.owner.decisions import versions_of
from jobspiders.web.owner.forms import LastChange
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState

router = APIRouter()


@router.get("/applications")
def applications(request: Request, state: SiteState, last: LastChange) -> Response:
    with state.home.store.view() as db:
        made = ledger.applications(db)
        records = postings.by_ids(db, [each.posting_id for each in made if each.posting_id])
        versions = {record.id: versions_of(db, [record]) for record in records}
    stages = {stage: [application for application in made if application.stage == stage] for stage in STAGES}
    return render(request, "owner/applications.html", stages=stages, total=len(made), versions=versions, last=last)
