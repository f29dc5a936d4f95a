"""The owner's search page and posting page, which also show scores, decisions and notes."""

from fastapi import APIRouter, Request, Response

from jobspiders.items import utc_now
from jobspiders.store import ledger, queue, snoozes
from jobspiders.triage import findings
from jobspiders.triage.details import history_of
from jobspiders.triage.states import NoteState
from jobspiders.web import jobs
from jobspiders.web.owner.current import CurrentHome
from jobspiders.web.owner.decisions import versions_of
from jobspiders.web.owner.forms import LastChange
from jobspiders.web.rendering import render
from jobspiders.web.searching import SearchForm, search_page
from jobspiders.web.state import SiteState
from jobspiders.web.wording import in_site_words

router = APIRouter()
_SHOWN_ELSEWHERE = ("decided", "sibling", "closed", "removed", "unchecked")  # findings that the page already says


@router.get("/")
def search(request: Request, state: SiteState, _home: CurrentHome, form: SearchForm) -> Response:
    page = search_page(form, state.search.search(form.query()), state.home.occupations)
    return render(request, "owner/search.html", **page)


@router.get("/job/{posting_id}")
def job(request: Request, home: CurrentHome, last: LastChange, posting_id: str) -> Response:
    record = jobs.stored(home, posting_id)
    jobs.fetch_missing_description(home, record)
    with home.store.read() as db:
        application, siblings = ledger.of_posting(db, record.id), queue.siblings(db, record)
        status_notes = [*findings.queue_status(home, record), *findings.relatives(db, record)]
        # Like a row of Review, the form decides for the job's other places, except those that were decided apart.
        alike = [each for each in siblings if each.decision in (None, record.decision)]
        alike = [each for each in alike if not ledger.of_posting(db, each.id)]
        versions = versions_of(db, [record, *alike])
        snoozed_until = snoozes.ends(db, [record.id]).get(record.id)
    return render(
        request,
        "owner/job.html",
        status_notes=[in_site_words(finding.text) for finding in status_notes if finding.code not in _SHOWN_ELSEWHERE],
        siblings=siblings,
        alike=alike,
        versions=versions,
        note_version=NoteState(record.id, record.note).version,
        snoozed_until=snoozed_until if snoozed_until and snoozed_until > utc_now() else None,
        last=last,
        application=application,
        history=history_of(record, application),
        **jobs.page_context(home, record, public=False),
    )
