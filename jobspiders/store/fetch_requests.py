"""Queries on the postings whose description a user is waiting for."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from jobspiders.store.schema.crawl import fetch_requests
from jobspiders.store.statements import insert_new

MAX_PENDING = 20  # a visitor would not wait for a longer queue
_ALL = select(fetch_requests)


def add(db: Connection, posting_id: str) -> bool:
    """Ask for a posting's description. Return False if too many requests are pending already."""
    if has_room := len(pending(db)) < MAX_PENDING:
        insert_new(db, fetch_requests, [{"posting_id": posting_id}])
    return has_room


def pending(db: Connection) -> set[str]:
    """Return the ids of the postings whose description has been asked for."""
    return set(db.scalars(_ALL))


def remove(db: Connection, posting_ids: Collection[str]) -> None:
    if done := pending(db).intersection(posting_ids):
        db.execute(fetch_requests.delete().where(fetch_requests.c.posting_id.in_(done)))
