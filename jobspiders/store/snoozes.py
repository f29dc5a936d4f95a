"""Queries on snoozed postings, which stay out of the user's lists until a given time."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, select

from jobspiders.store.schema.crawl import postings
from jobspiders.store.schema.review import snoozes
from jobspiders.store.statements import chunks, upsert


def is_snoozed(now: datetime) -> ColumnElement[bool]:
    return postings.c.id.in_(select(snoozes.c.posting_id).where(snoozes.c.until > now))


def ends(db: Connection, ids: Iterable[str]) -> dict[str, datetime]:
    """Return when each snooze of these postings ends, or has ended."""
    queries = (select(snoozes).where(snoozes.c.posting_id.in_(chunk)) for chunk in chunks(ids))
    return {row.posting_id: row.until for query in queries for row in db.execute(query)}


def set_end(db: Connection, posting_id: str, until: datetime | None) -> None:
    """Snooze a posting, or with None end its snooze."""
    if until:
        upsert(db, snoozes, [{"posting_id": posting_id, "until": until}])
    else:
        db.execute(snoozes.delete().where(snoozes.c.posting_id == posting_id))
