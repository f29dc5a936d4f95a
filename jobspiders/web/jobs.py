"""What the owner's page of a posting and the public one have in common."""

import re
from threading import BoundedSemaphore
from typing import Any

from fastapi import HTTPException

from jobspiders.home import Home
from jobspiders.items import Record, utc_now
from jobspiders.rules.entries import Entry
from jobspiders.runner.on_demand import fetch_text
from jobspiders.store import listed, postings
from jobspiders.triage.details import Detail, facts_of
from jobspiders.web.markup import sanitised

# Each holds a thread for seconds. Past these, a page comes at once and without its text.
_text_waits = BoundedSemaphore(4)


def no_such_posting() -> HTTPException:
    return HTTPException(404, "No posting has this address. It may have closed long ago.")


def stored(home: Home, posting_id: str) -> Record:
    """With its text, if it has one."""
    with home.store.read() as db:
        found = postings.by_ids(db, [posting_id]) if re.fullmatch(r"[a-z0-9]{1,40}", posting_id) else []
        if not found:
            raise no_such_posting()
        return postings.with_text(db, found)[0]


def ask_for_text(home: Home, record: Record) -> None:
    if not record.text_id and _text_waits.acquire(blocking=False):
        try:
            fetch_text(home, record)
        finally:
            _text_waits.release()


def page_of(home: Home, record: Record, *, public: bool) -> dict[str, Any]:
    """The context of job.html."""
    with home.store.read() as db:
        status = listed.status(db, record, utc_now())
    return {
        "record": record,
        "entry": Entry([record], applied_earlier=False),
        "status": status,
        "facts": [_without_our_zone(fact, record) if public else fact for fact in facts_of(record)],
        "text": sanitised(record.posting.description_html),
    }


def _without_our_zone(fact: Detail, record: Record) -> Detail:
    """This machine's time zone tells where its owner is, and is not the visitor's."""
    return fact._replace(value=f"{record.posting.deadline:%Y-%m-%d %H:%M %Z}") if fact.name == "Deadline" else fact
