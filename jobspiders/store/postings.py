"""Reads and writes the postings table. Other query modules build on `where` and `batches`.

A record whose facts are pending gets them as it is loaded. `as_stored` spares that where the facts are not needed.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import fields
from datetime import datetime
from typing import TYPE_CHECKING, Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, or_, select

from jobspiders.items import Posting, Record
from jobspiders.rules import posting_facts
from jobspiders.rules.identity import company_key
from jobspiders.store import texts, withholding
from jobspiders.store.schema.crawl import aliases, postings, sightings
from jobspiders.store.statements import chunks, insert_new

if TYPE_CHECKING:
    from jobspiders.parsing.facts.skills import Lexicon

_POSTING_COLUMNS = [field.name for field in fields(Posting) if field.name != "description_html"]
_RECORD_COLUMNS = [field.name for field in fields(Record) if field.name not in ("id", "posting")]
_SELECT = select(*(postings.c[name] for name in ("id", *_RECORD_COLUMNS, *_POSTING_COLUMNS)))
_UPDATE = postings.update().where(postings.c.id == bindparam("posting_id"))
_MAX_DESCRIPTIONS = 500  # in memory at once
_DESCRIPTION_INDEX = [field.name for field in fields(Posting)].index("description_html")


def where(
    db: Connection,
    *conditions: ColumnElement[bool],
    order_by: Sequence[Any] = (),
    limit: int | None = None,
    as_stored: bool = False,
) -> list[Record]:
    """Return the records that meet the conditions, without their descriptions."""
    records = [_record(row) for row in db.execute(_SELECT.where(*conditions).order_by(*order_by).limit(limit))]
    return records if as_stored else with_facts(db, records)


def batches(
    db: Connection, *conditions: ColumnElement[bool], size: int = 500, as_stored: bool = False
) -> Iterator[list[Record]]:
    """Yield the records that meet the conditions in batches, so that memory use stays constant."""
    for rows in db.execute(_SELECT.where(*conditions).execution_options(yield_per=size)).partitions():
        records = [_record(row) for row in rows]
        yield records if as_stored else with_facts(db, records)


def everything(
    db: Connection, *, closed_too: bool = False, since: datetime | None = None, ids: Iterable[str] | None = None
) -> Iterator[list[Record]]:
    """Yield all open records in batches, and the closed ones too if asked.

    `since` keeps those that were first seen or delisted from then on, and `ids` those that it names.
    """
    conditions: list[ColumnElement[bool]] = [] if closed_too else [postings.c.closed_at.is_(None)]
    if since:
        conditions.append((postings.c.first_seen_at >= since) | (postings.c.delisted_at >= since))
    if ids is None:
        return batches(db, *conditions)
    return (where(db, *conditions, postings.c.id.in_(chunk)) for chunk in chunks(ids))


def latest_revision(db: Connection) -> int:
    """Return the number of the latest change to any posting's public fields."""
    return db.scalar(select(func.max(postings.c.revision))) or 0


def revised(db: Connection, after: int, up_to: int) -> Iterator[list[Record]]:
    """Yield in batches the records that were added, changed or closed between two revisions."""
    return batches(db, postings.c.revision > after, postings.c.revision <= up_to)


def listed_on(db: Connection, board_ids: Iterable[int]) -> Iterator[list[Record]]:
    """Yield in batches the open records that these boards have listed."""
    for chunk in chunks(board_ids):
        seen = select(sightings.c.posting_id).where(sightings.c.board_id.in_(chunk))
        yield from batches(db, postings.c.id.in_(seen), postings.c.closed_at.is_(None))


def by_ids(db: Connection, ids: Iterable[str], *, as_stored: bool = False) -> list[Record]:
    return [record for chunk in chunks(ids) for record in where(db, postings.c.id.in_(chunk), as_stored=as_stored)]


def in_order(db: Connection, ids: Iterable[str]) -> list[Record]:
    """Return the records with these ids, in the order of `ids`."""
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


def by_content(
    db: Connection, content_keys: Iterable[str], *, closed_only: bool, as_stored: bool = False
) -> list[Record]:
    """Return the records that have one of these content keys."""
    conditions = [postings.c.closed_at.is_not(None)] if closed_only else []
    keys = chunks(set(content_keys))
    return [
        record
        for chunk in keys
        for record in where(db, postings.c.content_key.in_(chunk), *conditions, as_stored=as_stored)
    ]


def past_deadline(db: Connection, ids: Iterable[str], now: datetime) -> list[str]:
    """Return those of the ids whose application deadline has passed."""
    query = select(postings.c.id, postings.c.deadline).where(postings.c.deadline.is_not(None))
    rows = (row for chunk in chunks(ids) for row in db.execute(query.where(postings.c.id.in_(chunk))))
    return [posting_id for posting_id, deadline in rows if deadline < now]


def due_for_recheck(db: Connection, now: datetime, limit: int) -> list[Record]:
    """Return records that may have become too old, or whose season may be over."""
    return where(db, postings.c.recheck_at <= now, limit=limit)


def any_profile_hash(db: Connection) -> str | None:
    """Return the hash of a profile that some posting was filtered under, or None if there are no postings."""
    found: str | None = db.scalar(select(func.max(postings.c.profile_hash)))
    return found


def with_text(db: Connection, records: list[Record]) -> list[Record]:
    """Load the descriptions into these records, and return the records."""
    markup = texts.load(db, (record.text_id for record in records if record.text_id))
    for record in records:
        record.posting.description_html = markup.get(record.text_id or "")
    return records


def lexicon_of(db: Connection) -> "Lexicon":
    """Return the skills of the home that this store belongs to."""
    return posting_facts.lexicon_at(db.get_execution_options().get("skills_path"))


def with_facts(db: Connection, records: list[Record]) -> list[Record]:
    """Extract the facts of those records that lack them, and return the records. Nothing is saved."""
    for pending in chunks((record for record in records if record.facts_pending), _MAX_DESCRIPTIONS):
        unloaded = with_text(db, [each for each in pending if each.text_id and not each.posting.description_html])
        posting_facts.extract_into(pending, lexicon_of(db))
        for record in unloaded:
            record.posting.description_html = None
    return records


def insert(db: Connection, records: Collection[Record]) -> None:
    """Store new records with their descriptions."""
    withholding.enforce(db, records)
    _save_texts(db, records)
    if records:
        revision = {"revision": latest_revision(db) + 1}
        insert_new(
            db, postings, [_values(record, ("id", *_RECORD_COLUMNS), _POSTING_COLUMNS) | revision for record in records]
        )


def save(db: Connection, records: Collection[Record], *names: str) -> None:
    """Write only the named fields, so that another command's changes stay. "posting" stands for all of a `Posting`."""
    if {"posting", "filtered"} & set(names):
        if covered := withholding.enforce(db, records):
            purged = ("text_id", "description_pending", "facts") if "posting" in names else ()
            withholding.revise_changed(db, covered)
            state = ("filtered", "verdict", "recheck_at", *purged)
            db.execute(_UPDATE, [_values(record, state, ()) | {"posting_id": record.id} for record in covered])
        if "posting" not in names:  # or else all of them are revised below
            withholding.revise_changed(db, records)
    posting_fields = _POSTING_COLUMNS if "posting" in names else []
    if posting_fields:
        _save_texts(db, records)
    if "decision" in names and "facts" not in names:  # the lists of decided postings filter and group by the facts
        stored = by_ids(db, (record.id for record in records), as_stored=True)
        save(db, with_facts(db, [record for record in stored if record.facts_pending]), "facts")
    record_fields = [name for name in names if name != "posting"]
    record_fields += ["sibling_key", "facts_pending"] if "facts" in names else []
    if records:
        revision = {"revision": latest_revision(db) + 1} if {"posting", "facts", "delisted_at"} & set(names) else {}
        db.execute(
            _UPDATE,
            [
                _values(record, record_fields, posting_fields) | revision | {"posting_id": record.id}
                for record in records
            ],
        )


def _save_texts(db: Connection, records: Collection[Record]) -> None:
    by_employer: dict[str, dict[str, str]] = defaultdict(dict)
    for record in records:
        if markup := record.posting.description_html:
            record.text_id = texts.id_of(markup)
            by_employer[company_key(record.posting.company or "")][record.text_id] = markup
    texts.save(db, by_employer)


def _values(record: Record, record_fields: Iterable[str], posting_fields: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record_fields} | {
        name: getattr(record.posting, name) for name in posting_fields
    }


def _record(row: Row[*tuple[Any, ...]]) -> Record:
    posting_fields = list(row[1 + len(_RECORD_COLUMNS) :])
    posting_fields.insert(_DESCRIPTION_INDEX, None)
    return Record(row[0], Posting(*posting_fields), *row[1 : 1 + len(_RECORD_COLUMNS)])
