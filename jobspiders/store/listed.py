"""Queries on the postings that are still listed.

They use `delisted_at`, never `closed_at`, which stays empty for a posting that the user has applied to.
"""

from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from jobspiders.items import Board, DelistedReason, Kind, Record, Sighting
from jobspiders.rules.closure import deciding_sightings, is_unchecked
from jobspiders.store import boards, sightings
from jobspiders.store.schema.crawl import PUBLIC, postings

FIELDS = ("delisted_at", "delisted_reason", "closed_at")  # what `rules.closure.set_listed` changes
LISTED = postings.c.delisted_at.is_(None)


class Status(NamedTuple):
    """Whether a posting is listed. `at` is when it was last seen, or for a closed one, when it closed."""

    state: Literal["listed", "missing", "past_deadline", "imported", "stale"] | DelistedReason
    at: datetime


def status(db: Connection, record: Record, now: datetime) -> Status:
    """Return what is known of whether the posting is still listed.

    "missing" means that its board's latest read lacked it, and "stale" that nothing has read its board for long.
    """
    if record.delisted_at and record.delisted_reason == "closed":
        return Status("closed", record.delisted_at)
    seen_on = [each for each in deciding_sightings(sightings.of_postings(db, [record.id])[record.id]) if not each.lost]
    their_boards = boards.by_ids(db, (each.board_id for each in seen_on))
    statuses = (_status_on(their_boards[each.board_id], each, record, now) for each in seen_on)
    latest = max(statuses, key=lambda each: each.at, default=Status("imported", record.first_seen_at))
    if record.delisted_reason:
        return Status(record.delisted_reason, latest.at)
    if record.posting.deadline and record.posting.deadline < now:
        return Status("past_deadline", latest.at)
    return latest


def public_ids(db: Connection, prefix: str, limit: int) -> dict[str, datetime]:
    """Return when each listed public posting whose id starts with `prefix` was first seen, by id."""
    query = select(postings.c.id, postings.c.first_seen_at).where(_id_starts_with(prefix), LISTED, PUBLIC)
    return {row.id: row.first_seen_at for row in db.execute(query.order_by(postings.c.id).limit(limit))}


def commonest(
    db: Connection, field: Literal["company", "title", "location"], limit: int
) -> list[tuple[str, int, datetime]]:
    """Return the commonest values among the listed public postings, each with its count and its latest arrival."""
    column = postings.c[field]
    query = select(column, func.count(), func.max(postings.c.first_seen_at)).where(LISTED, PUBLIC, column != "")
    query = query.group_by(column).order_by(func.count().desc(), column).limit(limit)
    return [(value, number, latest) for value, number, latest in db.execute(query)]


def stores_more_than(db: Connection, number: int, prefix: str) -> bool:
    """Return whether more than `number` ids start with `prefix`. Only that many index entries are read."""
    ids = select(postings.c.id).where(_id_starts_with(prefix)).limit(number + 1).subquery()
    return db.execute(select(func.count()).select_from(ids)).scalar_one() > number


def _id_starts_with(prefix: str) -> ColumnElement[bool]:
    return postings.c.id.between(prefix, prefix + "z" * 12)


def _status_on(board: Board, sighting: Sighting, record: Record, now: datetime) -> Status:
    if sighting.kind is Kind.FILE:
        return Status("imported", record.first_seen_at)
    # An empty listing is a good read, and counts no miss.
    if sighting.misses or board.outcome == "empty":
        return Status("missing", sighting.missing_since or record.first_seen_at)
    seen_at = sighting.missing_since or board.good_at or record.first_seen_at
    return Status("stale" if is_unchecked(board, now) else "listed", seen_at)
