"""Marks postings as changed when none of the fields that `postings.save` watches has been written."""

from collections.abc import Iterable

from sqlalchemy import Connection, func, select

from jobspiders.store.schema.crawl import postings
from jobspiders.store.statements import chunks


def revise(db: Connection, posting_ids: Iterable[str]) -> None:
    """Give these postings a new revision, so that the search index and the summaries read them again."""
    for chunk in chunks(posting_ids):
        revision = (db.scalar(select(func.max(postings.c.revision))) or 0) + 1
        db.execute(postings.update().where(postings.c.id.in_(chunk)).values(revision=revision))
