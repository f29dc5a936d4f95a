"""Enforces takedowns whenever postings are written, so that a crawl which is already running obeys them too."""

from collections.abc import Collection

from sqlalchemy import Connection, func, select

from jobspiders.items import Facts, Record
from jobspiders.rules.identity import company_key, content_key
from jobspiders.rules.visibility import TAKEN_DOWN, is_withheld
from jobspiders.store.revisions import revise
from jobspiders.store.schema.crawl import IS_WITHHELD, postings, takedowns
from jobspiders.store.statements import chunks

_TAKEDOWNS = select(takedowns.c.key, takedowns.c.is_employer)


def enforce(db: Connection, records: Collection[Record]) -> list[Record]:
    """Mark the records that a takedown covers, and return them. Those of a blocked employer lose their text."""
    rows = db.execute(_TAKEDOWNS).all() if records else []
    employers, jobs = ({row.key for row in rows if row.is_employer == wanted} for wanted in (True, False))
    covered = []
    for record in records if rows else ():
        if is_blocked := company_key(record.posting.company or "") in employers:
            record.posting.description_html, record.text_id, record.description_pending = None, None, False
            record.facts = Facts()  # they quote the text
        if is_blocked or jobs & {record.id, record.alias, content_key(record.posting)}:
            record.filtered, record.verdict, record.recheck_at = TAKEN_DOWN, None, None
            covered.append(record)
    return covered


def revise_changed(db: Connection, records: Collection[Record]) -> None:
    """Give a new revision to the records that are about to be withheld or released, so that the indexes follow."""
    for chunk in chunks(records):
        query = select(postings.c.id).where(postings.c.id.in_([record.id for record in chunk]), IS_WITHHELD)
        before = set(db.scalars(query))
        revise(db, [record.id for record in chunk if is_withheld(record) != (record.id in before)])


def version(db: Connection) -> tuple[object, ...]:
    """Return a value that changes with each takedown and reversal, for the keys of caches."""
    return tuple(db.execute(select(func.count(), func.max(takedowns.c.at))).one())
