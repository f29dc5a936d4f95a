"""The titles that a clone's groups are made from."""

from collections.abc import Iterator

from sqlalchemy import Connection, select

from jobspiders.store.listed import LISTED
from jobspiders.store.schema.crawl import IS_WITHHELD, NEWEST_FIRST, PUBLIC, postings


def newest_first(db: Connection, *, public: bool) -> Iterator[tuple[str, str]]:
    """Yield the id and title of each listed posting, newest first."""
    query = select(postings.c.id, postings.c.title).where(LISTED)
    query = query.where(PUBLIC if public else ~IS_WITHHELD)
    rows = db.execute(query.order_by(NEWEST_FIRST, postings.c.id).execution_options(yield_per=5000))
    return ((posting_id, title) for posting_id, title in rows)
