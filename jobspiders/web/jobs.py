"""Helpers shared by the owner's page of a posting and the public one."""

import re
from threading import BoundedSemaphore
from typing import Any

from fastapi import HTTPException

from jobspiders.home import Home
from jobspiders.ingest.on_demand import fetch_text
from jobspiders.items import Record, utc_now
from jobspiders.rules.entries import Entry
from jobspiders.search.similar import similar_search
from jobspiders.store import listed, postings
from jobspiders.triage.details import Detail, facts_of
from jobspiders.web.markup import sanitised

# Each fetch holds a thread for seconds. When all are in use, a page is served without its description.
_description_fetches = BoundedSemaphore(4)


def no_such_posting() -> HTTPException:
    return HTTPException(404, "No posting has this address. It may have closed long ago.")


def stored(home: Home, posting_id: str) -> Record:
    """Return the posting with this id and its description, or raise a 404 error."""
    with home.store.read() as db:
        found = postings.by_ids(db, [posting_id]) if re.fullmatch(r"[a-z0-9]{1,40}", posting_id) else []
        if not found:
            raise no_such_posting()
        return postings.with_text(db, found)[0]


def fetch_missing_description(home: Home, record: Record) -> None:
    """Fetch the posting's description if it has none, unless too many fetches are under way."""
    if not record.text_id and _description_fetches.acquire(blocking=False):
        try:
            fetch_text(home, record)
        finally:
            _description_fetches.release()


def page_context(home: Home, record: Record, *, public: bool) -> dict[str, Any]:
    """Return the template context of job.html."""
    with home.store.read() as db:
        status = listed.status(db, record, utc_now())
    return {
        "record": record,
        "entry": Entry([record], applied_earlier=False),
        "status": status,
        "similar_search": similar_search(record, home.occupations) if record.delisted_at else {},
        "facts": [_without_local_time(fact, record) if public else fact for fact in facts_of(record)],
        "text": sanitised(record.posting.description_html),
    }


def _without_local_time(fact: Detail, record: Record) -> Detail:
    """Return the fact without the deadline in local time, which would reveal the owner's time zone."""
    return fact._replace(value=f"{record.posting.deadline:%Y-%m-%d %H:%M %Z}") if fact.name == "Deadline" else fact
