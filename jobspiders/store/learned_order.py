"""Puts the start of a list of postings into the order that the user's decisions teach.

Nothing that is learned is stored, so an undone decision is forgotten at once.
"""

from collections.abc import Sequence

from sqlalchemy import Connection

from jobspiders.items import Record
from jobspiders.rules import learning
from jobspiders.store import pending

MAX_DECISIONS = 200  # the latest, since what a user wants changes
MAX_REORDERED = 1000  # postings; a fixed number, so that the pages of a long list agree with each other


def decisions(db: Connection) -> list[Record]:
    """Return the decided postings that there is something to learn from."""
    return pending.with_decision(db, [*learning.LIKED, "skipped"], MAX_DECISIONS)


def reorder(records: Sequence[Record], decided: Sequence[Record]) -> list[Record]:
    """Return the same records, which were given best first, in the learned order."""
    if not decided:
        return list(records)
    return [*learning.reorder(records[:MAX_REORDERED], decided), *records[MAX_REORDERED:]]
