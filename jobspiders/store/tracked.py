"""Queries on the user's current and closed matches."""

from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Select, column, select

from jobspiders.items import Record
from jobspiders.store.postings import where
from jobspiders.store.schema.crawl import BEST_FIRST, UNDECIDED, postings
from jobspiders.store.schema.delivery import CLOSED_MATCH

MAX_CLOSED = 500
_CHOSEN = postings.c.decision.is_not(None) & postings.c.decision.in_(("starred", "interested"))
_KEPT = _CHOSEN & postings.c.closed_at.is_(None)
_QUEUED = UNDECIDED & (postings.c.verdict == "queued")
_LAST_CLOSED = (postings.c.closed_at.desc(), postings.c.id)
_SHOWN = (
    *("id", "source", "kind", "title", "company", "location", "url", "posted_at", "posted_before", "deadline", "facts"),
    *("score", "priority", "reasoning", "to_check", "role_tag", "claude_season"),
    *("decision", "closed_at", "sibling_key", "repost_of"),
)


def matches(db: Connection) -> list[Record]:
    """Return the open postings that the user has kept, and then the queued ones, each best first."""
    order = (*BEST_FIRST, postings.c.id)
    return where(db, _KEPT, order_by=order) + where(db, _QUEUED, order_by=order)


def closed(db: Connection) -> list[Record]:
    """Return the matches that closed most recently."""
    return where(db, CLOSED_MATCH, order_by=_LAST_CLOSED, limit=MAX_CLOSED)


def raw(db: Connection) -> list[tuple[object, ...]]:
    """Return the undecoded rows behind the two lists above, as a cheap way to tell whether either has changed."""
    shown: Select[*tuple[Any, ...]] = select(*map(column, _SHOWN)).select_from(postings)
    last_closed = shown.where(CLOSED_MATCH).order_by(*_LAST_CLOSED).limit(MAX_CLOSED)
    rows = (
        tuple(row) for query in (shown.where(_KEPT), shown.where(_QUEUED), last_closed) for row in db.execute(query)
    )
    return sorted(rows, key=itemgetter(0))  # PostgreSQL moves a row whenever it is written
