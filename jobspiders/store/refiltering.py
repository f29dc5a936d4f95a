"""Saves the results of filtering stored postings again."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from jobspiders.items import Record
from jobspiders.store import postings
from jobspiders.store.schema.crawl import postings as table
from jobspiders.store.statements import chunks


def save(
    db: Connection, records: Sequence[Record], before: Sequence[tuple[str, str | None]], reread: Sequence[Record]
) -> None:
    """Save new filter results, and the facts of `reread`. `before` has each record's earlier hash and reason.

    A posting that a crawl has filtered in the meantime is left as it is.
    """
    query = select(table.c.id, table.c.profile_hash)
    ids = chunks(record.id for record in records)
    stored = {row[0]: row[1] for chunk in ids for row in db.execute(query.where(table.c.id.in_(chunk)))}
    kept = [record for record, (old, _) in zip(records, before, strict=True) if stored.get(record.id) == old]
    kept_ids = {record.id for record in kept}
    postings.save(db, [record for record in reread if record.id in kept_ids], "facts")
    postings.save(db, kept, "filtered", "profile_hash", "verdict", "backlog", "recheck_at")
