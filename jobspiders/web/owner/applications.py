"""Applications by stage."""

from fastapi import APIRouter, Request, Response

from jobspiders.store import ledger
from jobspiders.triage.decisions import STAGES
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState

router = APIRouter()


@router.get("/applications")
def applications(request: Request, state: SiteState) -> Response:
    with state.home.store.read() as db:
        made = ledger.applications(db)
    stages = {stage: [application for application in made if application.stage == stage] for stage in STAGES}
    return render(request, "owner/applications.html", stages=stages, total=len(made))
