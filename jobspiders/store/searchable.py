"""What the search index reads from the store."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from jobspiders.items import Record
from jobspiders.store import postings as records
from jobspiders.store.schema.crawl import postings
from jobspiders.store.statements import chunks

_OPEN = postings.c.closed_at.is_(None)


class Trace(NamedTuple):
    """Enough of a posting to recognise the store that holds it."""

    id: str
    revision: int
    first_seen_at: datetime
    title: str
    content_key: str | None
    text_id: str | None
    closed_at: datetime | None


_TRACES = select(*(postings.c[name] for name in Trace._fields))


def step_after(db: Connection, revision: int, size: int) -> int:
    """The revision up to which about `size` postings have changed since this one, or else the latest."""
    later = select(postings.c.revision).where(postings.c.revision > revision).order_by(postings.c.revision)
    return db.scalar(later.offset(size - 1).limit(1)) or records.latest_revision(db)


def count_between(db: Connection, after: int, up_to: int) -> int:
    return db.scalar(select(func.count()).where(postings.c.revision.between(after + 1, up_to))) or 0


def open_siblings(db: Connection, keys: Iterable[str]) -> list[Record]:
    return [record for chunk in chunks(keys) for record in records.where(db, postings.c.sibling_key.in_(chunk), _OPEN)]


def last_traces(db: Connection, up_to: int, limit: int) -> list[Trace]:
    query = _TRACES.where(postings.c.revision <= up_to).order_by(postings.c.revision.desc()).limit(limit)
    return [Trace(*row) for row in db.execute(query)]


def traces_of(db: Connection, ids: Collection[str]) -> dict[str, Trace]:
    return {row.id: Trace(*row) for row in db.execute(_TRACES.where(postings.c.id.in_(ids)))}
