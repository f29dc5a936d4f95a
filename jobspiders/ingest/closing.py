"""Delists and relists postings, according to their sightings."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from jobspiders.items import Board, Record, Sighting, Suspension
from jobspiders.rules.closure import active_sighting, is_unchecked, resume, set_listed, suspend, why_delisted
from jobspiders.store import boards, listed, postings, sightings


def update_listed(db: Connection, posting_ids: Collection[str], now: datetime) -> int:
    """Delist or relist these postings, according to their sightings and decisions. Return how many closed."""
    seen_on, changed = sightings.of_postings(db, posting_ids), []
    for record in postings.by_ids(db, posting_ids, as_stored=True):
        own = [each for each in seen_on[record.id] if each.board_id == record.board_id]
        if (kept_by := active_sighting(seen_on[record.id])) and not any(each.is_active for each in own):
            _transfer(db, record, kept_by, own)
        if set_listed(record, why_delisted(seen_on[record.id]), now):
            changed.append(record)
    postings.save(db, changed, *listed.FIELDS)
    return sum(bool(record.closed_at) and record.delisted_reason == "closed" for record in changed)


def remove_board(db: Connection, board: Board, now: datetime) -> None:
    """Stop watching the board, and delist the postings that no other board lists. Decisions on them stay."""
    boards.change(db, board.id, watched=False)
    _suspend_board(db, board, "removed", now)


def restore_board(db: Connection, board: Board, now: datetime) -> None:
    """Watch a removed board again, with a read due at once. Its postings return, unless its last read is too old."""
    boards.change(db, board.id, watched=True, paused=False, due_at=None)
    if not is_unchecked(board, now):
        resumed = [resume(each, board) for each in sightings.on_board(db, board.id).values() if each.suspended]
        sightings.save(db, resumed)
        update_listed(db, {sighting.posting_id for sighting in resumed}, now)


def delist_unwatched(db: Connection, now: datetime) -> None:
    """Delist the postings of boards that no crawl reads any more.

    A remote board or a list can be read once without being watched, and its postings then count for the usual time.
    """
    for board in boards.by_ids(db, sightings.unwatched_board_ids(db)).values():
        if board.kind.is_employers_own:
            _suspend_board(db, board, "removed", now)
        elif is_unchecked(board, now):
            _suspend_board(db, board, "unchecked", now)


def _suspend_board(db: Connection, board: Board, why: Suspension, now: datetime) -> None:
    suspended = [suspend(sighting, why, board) for sighting in sightings.on_board(db, board.id).values()]
    sightings.save(db, suspended)
    boards.change(db, board.id, validator=None)  # if it is read again, a 304 would keep its postings delisted
    update_listed(db, {sighting.posting_id for sighting in suspended}, now)


def _transfer(db: Connection, record: Record, successor: Sighting, former: list[Sighting]) -> None:
    """Give the posting to another board that lists it.

    Its link will stop working, so the next read of either board must count the row as changed.
    """
    record.board_id = successor.board_id
    postings.save(db, [record], "board_id")
    sightings.save(db, [replace(each, fingerprint="") for each in (successor, *former)])
    boards.change(db, successor.board_id, validator=None)
