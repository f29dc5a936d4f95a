"""Reads and writes records. Other query modules build on `where` and `batches`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import fields
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, or_, select

from jobspiders.items import Posting, Record
from jobspiders.rules.identity import company_key
from jobspiders.store import texts
from jobspiders.store.schema.crawl import aliases, postings, sightings
from jobspiders.store.statements import chunks, insert_new

STATED = [field.name for field in fields(Posting) if field.name != "description_html"]
_KEPT = [field.name for field in fields(Record) if field.name not in ("id", "posting")]
_SELECT = select(*(postings.c[name] for name in ("id", *_KEPT, *STATED)))
_UPDATE = postings.update().where(postings.c.id == bindparam("posting_id"))
_TEXT_PLACE = [field.name for field in fields(Posting)].index("description_html")


def where(
    db: Connection, *conditions: ColumnElement[bool], order_by: Sequence[Any] = (), limit: int | None = None
) -> list[Record]:
    return [_record(row) for row in db.execute(_SELECT.where(*conditions).order_by(*order_by).limit(limit))]


def batches(db: Connection, *conditions: ColumnElement[bool], size: int = 500) -> Iterator[list[Record]]:
    """Every match, in constant memory."""
    for rows in db.execute(_SELECT.where(*conditions).execution_options(yield_per=size)).partitions():
        yield [_record(row) for row in rows]


def everything(db: Connection, *, closed_too: bool = False) -> Iterator[list[Record]]:
    return batches(db) if closed_too else batches(db, postings.c.closed_at.is_(None))


def latest_revision(db: Connection) -> int:
    return db.scalar(select(func.max(postings.c.revision))) or 0


def revised(db: Connection, after: int, up_to: int) -> Iterator[list[Record]]:
    """What was added, changed or closed between two revisions, for what is derived from the store to catch up."""
    return batches(db, postings.c.revision > after, postings.c.revision <= up_to)


def listed_on(db: Connection, board_ids: Iterable[int]) -> Iterator[list[Record]]:
    for chunk in chunks(board_ids):
        seen = select(sightings.c.posting_id).where(sightings.c.board_id.in_(chunk))
        yield from batches(db, postings.c.id.in_(seen), postings.c.closed_at.is_(None))


def by_ids(db: Connection, ids: Iterable[str]) -> list[Record]:
    return [record for chunk in chunks(ids) for record in where(db, postings.c.id.in_(chunk))]


def in_order(db: Connection, ids: Iterable[str]) -> list[Record]:
    """As `by_ids`, in the order of `ids`."""
    ids = list(ids)
    found = {record.id: record for record in by_ids(db, ids)}
    return [found[posting_id] for posting_id in ids if posting_id in found]


def by_ids_or_aliases(db: Connection, ids: Iterable[str]) -> dict[str, Record]:
    """Return records by whichever of `ids` leads to them.

    A posting's own id wins over any alias, a current alias over a former one, and a later posting over an earlier.
    """
    found, former = dict[str, Record](), dict[str, str]()
    for chunk in chunks(ids):
        found |= {each.id: each for each in where(db, or_(postings.c.id.in_(chunk), postings.c.alias.in_(chunk)))}
        former |= {row.id: row.posting_id for row in db.execute(select(aliases).where(aliases.c.id.in_(chunk)))}
    in_order = sorted(found.values(), key=lambda record: record.first_seen_at)
    found |= {record.id: record for record in by_ids(db, set(former.values()) - found.keys())}
    by_former_alias = {alias: found[posting_id] for alias, posting_id in former.items()}
    return by_former_alias | {record.alias: record for record in in_order if record.alias} | found


def by_id_prefix(db: Connection, prefix: str, limit: int) -> list[Record]:
    return where(db, postings.c.id.between(prefix, prefix + "z" * 12), limit=limit)


def by_content(db: Connection, content_keys: Iterable[str], *, closed_only: bool) -> list[Record]:
    conditions = [postings.c.closed_at.is_not(None)] if closed_only else []
    keys = chunks(set(content_keys))
    return [record for chunk in keys for record in where(db, postings.c.content_key.in_(chunk), *conditions)]


def past_deadline(db: Connection, ids: Iterable[str], now: datetime) -> list[str]:
    query = select(postings.c.id, postings.c.deadline).where(postings.c.deadline.is_not(None))
    rows = (row for chunk in chunks(ids) for row in db.execute(query.where(postings.c.id.in_(chunk))))
    return [posting_id for posting_id, deadline in rows if deadline < now]


def stamped_otherwise(db: Connection, stamp: str, limit: int) -> list[Record]:
    # Two ranges, because an index does not serve `!=`.
    return where(db, postings.c.stamp < stamp, limit=limit) or where(db, postings.c.stamp > stamp, limit=limit)


def with_text(db: Connection, records: list[Record]) -> list[Record]:
    """Fills in the records' descriptions, and returns them."""
    markup = texts.load(db, (record.text_id for record in records if record.text_id))
    for record in records:
        record.posting.description_html = markup.get(record.text_id or "")
    return records


def insert(db: Connection, records: Collection[Record]) -> None:
    _save_texts(db, records)
    if records:
        revision = {"revision": latest_revision(db) + 1}
        insert_new(db, postings, [_values(record, ("id", *_KEPT), STATED) | revision for record in records])


def save(db: Connection, records: Collection[Record], *names: str) -> None:
    """Write the named fields only, so that what another command wrote meanwhile stays. "posting" names all of those."""
    stated = STATED if "posting" in names else []
    if stated:
        _save_texts(db, records)
    kept = [name for name in names if name != "posting"]
    if records:
        revision = {"revision": latest_revision(db) + 1} if {"posting", "facts", "delisted_at"} & set(names) else {}
        db.execute(
            _UPDATE, [_values(record, kept, stated) | revision | {"posting_id": record.id} for record in records]
        )


def _save_texts(db: Connection, records: Collection[Record]) -> None:
    by_employer: dict[str, dict[str, str]] = defaultdict(dict)
    for record in records:
        if markup := record.posting.description_html:
            record.text_id = texts.id_of(markup)
            by_employer[company_key(record.posting.company or "")][record.text_id] = markup
    texts.save(db, by_employer)


def _values(record: Record, kept: Iterable[str], stated: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(record, name) for name in kept} | {name: getattr(record.posting, name) for name in stated}


def _record(row: Row[*tuple[Any, ...]]) -> Record:
    stated = list(row[1 + len(_KEPT) :])
    stated.insert(_TEXT_PLACE, None)
    return Record(row[0], Posting(*stated), *row[1 : 1 + len(_KEPT)])
