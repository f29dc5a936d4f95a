"""Loads and saves only what filtering stored postings again needs, since a changed profile touches every row."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import Connection, Row, bindparam, null, select

from jobspiders.items import Posting, Record
from jobspiders.store import postings
from jobspiders.store.schema.crawl import postings as table

_POSTING = [null() if field.name == "description_html" else table.c[field.name] for field in fields(Posting)]
_FIRST = ("board_id", "source", "kind", "first_seen_at", "facts")  # the fields of a record that follow its posting
_STATE = ("text_id", "closed_at", "filtered", "profile_hash", "description_pending", "backlog", "verdict")
_SELECT = select(table.c.id, *(table.c[name] for name in (*_FIRST, *_STATE)), *_POSTING)
_UPDATE = table.update().where(table.c.id == bindparam("posting_id")).values(verdict=null())


def with_other_profile_hash(db: Connection, profile_hash: str, limit: int) -> list[Record]:
    """Return records that were filtered with another profile hash. They lack their scores, keys and decisions."""
    # Two ranges, because an index does not serve `!=`.
    for is_other in (table.c.profile_hash < profile_hash, table.c.profile_hash > profile_hash):
        if rows := db.execute(_SELECT.where(is_other).limit(limit)).all():
            return list(map(_record, rows))
    return []


def save(db: Connection, records: Sequence[Record], reread: Sequence[Record], revision: int) -> None:
    """Save new filter results, and the facts of `reread`. `revision` is the store's latest when they were loaded.

    A posting that a crawl has revised since then is left as it is.
    """
    revised = set(db.scalars(select(table.c.id).where(table.c.revision > revision)))
    postings.save(db, [record for record in reread if record.id not in revised], "facts")
    if results := [_result(record) for record in records if record.id not in revised]:
        db.execute(_UPDATE, results)


def _result(record: Record) -> dict[str, object]:
    return {
        "posting_id": record.id,
        "filtered": record.filtered,
        "profile_hash": record.profile_hash,
        "backlog": record.backlog,
        "recheck_at": record.recheck_at,
    }


def _record(row: Row[*tuple[Any, ...]]) -> Record:
    values = tuple(row)
    record = Record(values[0], Posting(*values[13:]), *values[1:6])
    record.text_id, record.closed_at, record.filtered, record.profile_hash = values[6:10]
    record.description_pending, record.backlog, record.verdict = values[10:13]
    return record
