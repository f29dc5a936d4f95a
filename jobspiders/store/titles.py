"""The titles that a clone's groups are made from."""

from collections.abc import Iterator

from sqlalchemy import Connection, select

from jobspiders.rules.closure import UNDER_WAY
from jobspiders.store import listed
from jobspiders.store import postings as records
from jobspiders.store.schema.crawl import NEWEST_FIRST, PUBLIC, postings


def newest_first(db: Connection, *, public: bool) -> Iterator[tuple[str, str]]:
    """The id and title of each listed posting."""
    query = select(postings.c.id, postings.c.title).where(postings.c.closed_at.is_(None))
    query = query.where(PUBLIC) if public else query
    gone = listed.gone(db, records.where(db, postings.c.decision.in_(UNDER_WAY)))
    rows = db.execute(query.order_by(NEWEST_FIRST, postings.c.id).execution_options(yield_per=5000))
    return ((posting_id, title) for posting_id, title in rows if posting_id not in gone)
