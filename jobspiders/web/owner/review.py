"""The review page: one of the owner's lists, beside one of its postings."""

from dataclasses import asdict
from itertools import chain
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BeforeValidator, Field
from sqlalchemy import Connection

from jobspiders.ingest import deferred
from jobspiders.items import Verdict, utc_now
from jobspiders.rules.entries import Entry
from jobspiders.store import postings, queue, snoozes
from jobspiders.store.entries import entries
from jobspiders.triage import views
from jobspiders.triage.empty_queue import why_empty
from jobspiders.triage.tuning.muting import muted, roles_to_mute
from jobspiders.triage.views import View
from jobspiders.web import jobs
from jobspiders.web.owner.current import CurrentHome
from jobspiders.web.owner.decisions import versions_of
from jobspiders.web.owner.forms import LastChange
from jobspiders.web.paging import Page, PageNumber
from jobspiders.web.rendering import render

router = APIRouter()
PER_PAGE = 25
Status = Literal[Verdict, "snoozed", "filtered", "starred", "interested", "skipped", "archived"]
TABS: dict[Status, str] = {
    "queued": "Matches",
    "pending": "Maybe",
    "linkedin": "LinkedIn only",
    "waiting": "Unscored",
    "starred": "Starred",
    "interested": "Interested",
    "snoozed": "Snoozed",
    "skipped": "Skipped",
    "archived": "Archived",
    "dismissed": "Low score",
    "filtered": "Filtered",
}
Words = Annotated[str, Query(max_length=200)]
# A browser sends an empty field as "".
Number = Annotated[Annotated[int, Field(ge=0, le=36500)] | None, BeforeValidator(lambda text: text or None), Query()]


async def _view(
    status: Status = "queued",
    title: Words = "",
    company: Words = "",
    place: Words = "",
    remote: bool = False,
    min_score: Number = None,
    days: Number = None,
) -> View:
    title_words, company_words, place_words = (words.strip() or None for words in (title, company, place))
    return View(status, company_words, title_words, place_words, remote=remote, min_score=min_score, days=days)


ChosenView = Annotated[View, Depends(_view)]


def query_of(view: View) -> str:
    """Return the query string that asks for this view."""
    return urlencode({name: value for name, value in asdict(view).items() if value})


@router.get("/review")
def review(
    request: Request, home: CurrentHome, last: LastChange, view: ChosenView, page: PageNumber = 1, job: str = ""
) -> Response:
    deferred.step(home)  # the filtered postings are counted by their groups; a larger backlog is done in the background
    now = utc_now()
    with home.store.read() as db:
        listed = queue.read(db, view.filters(now), page * PER_PAGE)
        pager = Page.of(len(listed.groups), PER_PAGE, page)._replace(has_more=not listed.is_whole)
        sizes: dict[str, queue.Size] = {tab: queue.size(db, tab) for tab in TABS}
        if view.has_filters:
            sizes[view.status] = listed.size
        rows = entries(db, postings.in_order(db, chain(*pager.cut(listed.groups))))
        chosen = _entry_of(db, job, rows) or next(iter(rows), None)
        shown = [*rows, chosen] if chosen else []
        context: dict[str, Any] = {
            "versions": {entry.lead.id: versions_of(db, entry.records) for entry in shown},
            "snoozed": {key: end for key, end in snoozes.ends(db, (e.lead.id for e in shown)).items() if end > now},
            "saved": views.saved(db),
            "empty": why_empty(home, db, sizes) if not rows and view == View() else None,
        }
    if chosen:
        context |= jobs.page_context(home, jobs.stored(home, chosen.lead.id), public=False)
        context |= {"entry": chosen, "roles_to_mute": roles_to_mute(home, chosen.lead.posting.title)}
    return render(
        request,
        "owner/review.html",
        rows=rows,
        is_opened=bool(job and chosen),
        view=view,
        query_of=query_of,
        tabs=TABS,
        sizes=sizes,
        muted=muted(home),
        pager=pager,
        last=last,
        **context,
    )


def _entry_of(db: Connection, posting_id: str, rows: list[Entry]) -> Entry | None:
    """Return the entry of a posting. It may have left the list since the link was made, as after Back."""
    if row := next((row for row in rows if any(record.id == posting_id for record in row.records)), None):
        return row
    for record in postings.by_ids(db, [posting_id]):
        alike = [each for each in queue.siblings(db, record) if each.decision == record.decision]
        return entries(db, [record, *alike])[0]
    return None
