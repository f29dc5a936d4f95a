"""The review queue, and the form through which every decision is made."""

import re
from datetime import timedelta
from itertools import chain
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection

from jobspiders.entries import entries
from jobspiders.items import Record, Verdict, utc_now
from jobspiders.parsing.text import storable
from jobspiders.store import figures, ledger, postings, queue
from jobspiders.triage.decisions import CLEAR, DECISIONS, decide, mark_named
from jobspiders.web import jobs
from jobspiders.web.owner.current import CurrentHome
from jobspiders.web.paging import Page, PageNumber
from jobspiders.web.rendering import render
from jobspiders.web.state import SiteState

router = APIRouter()
PER_PAGE, LONGEST_NOTE = 25, 10_000
Status = Literal[Verdict, "starred", "interested", "skipped", "archived"]
TABS: dict[Status, str] = {
    "queued": "Matches",
    "linkedin": "LinkedIn only",
    "pending": "Maybe",
    "waiting": "Unscored",
    "dismissed": "Low score",
    "starred": "Starred",
    "interested": "Interested",
    "skipped": "Skipped",
    "archived": "Archived",
}
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


@router.get("/review")
def review(
    request: Request,
    home: CurrentHome,
    status: Status = "queued",
    page: PageNumber = 1,
    made: str = "",
    ids: str = "",
) -> Response:
    """`made` and `ids` name the decision that led here, which a browser without scripts offers to undo."""
    with home.store.read() as db:
        groups, is_whole = queue.read(db, queue.Filters(status), page * PER_PAGE)
        pager = Page.of(len(groups), PER_PAGE, page)._replace(goes_on=not is_whole)
        counts = dict.fromkeys(TABS, 0) | figures.undecided_by_verdict(db) | figures.by_decision(db)
        return render(
            request,
            "owner/review.html",
            entries=entries(db, postings.in_order(db, chain(*pager.cut(groups)))),
            status=status,
            tabs=TABS,
            counts=counts,
            pager=pager,
            last={"decision": made, "ids": ids} if made in (*TABS, "applied") else None,
            was=status if status in DECISIONS else CLEAR,
        )


@router.post("/decide")
def decide_on(
    request: Request,
    state: SiteState,
    ids: Annotated[str, Form()],
    decision: Annotated[str, Form()] = "",
    was: Annotated[str, Form()] = "",
    note: Annotated[str, Form(max_length=LONGEST_NOTE)] = "",
    has_note: Annotated[bool, Form()] = False,
    undo: Annotated[bool, Form()] = False,
    back: Annotated[str, Form()] = "/review",
) -> Response:
    """`was` is the decision that the page showed: one made elsewhere since then is not overwritten."""
    with state.home.store.write() as db:
        records = postings.by_ids(db, ids.split())
        if not records:
            raise jobs.no_such_posting()
        if was and any(record.decision != mark_named(was) for record in records):
            raise HTTPException(409, "This posting was decided elsewhere in the meantime. Load the page again.")
        for record in records:
            if undo:
                _take_back_application(db, record)
            if decision:
                changed = note if has_note and note.strip() != (record.note or "") else None
                decide(db, record, mark_named(decision), changed, utc_now())
            elif has_note:
                record.note = storable(note).strip() or None
                postings.save(db, [record], "note")
    state.decided.set()
    if request.headers.get("accept") == "application/json":
        return Response(status_code=204)
    back = back if _OWN_PATH.fullmatch(back) else "/review"
    if back.startswith("/review?") and not undo:
        back += "&" + urlencode({"made": decision, "ids": ids})
    return RedirectResponse(back, 303)


def _take_back_application(db: Connection, record: Record) -> None:
    """Only one that the decision to be undone has just made."""
    application = ledger.of_posting(db, record.id) if record.decision == "applied" else None
    if application and application.applied_at and utc_now() - application.applied_at < timedelta(days=1):
        ledger.remove(db, application)
