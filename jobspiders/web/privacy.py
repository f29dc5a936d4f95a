"""Makes the copies of postings that visitors may see. Public pages get nothing else, so no template can show more."""

from dataclasses import replace

from sqlalchemy import Connection

from jobspiders.items import Record
from jobspiders.rules.entries import Entry
from jobspiders.rules.public_links import with_public_links
from jobspiders.rules.visibility import is_public
from jobspiders.store import postings


def public_record(record: Record) -> Record | None:
    """Return a copy with only the public attributes, or None for a private posting.

    An attribute that is added to `Record` later stays private until it is named here.
    """
    if not is_public(record):
        return None
    record = with_public_links(record)
    return Record(
        id=record.id,
        posting=replace(record.posting, personal_url=None),
        board_id=record.board_id,
        source=record.source,
        kind=record.kind,
        first_seen_at=record.first_seen_at,
        facts=record.facts,
        sibling_key=record.sibling_key,
        delisted_at=record.delisted_at,
        delisted_reason=record.delisted_reason,
        closed_at=record.delisted_at,  # an empty one would give an application away
    )


def public_entries(db: Connection, entries: list[Entry]) -> list[Entry]:
    """Return the entries with only the public copies of their postings, dropping any that has none left."""
    shown = public_copies(db, [record for entry in entries for record in entry.records])
    groups = ([shown[record.id] for record in entry.records if record.id in shown] for entry in entries)
    return [Entry(group, applied_earlier=False) for group in groups if group]


def public_copies(db: Connection, records: list[Record]) -> dict[str, Record]:
    """Return public copies of the listed postings, by id.

    A delisted posting that is kept open by an application is left out, because it would reveal that application.
    """
    earlier = postings.by_ids(db, {record.repost_of for record in records if record.repost_of})
    may_be_named = {record.id for record in earlier if is_public(record)}
    return {
        record.id: replace(shown, repost_of=record.repost_of if record.repost_of in may_be_named else None)
        for record in records
        if not record.delisted_at and (shown := public_record(record))
    }
