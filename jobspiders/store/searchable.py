"""What the search index reads from the store."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from jobspiders.store import postings as records
from jobspiders.store.schema.crawl import postings
from jobspiders.store.statements import chunks

_OPEN = postings.c.closed_at.is_(None)


class Trace(NamedTuple):
    """The fields of a posting that show whether a store is the one that an index was built from."""

    id: str
    revision: int
    first_seen_at: datetime
    title: str
    content_key: str | None
    text_id: str | None
    closed_at: datetime | None


_TRACES = select(*(postings.c[name] for name in Trace._fields))


def step_after(db: Connection, revision: int, size: int) -> int:
    """Return the revision by which about `size` postings have changed since `revision`, or else the latest one."""
    later = select(postings.c.revision).where(postings.c.revision > revision).order_by(postings.c.revision)
    return db.scalar(later.offset(size - 1).limit(1)) or records.latest_revision(db)


def count_between(db: Connection, after: int, up_to: int) -> int:
    """Return the number of postings that changed between two revisions."""
    return db.scalar(select(func.count()).where(postings.c.revision.between(after + 1, up_to))) or 0


def open_siblings(db: Connection, keys: Iterable[str]) -> set[str]:
    """Return the ids of the open postings that have one of these sibling keys."""
    queries = (select(postings.c.id).where(postings.c.sibling_key.in_(chunk), _OPEN) for chunk in chunks(keys))
    return {posting_id for query in queries for posting_id in db.scalars(query)}


def last_traces(db: Connection, up_to: int, limit: int) -> list[Trace]:
    """Return the traces of the last postings that changed up to this revision."""
    query = _TRACES.where(postings.c.revision <= up_to).order_by(postings.c.revision.desc()).limit(limit)
    return [Trace(*row) for row in db.execute(query)]


def traces_of(db: Connection, ids: Collection[str]) -> dict[str, Trace]:
    return {row.id: Trace(*row) for row in db.execute(_TRACES.where(postings.c.id.in_(ids)))}
