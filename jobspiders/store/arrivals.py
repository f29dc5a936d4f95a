"""Queries on when postings appeared, leaving out those that a board already listed when it was added."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from jobspiders.items import Kind
from jobspiders.store.schema.crawl import postings, sightings

_CRAWLED = postings.c.kind.in_([kind for kind in Kind if kind.is_read_repeatedly])
_DATE_TOLERANCE = timedelta(days=1)  # some sources give a day and no time


def first_reads(db: Connection) -> dict[int, datetime]:
    """Return when each board first gave a posting.

    Postings on several boards are ignored: their date may be another's.
    """
    shared = select(sightings.c.posting_id).group_by(sightings.c.posting_id).having(func.count() > 1)
    query = select(postings.c.board_id, func.min(postings.c.first_seen_at)).where(
        _CRAWLED, postings.c.id.not_in(shared)
    )
    return dict(db.execute(query.group_by(postings.c.board_id)).all())


def since(db: Connection, start: datetime, first_read: dict[int, datetime]) -> Iterator[tuple[str, datetime]]:
    """Yield the title and first-seen time of each posting that appeared after `start`, while its board was watched."""
    imported = postings.c.id.in_(select(sightings.c.posting_id).where(sightings.c.kind == Kind.FILE))
    columns = postings.c.title, postings.c.first_seen_at, postings.c.board_id, postings.c.backlog
    posted = func.coalesce(postings.c.posted_at, postings.c.posted_before)
    query = select(*columns, posted, imported).where(_CRAWLED, postings.c.first_seen_at >= start)
    rows = db.execute(query.execution_options(yield_per=5000))
    for title, seen_at, board_id, backlog, posted_at, is_imported in rows:
        began = first_read.get(board_id, seen_at)
        # A widened profile also makes backlog, and a board's first posting is news if its first read was empty.
        was_listed_before = seen_at <= began and (backlog or is_imported)
        # A first read that was cut short leaves old postings to the next.
        if not was_listed_before and not (seen_at > began and posted_at and posted_at < began - _DATE_TOLERANCE):
            yield title, seen_at
