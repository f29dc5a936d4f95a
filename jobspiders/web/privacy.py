"""What a visitor may see. The public pages are given nothing else, so no template can show more."""

from dataclasses import replace

from sqlalchemy import Connection

from jobspiders.entries import Entry
from jobspiders.exports import is_public
from jobspiders.items import Record
from jobspiders.search import Results
from jobspiders.store import listed


def public_record(record: Record) -> Record | None:
    """A copy of the named fields, so that one added later is private until it is named here."""
    if not is_public(record):
        return None
    return Record(
        id=record.id,
        posting=record.posting,
        board_id=record.board_id,
        source=record.source,
        kind=record.kind,
        first_seen_at=record.first_seen_at,
        facts=record.facts,
        sibling_key=record.sibling_key,
        repost_of=record.repost_of,
        closed_at=record.closed_at,
    )


def public_results(db: Connection, results: Results) -> Results:
    gone = listed.gone(db, (record for entry in results.entries for record in entry.records))
    groups = (
        [shown for record in entry.records if record.id not in gone and (shown := public_record(record))]
        for entry in results.entries
    )
    return replace(results, entries=[Entry(group, applied_earlier=False) for group in groups if group])
