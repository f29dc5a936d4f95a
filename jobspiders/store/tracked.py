"""Queries for the tracker's pages."""

from sqlalchemy import Connection

from jobspiders.items import Record
from jobspiders.store.owed import BEST_FIRST
from jobspiders.store.postings import where
from jobspiders.store.schema.crawl import UNDECIDED, postings
from jobspiders.store.schema.delivery import CLOSED_MATCH


def matches(db: Connection) -> list[Record]:
    """The listed postings that the user has kept, and then those that wait for a decision; each best first."""
    order = (*BEST_FIRST, postings.c.id)
    kept = postings.c.decision.is_not(None) & postings.c.decision.in_(("starred", "interested"))
    chosen = where(db, kept, postings.c.closed_at.is_(None), order_by=order)
    return chosen + where(db, UNDECIDED, postings.c.verdict == "queued", order_by=order)


def closed(db: Connection, limit: int) -> list[Record]:
    """The matches that closed last."""
    return where(db, CLOSED_MATCH, order_by=(postings.c.closed_at.desc(), postings.c.id), limit=limit)
