"""Decides which postings may be shown, and to whom."""

from jobspiders.items import Kind, Record
from jobspiders.rules.credits import NOT_REPUBLISHABLE

# A filter reason that starts with this also keeps its posting out of everything that is published.
WITHHELD = "not published: "
TAKEN_DOWN = f"{WITHHELD}taken down"
NEEDS_DESCRIPTION = f"{WITHHELD}only its description can show that it is in scope"


def is_withheld(record: Record) -> bool:
    """Return whether the posting is outside an index's scope, or has been taken down."""
    return (record.filtered or "").startswith(WITHHELD)


def is_public(record: Record) -> bool:
    return record.kind is not Kind.MAIL and record.source not in NOT_REPUBLISHABLE and not is_withheld(record)


def still_shown(records: list[Record], *, public: bool) -> list[Record]:
    """Return the records that are still listed and not withheld. With `public`, leave out the private ones too."""
    listed = (record for record in records if not record.delisted_at)
    return [record for record in listed if (is_public(record) if public else not is_withheld(record))]


def needs_description(record: Record) -> bool:
    """Return whether the description is still to be fetched, and is worth a request."""
    return record.description_pending and record.filtered in (None, NEEDS_DESCRIPTION)
