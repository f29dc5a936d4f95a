"""Queries on when postings appeared, leaving out those that a board already listed when it was added."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from jobspiders.items import Kind
from jobspiders.store.schema.crawl import postings, sightings
from jobspiders.store.schema.duplicates import summaries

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


def since(
    db: Connection, start: datetime, first_read: dict[int, datetime], summarised_up_to: int
) -> Iterator[tuple[str, str | None, datetime]]:
    """Yield the title, role and first-seen time of each posting that appeared after `start` on a watched board.

    The role is the one in the posting's summary. It is None if the posting's revision is past `summarised_up_to`.
    """
    imported = postings.c.id.in_(select(sightings.c.posting_id).where(sightings.c.kind == Kind.FILE))
    has_summary = (summaries.c.posting_id == postings.c.id) & (postings.c.revision <= summarised_up_to)
    columns = postings.c.title, summaries.c.role, postings.c.first_seen_at, postings.c.board_id, postings.c.backlog
    posted = func.coalesce(postings.c.posted_at, postings.c.posted_before)
    query = select(*columns, posted, imported).outerjoin_from(postings, summaries, has_summary)
    rows = db.execute(query.where(_CRAWLED, postings.c.first_seen_at >= start).execution_options(yield_per=5000))
    for title, role, seen_at, board_id, backlog, posted_at, is_imported in rows:
        began = first_read.get(board_id, seen_at)
        # A widened profile also makes backlog, and a board's first posting is news if its first read was empty.
        was_listed_before = seen_at <= began and (backlog or is_imported)
        # A first read that was cut short leaves old postings to the next.
        if not was_listed_before and not (seen_at > began and posted_at and posted_at < began - _DATE_TOLERANCE):
            yield title, role, seen_at
