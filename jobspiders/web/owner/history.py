"""The history of the owner's changes, and the form that undoes any of them."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from jobspiders.items import utc_now
from jobspiders.store import changes
from jobspiders.triage import history
from jobspiders.web.owner.forms import changed, local_path
from jobspiders.web.paging import Page, PageNumber
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState

router = APIRouter()
PER_PAGE = 50


@router.get("/history")
def list_changes(request: Request, state: SiteState, page: PageNumber = 1) -> Response:
    with state.home.store.read() as db:
        pager = Page.of(changes.total(db), PER_PAGE, page)
        listed = changes.latest(db, PER_PAGE, (pager.number - 1) * PER_PAGE)
    return render(request, "owner/history.html", changes=listed, pager=pager)


@router.post("/undo")
def undo(
    request: Request,
    state: SiteState,
    change: Annotated[int, Form()],
    confirmed: Annotated[bool, Form()] = False,
    back: Annotated[str, Form()] = "/history",
) -> Response:
    try:
        with state.home.store.write() as db:
            result = history.undo(state.home, db, change, utc_now(), overwrite=confirmed)
    except history.ChangedSince as error:
        return render(
            request,
            "owner/confirm.html",
            status_code=409,
            heading="Replace your later change?",
            message=str(error),
            applications=[],
            button="Undo anyway",
            fields={"change": change},
            back=local_path(back),
        )
    return changed(request, result.id, back)
