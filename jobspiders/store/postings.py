"""Reads and writes the postings table. Other query modules build on `where` and `batches`.

A record whose facts are pending gets them as it is loaded. `as_stored` spares that where the facts are not needed.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import fields
from datetime import datetime
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from sqlalchemy import ColumnElement, Connection, Row, Select, bindparam, func, or_, select

from jobspiders.items import Posting, Record
from jobspiders.rules import posting_facts
from jobspiders.rules.identity import company_key
from jobspiders.store import texts, withholding
from jobspiders.store.schema.crawl import aliases, postings, sightings
from jobspiders.store.statements import chunks, insert_new, is_among

if TYPE_CHECKING:
    from jobspiders.parsing.facts.skills import Lexicon

_POSTING_COLUMNS = [field.name for field in fields(Posting) if field.name != "description_html"]
_RECORD_COLUMNS = [field.name for field in fields(Record) if field.name not in ("id", "posting")]
_COLUMNS = ("id", *_RECORD_COLUMNS, *_POSTING_COLUMNS)
_column_values = attrgetter("id", *_RECORD_COLUMNS, *(f"posting.{name}" for name in _POSTING_COLUMNS))
_SELECT = select(*(postings.c[name] for name in _COLUMNS))
# These run for each listing with a new posting, and building a statement takes longer than running it.
_BY_IDS = _SELECT.where(is_among(postings.c.id, "ids"))
_BY_IDS_OR_ALIASES = _SELECT.where(or_(is_among(postings.c.id, "ids"), is_among(postings.c.alias, "ids")))
_FORMER_ALIASES = select(aliases.c.id, aliases.c.posting_id).where(is_among(aliases.c.id, "ids"))
_BY_CONTENT = _SELECT.where(is_among(postings.c.content_key, "keys"))
_CLOSED_BY_CONTENT = _BY_CONTENT.where(postings.c.closed_at.is_not(None))
_LATEST_REVISION = select(func.max(postings.c.revision))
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
    return load(db, query(*conditions).order_by(*order_by).limit(limit), as_stored=as_stored)


def query(*conditions: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    """Return the statement for `load` that selects the records which meet the conditions."""
    return _SELECT.where(*conditions)


def load(
    db: Connection, statement: Select[*tuple[Any, ...]], *, as_stored: bool = False, **parameters: object
) -> list[Record]:
    """Run a statement that `query` has built, and return its records without their descriptions."""
    records = [_record(row) for row in db.execute(statement, parameters).all()]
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
    return db.scalar(_LATEST_REVISION) or 0


def revised(db: Connection, after: int, up_to: int) -> Iterator[list[Record]]:
    """Yield in batches the records that were added, changed or closed between two revisions."""
    return batches(db, postings.c.revision > after, postings.c.revision <= up_to)


def listed_on(db: Connection, board_ids: Iterable[int]) -> Iterator[list[Record]]:
    """Yield in batches the open records that these boards have listed."""
    for chunk in chunks(board_ids):
        seen = select(sightings.c.posting_id).where(sightings.c.board_id.in_(chunk))
        yield from batches(db, postings.c.id.in_(seen), postings.c.closed_at.is_(None))


def by_ids(db: Connection, ids: Iterable[str], *, as_stored: bool = False) -> list[Record]:
    return [record for chunk in chunks(ids) for record in load(db, _BY_IDS, ids=chunk, as_stored=as_stored)]


def in_order(db: Connection, ids: Iterable[str]) -> list[Record]:
    """Return the records with these ids, in the order of `ids`."""
    ids = list(ids)
    found = {record.id: record for record in by_ids(db, ids)}
    return [found[posting_id] for posting_id in ids if posting_id in found]


def by_ids_or_aliases(db: Connection, ids: Iterable[str]) -> dict[str, Record]:
    """Return records by whichever of `ids` leads to them.

    A posting's own id wins over any alias, a current alias over a former one, and a later posting over an earlier.
    """
    ids = list(ids)
    found = {record.id: record for record in load(db, _BY_IDS_OR_ALIASES, ids=ids)}
    former: dict[str, str] = dict(db.execute(_FORMER_ALIASES, {"ids": ids}).all())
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
    return load(db, _CLOSED_BY_CONTENT if closed_only else _BY_CONTENT, keys=content_keys, as_stored=as_stored)


def past_deadline(db: Connection, ids: Iterable[str], now: datetime) -> list[str]:
    """Return those of the ids whose application deadline has passed."""
    dated = select(postings.c.id, postings.c.deadline).where(postings.c.deadline.is_not(None))
    rows = (row for chunk in chunks(ids) for row in db.execute(dated.where(postings.c.id.in_(chunk))))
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
        values = dict(zip(_COLUMNS, zip(*map(_column_values, records), strict=True), strict=True))
        # Half of the columns are empty in every new row, and binding them would take as long as all the others.
        filled = {name: column for name, column in values.items() if column.count(None) < len(records)}
        revision = latest_revision(db) + 1
        rows = zip(*filled.values(), strict=True)
        insert_new(db, postings, [dict(zip(filled, row, strict=True), revision=revision) for row in rows])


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
