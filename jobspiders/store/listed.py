"""Queries on what is still listed, by the sources' word alone.

`closed_at` will not do for that: a posting that the owner applied to stays open after its board has lost it.
"""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from jobspiders.items import Board, Kind, Record
from jobspiders.rules.closure import UNDER_WAY, Sighting, keeper
from jobspiders.store import boards, sightings
from jobspiders.store.schema.crawl import PUBLIC, postings


class Seen(NamedTuple):
    at: datetime
    is_missing: bool  # from its board's latest read, so `at` is only the last day that is certain


def last_seen(db: Connection, record: Record) -> Seen | None:
    """None if it is no longer listed."""
    seen_on = sightings.of_postings(db, [record.id])[record.id]
    kept_by = keeper(seen_on) if seen_on and not record.closed_at else None
    if kept_by is None:
        return None
    keepers = [each for each in seen_on if each.kind is kept_by.kind and not each.lost]
    their_boards = boards.by_ids(db, (each.board_id for each in keepers))
    return max(_seen(record, each, their_boards[each.board_id]) for each in keepers)


def gone(db: Connection, records: Iterable[Record]) -> set[str]:
    """The ids of those that are no longer listed."""
    records = list(records)
    held_open = [record.id for record in records if record.decision in UNDER_WAY]
    return {record.id for record in records if record.closed_at} | _lost(db, held_open)


def public_ids(db: Connection, prefix: str, limit: int) -> list[str]:
    """The listed postings whose id starts with `prefix`, less those that are never public."""
    is_public = postings.c.closed_at.is_(None) & PUBLIC
    query = select(postings.c.id, postings.c.decision).where(_under(prefix), is_public)
    rows = db.execute(query.order_by(postings.c.id).limit(limit)).all()
    lost = _lost(db, [posting_id for posting_id, decision in rows if decision in UNDER_WAY])
    return [posting_id for posting_id, _ in rows if posting_id not in lost]


def stores_more_than(db: Connection, number: int, prefix: str) -> bool:
    """Whether more ids than that start with `prefix`. It reads no further, and from the index alone."""
    ids = select(postings.c.id).where(_under(prefix)).limit(number + 1).subquery()
    return db.execute(select(func.count()).select_from(ids)).scalar_one() > number


def _under(prefix: str) -> ColumnElement[bool]:
    return postings.c.id.between(prefix, prefix + "z" * 12)


def _lost(db: Connection, ids: Collection[str]) -> set[str]:
    return {posting_id for posting_id, seen_on in sightings.of_postings(db, ids).items() if not keeper(seen_on)}


def _seen(record: Record, sighting: Sighting, board: Board) -> Seen:
    if sighting.kind is Kind.FILE:
        return Seen(record.first_seen_at, False)
    # An empty listing is a good read, and counts no miss.
    if sighting.misses or board.outcome == "empty":
        return Seen(sighting.missing_since or record.first_seen_at, True)
    return Seen(sighting.missing_since or board.good_at or record.first_seen_at, False)
