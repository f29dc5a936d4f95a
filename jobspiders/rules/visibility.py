"""Decides which postings may be shown, and to whom."""

from jobspiders.items import Kind, Record
from jobspiders.rules.credits import NOT_REPUBLISHABLE


def is_public(record: Record) -> bool:
    return record.kind is not Kind.MAIL and record.source not in NOT_REPUBLISHABLE


def still_shown(records: list[Record], *, public: bool) -> list[Record]:
    """Return the records that are still listed and, with `public`, that anyone may see."""
    return [record for record in records if not record.delisted_at and (not public or is_public(record))]
