"""Decides which postings may be shown, and to whom."""

from jobspiders.items import Kind, Record
from jobspiders.rules.credits import NOT_REPUBLISHABLE

# A filter reason that starts with this also keeps its posting out of everything that is published.
WITHHELD = "not published: "
TAKEN_DOWN = f"{WITHHELD}taken down"


def is_withheld(record: Record) -> bool:
    """Return whether the posting is outside an index's scope, or has been taken down."""
    return (record.filtered or "").startswith(WITHHELD)


def is_public(record: Record) -> bool:
    return record.kind is not Kind.MAIL and record.source not in NOT_REPUBLISHABLE and not is_withheld(record)


def still_shown(records: list[Record], *, public: bool) -> list[Record]:
    """Return the records that are still listed and, with `public`, that anyone may see."""
    return [record for record in records if not record.delisted_at and (not public or is_public(record))]
