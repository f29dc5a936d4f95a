"""Loads and saves only what filtering stored postings again needs, since a changed profile touches every row."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, false, null, or_, select

from jobspiders.items import Posting, Record
from jobspiders.store import postings, withholding
from jobspiders.store.schema.crawl import PASSES
from jobspiders.store.schema.crawl import postings as table
from jobspiders.store.statements import chunks

_POSTING = [null() if field.name == "description_html" else table.c[field.name] for field in fields(Posting)]
_FIRST = ("board_id", "source", "kind", "first_seen_at", "facts")  # the fields of a record that follow its posting
_STATE = (
    "text_id",
    "closed_at",
    "filtered",
    "profile_hash",
    "description_pending",
    "backlog",
    "verdict",
    "facts_pending",
)
_SELECT = select(table.c.id, *(table.c[name] for name in (*_FIRST, *_STATE)), *_POSTING)
_UPDATE = table.update().where(table.c.id == bindparam("posting_id")).values(verdict=null())


def with_other_profile_hash(db: Connection, profile_hash: str, limit: int) -> list[Record]:
    """Return records that were filtered with another profile hash. They lack their scores, keys and decisions."""
    # Two ranges, because an index does not serve `!=`.
    for is_other in (table.c.profile_hash < profile_hash, table.c.profile_hash > profile_hash):
        if rows := db.execute(_SELECT.where(is_other).limit(limit)).all():
            return list(map(_record, rows))
    return []


def by_ids(db: Connection, ids: Iterable[str]) -> list[Record]:
    return [_record(row) for some in chunks(ids) for row in db.execute(_SELECT.where(table.c.id.in_(some)))]


def not_rejected_for(db: Connection, reasons: Sequence[str], profile_hash: str) -> Iterator[list[Record]]:
    """Yield in batches the open records, except those that this profile rejected for a reason with such a beginning."""
    is_rejected = table.c.filtered.is_not(None) & (table.c.profile_hash == profile_hash) & _begins_with(reasons)
    return postings.batches(db, table.c.closed_at.is_(None), ~is_rejected, as_stored=True)


def titles_that_pass(db: Connection, profile_hash: str) -> Iterator[tuple[str, str, str]]:
    """Yield the id, title and company of each open posting that passed the filters with this hash."""
    query = select(table.c.id, table.c.title, table.c.company, table.c.profile_hash).where(PASSES)
    for rows in db.execute(query.execution_options(yield_per=5000)).partitions():
        yield from ((row[0], row[1], row[2] or "") for row in rows if row[3] == profile_hash)


def carry_over(db: Connection, old_hash: str, new_hash: str, reasons: Sequence[str], passed_by: int | None) -> int:
    """Give the new hash to the postings whose results still hold, and count them.

    They are those that were rejected for a reason with one of these beginnings, and the open ones that passed and have
    not changed since the revision `passed_by`.
    """
    holds = _begins_with(reasons)
    if passed_by is not None:
        holds |= PASSES & (table.c.revision <= passed_by)
    backlog = table.c.backlog | table.c.filtered.is_not(None)
    update = table.update().where(table.c.profile_hash == old_hash, holds)
    return db.execute(update.values(profile_hash=new_hash, backlog=backlog)).rowcount


def save(db: Connection, records: Sequence[Record], reread: Sequence[Record], revision: int) -> None:
    """Save new filter results, and the facts of `reread`. `revision` is the store's latest when they were loaded.

    A posting that a crawl has revised since then is left as it is.
    """
    revised = set(db.scalars(select(table.c.id).where(table.c.revision > revision)))
    postings.save(db, [record for record in reread if record.id not in revised], "facts")
    if current := [record for record in records if record.id not in revised]:
        withholding.enforce(db, current)
        withholding.revise_changed(db, current)
        db.execute(_UPDATE, [_result(record) for record in current])


def _begins_with(reasons: Sequence[str]) -> ColumnElement[bool]:
    """Select the postings whose reason begins with one of these texts, which each end in a colon."""
    return or_(false(), *(table.c.filtered.between(reason, reason[:-1] + ";") for reason in reasons))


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
    record = Record(values[0], Posting(*values[14:]), *values[1:6])
    record.text_id, record.closed_at, record.filtered, record.profile_hash = values[6:10]
    record.description_pending, record.backlog, record.verdict, record.facts_pending = values[10:14]
    return record
