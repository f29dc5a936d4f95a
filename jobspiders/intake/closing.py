"""Closes and reopens postings, as their sightings say."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from jobspiders.items import Record
from jobspiders.rules.closure import UNDER_WAY, Sighting, keeper
from jobspiders.store import boards, postings, sightings


def settle(db: Connection, posting_ids: Collection[str], now: datetime) -> int:
    """Bring these postings in line with their sightings and decisions. Returns how many closed."""
    seen_on, changed = sightings.of_postings(db, posting_ids), []
    for record in postings.by_ids(db, posting_ids):
        kept_by = keeper(seen_on[record.id])
        if kept_by and all(each.lost for each in seen_on[record.id] if each.board_id == record.board_id):
            _hand_over(db, record, kept_by)
        closed = kept_by is None and record.decision not in UNDER_WAY
        # One that an application holds open is saved too, so that the search hears that it is no longer listed.
        if closed != bool(record.closed_at) or record.decision in UNDER_WAY:
            record.closed_at = now if closed else None
            changed.append(record)
    postings.save(db, changed, "closed_at")
    return sum(bool(record.closed_at) for record in changed)


def _hand_over(db: Connection, record: Record, heir: Sighting) -> None:
    """The posting's link dies with the board that gave it, so another board's next read must give its own."""
    record.board_id = heir.board_id
    postings.save(db, [record], "board_id")
    sightings.save(db, [replace(heir, fingerprint="")])
    boards.change(db, heir.board_id, validator=None)
