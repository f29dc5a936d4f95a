"""The review page, where the owner decides on matches."""

from itertools import chain
from typing import Literal

from fastapi import APIRouter, Request, Response

from jobspiders.items import Verdict
from jobspiders.store import counts as figures
from jobspiders.store import postings, queue
from jobspiders.store.entries import entries
from jobspiders.web.owner.current import CurrentHome
from jobspiders.web.owner.decisions import versions_of
from jobspiders.web.owner.forms import LastChange
from jobspiders.web.paging import Page, PageNumber
from jobspiders.web.rendering import render

router = APIRouter()
PER_PAGE = 25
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


@router.get("/review")
def review(
    request: Request, home: CurrentHome, last: LastChange, status: Status = "queued", page: PageNumber = 1
) -> Response:
    with home.store.read() as db:
        groups, is_whole = queue.read(db, queue.Filters(status), page * PER_PAGE)
        pager = Page.of(len(groups), PER_PAGE, page)._replace(has_more=not is_whole)
        counts = dict.fromkeys(TABS, 0) | figures.undecided_by_verdict(db) | figures.by_decision(db)
        shown = entries(db, postings.in_order(db, chain(*pager.cut(groups))))
        return render(
            request,
            "owner/review.html",
            entries=shown,
            versions={entry.lead.id: versions_of(db, entry.records) for entry in shown},
            status=status,
            tabs=TABS,
            counts=counts,
            pager=pager,
            last=last,
        )
