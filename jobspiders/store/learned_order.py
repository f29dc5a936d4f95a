"""Puts the start of a list of postings into the order that the user's decisions teach.

Nothing that is learned is stored, so an undone decision is forgotten at once.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, select

from jobspiders.items import Kind, Posting, Record, utc_now
from jobspiders.rules import learning
from jobspiders.store import pending, postings
from jobspiders.store.schema.ledger import applications

MAX_DECISIONS = 200  # the latest, since what a user wants changes
MAX_REORDERED = 1000  # postings; a fixed number, so that the pages of a long list agree with each other

# The features of the list that was ordered last, by store, posting and revision. The site orders one list many times.
_last_features: dict[tuple[str, str, int], learning.Features] = {}


def decisions(db: Connection) -> list[Record]:
    """Return the decided postings to learn from, followed by the applications that were made elsewhere."""
    decided = pending.with_decision(db, [*learning.LIKED, "skipped"], MAX_DECISIONS)
    return decided + _applied_elsewhere(db, MAX_DECISIONS - len(decided))


def reorder(records: Sequence[Record], decided: Sequence[Record]) -> list[Record]:
    """Return the same records, which were given best first, in the learned order."""
    if not decided:
        return list(records)
    return [*learning.reorder(records[:MAX_REORDERED], decided), *records[MAX_REORDERED:]]


def reorder_rows(
    db: Connection, rows: Sequence[Row[*tuple[Any, ...]]], decided: Sequence[Record]
) -> list[Row[*tuple[Any, ...]]]:
    """Do the same for rows with a posting's id, revision and priority, and load only the postings that are new."""
    store, known = str(db.engine.url), _last_features.copy()
    keys = {row.id: (store, row.id, row.revision) for row in rows}
    unknown = postings.by_ids(db, (posting_id for posting_id, key in keys.items() if key not in known))
    known |= {keys[record.id]: learning.features_of(record) for record in unknown}
    features = [known.get(key, {}) for key in keys.values()]
    _last_features.clear()
    _last_features.update(zip(keys.values(), features, strict=True))
    return [rows[place] for place in learning.order([row.priority for row in rows], features, decided)]


def _applied_elsewhere(db: Connection, limit: int) -> list[Record]:
    """Return the latest applications that have no stored posting, each as a record with only a title and a company."""
    columns, now = applications.c, utc_now()
    query = select(columns.id, columns.title, columns.company).where(
        columns.posting_id.is_(None), columns.title.is_not(None), columns.stage != "withdrawn"
    )
    return [
        Record(str(number), Posting("", title, "", company), 0, "", Kind.FILE, now, decision="applied")
        for number, title, company in db.execute(query.order_by(columns.id.desc()).limit(limit))
    ]
